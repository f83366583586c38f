package org.sweepspot.internal.kernel;

import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.linalg.ParallelExecutor;
import org.sweepspot.internal.linalg.SparseRow;
import org.sweepspot.internal.storage.CsrModel;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.RowTable;
import org.sweepspot.internal.storage.StencilModel;

/** Scalar sweeps, pair by pair. On CSR storage this is the baseline; other kernels leave their rare cases to it. */
public class ScalarKernel implements SweepKernel {

    public final Model model;
    public final double discount;
    final RowTable rows;
    private final boolean isCsr;

    /** Empty on a stencil, which may have no such array. */
    final double[] rewards;

    private final boolean sweepsPolicyRows;
    private @Nullable PolicyRows policyRows;

    public ScalarKernel(Model model, double discount) {
        this.model = model;
        this.discount = discount;
        rows = model.getTransitions().rows();
        isCsr = model.getTransitions() instanceof CsrModel;
        sweepsPolicyRows = PolicyRows.isCopyWorthwhile(model);
        rewards = model.getTransitions() instanceof StencilModel ? new double[0] : model.getRewards();
    }

    @Override
    public String getName() {
        return isCsr ? "csr" : "scalar-stencil";
    }

    @Override
    public int getRoundingCount() {
        // For each entry: one in the sum, and two by which the row's probabilities may miss 1.
        return 3 * rows.maxRowLength() + 4;
    }

    @Override
    public double estimateSweepNanos() {
        return (double) model.getEntryCount() + model.getPairCount();
    }

    final double computeQ(int state, int pair, double[] values) {
        return isCsr
                ? rewards[pair] + discount * rows.computeExpectation(pair, values)
                : model.computeQ(state, pair, discount, values);
    }

    @Override
    public void prepareSweep(Sweep sweep, ParallelExecutor executor) {
        if (sweep.operation == Operation.POLICY && sweepsPolicyRows) {
            getPolicyRows();
        }
    }

    final PolicyRows getPolicyRows() {
        if (policyRows == null) {
            policyRows = new PolicyRows(model);
        }
        return policyRows;
    }

    /** Brings the copy of the policy's rows up to date for these states. Null if evaluation does not sweep a copy. */
    final @Nullable MarkovChain copyPolicyRows(int[] policy, int from, int to) {
        if (policyRows == null || !sweepsPolicyRows) {
            return null;
        }
        policyRows.loadPolicy(policy, from, to);
        return policyRows.chain;
    }

    @Override
    public void sweepPartition(Sweep sweep, StatePartition partition) {
        if (sweep.operation == Operation.POLICY) {
            applyPolicy(sweep, partition);
        } else {
            sweepRange(sweep, partition.from, partition.to, partition);
        }
    }

    public final void sweepRange(Sweep sweep, int from, int to, Residual residual) {
        switch (sweep.operation) {
            case MAX, MAX_ON_ACTIVE_TILES -> applyMax(sweep.values, sweep.next, from, to, residual);
            case GREEDY -> applyGreedy(sweep, from, to, residual);
            case POLICY -> applyPolicy(sweep.values, sweep.next, sweep.policy, from, to, residual);
        }
    }

    final void applyMax(double[] values, double[] next, int from, int to, Residual residual) {
        for (int s = from; s < to; s++) {
            double bestQ = Double.NEGATIVE_INFINITY;
            for (int p = model.getFirstPair(s), end = model.getFirstPair(s + 1); p < end; p++) {
                bestQ = Math.max(bestQ, computeQ(s, p, values));
            }
            residual.includeChange(bestQ - values[s]);
            next[s] = SweepKernel.flushSubnormal(bestQ);
        }
    }

    private void applyGreedy(Sweep sweep, int from, int to, Residual residual) {
        double[] values = sweep.values;
        for (int s = from; s < to; s++) {
            int currentPair = sweep.policy[s], bestPair = currentPair;
            double currentQ = 0, bestQ = Double.NEGATIVE_INFINITY, bestEarlierQ = bestQ;
            for (int p = model.getFirstPair(s), end = model.getFirstPair(s + 1); p < end; p++) {
                double q = computeQ(s, p, values);
                currentQ = p == currentPair ? q : currentQ;
                if (q > bestQ) {
                    bestEarlierQ = bestQ;
                    bestQ = q;
                    bestPair = p;
                }
            }
            selectAction(sweep, s, currentQ, bestPair, bestQ, bestEarlierQ, residual);
        }
    }

    /** Completes a greedy backup. {@code bestEarlierQ} is the largest Q-value that preceded the best. */
    final void selectAction(
            Sweep sweep,
            int state,
            double currentQ,
            int bestPair,
            double bestQ,
            double bestEarlierQ,
            Residual residual) {
        double q = currentQ;
        if (TieBreaking.isImprovement(bestQ, currentQ, sweep.tolerance)) {
            residual.changedActionCount++;
            sweep.policy[state] = bestPair;
            q = TieBreaking.isImprovement(bestQ, bestEarlierQ, sweep.tolerance)
                    ? bestQ
                    : selectFirstTiedPair(sweep, state, bestQ);
        }
        sweep.next[state] = SweepKernel.flushSubnormal(q);
        residual.includeChange(bestQ - sweep.values[state]);
    }

    /** Moves the policy from the best pair to the lowest that ties with it, and returns that pair's Q-value. */
    private double selectFirstTiedPair(Sweep sweep, int state, double bestQ) {
        for (int p = model.getFirstPair(state); p < sweep.policy[state]; p++) {
            double q = recomputeQ(state, p, sweep.values);
            if (!TieBreaking.isImprovement(bestQ, q, sweep.tolerance)) {
                sweep.policy[state] = p;
                return q;
            }
        }
        return bestQ;
    }

    /** A Q-value of the current sweep, which a subclass may find faster. */
    double recomputeQ(int state, int pair, double[] values) {
        return computeQ(state, pair, values);
    }

    final void applyPolicy(Sweep sweep, StatePartition partition) {
        MarkovChain chain = copyPolicyRows(sweep.policy, partition.from, partition.to);
        if (chain == null) {
            applyPolicy(sweep.values, sweep.next, sweep.policy, partition.from, partition.to, partition);
        } else {
            applyChain(chain, sweep, partition);
        }
    }

    private void applyChain(MarkovChain chain, Sweep sweep, StatePartition partition) {
        double[] values = sweep.values, next = sweep.next, reward = chain.reward(), probability = chain.probability();
        int[] start = chain.start(), end = chain.end(), successor = chain.successor();
        for (int s = partition.from, to = partition.to; s != to; s++) {
            double q = reward[s] + discount * SparseRow.computeDot(probability, successor, start[s], end[s], values);
            next[s] = SweepKernel.flushSubnormal(q);
            partition.includeChange(q - values[s]);
        }
    }

    private void applyPolicy(double[] values, double[] next, int[] policy, int from, int to, Residual residual) {
        for (int s = from; s < to; s++) {
            double q = computeQ(s, policy[s], values);
            next[s] = SweepKernel.flushSubnormal(q);
            residual.includeChange(q - values[s]);
        }
    }
}
