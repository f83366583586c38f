package org.sweepspot.internal.kernel;

import java.util.Arrays;
import org.sweepspot.internal.linalg.ParallelExecutor;
import org.sweepspot.internal.linalg.Vectors;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.SharedRowModel;

/**
 * Sweeps of a {@link SharedRowModel}. Each row's expectation is computed once, so a backup is one addition. With action
 * elimination, a block of a state's pairs is skipped if its largest Q-value when last computed, plus the most that any
 * expectation has increased since, is below the Q-value of the current action.
 */
public final class SharedRowKernel extends ScalarKernel {
    private static final int BLOCK_LENGTH = 32;

    private final SharedRowModel transitions;
    private final int[] rowIndex;
    private final boolean eliminatesActions;

    /** For each row, the discounted expectation of the sweep's input. */
    private final double[] expectations;

    /** Each state's row and reward under the policy, which evaluation sweeps would otherwise gather from all pairs. */
    private final int[] rowOfState;

    private final double[] rewardOfState;
    private final int[] policyRows;
    private final boolean[] isPolicyRow;
    private int policyRowCount = -1;

    /** With {@link #totalIncrease} added, an upper bound on the Q-values of each block. */
    private double[] blockBounds = {};

    private double[] previousExpectations = {};
    private double totalIncrease;

    public SharedRowKernel(Model model, double discount, boolean allowsElimination) {
        super(model, discount);
        transitions = (SharedRowModel) model.getTransitions();
        rowIndex = transitions.getRowIndices();
        eliminatesActions = allowsElimination && model.getPairCount() > 2L * BLOCK_LENGTH * model.getStateCount();
        expectations = new double[rows.getRowCount()];
        rowOfState = new int[model.getStateCount()];
        rewardOfState = new double[rowOfState.length];
        isPolicyRow = new boolean[expectations.length];
        // The branch-free loop of listPolicyRows writes one element past the rows that it keeps.
        policyRows = new int[Math.min(expectations.length, model.getStateCount()) + 1];
    }

    @Override
    public String getName() {
        return "shared-rows";
    }

    @Override
    public double estimateSweepNanos() {
        return (rows.getEntryCount() + model.getPairCount()) / 2.0;
    }

    @Override
    public boolean eliminatesActions() {
        return eliminatesActions;
    }

    @Override
    public void loadPolicy(int[] policy) {
        policyRowCount = -1;
    }

    @Override
    public void prepareSweep(Sweep sweep, ParallelExecutor executor) {
        double[] values = sweep.values;
        boolean usesAllRows = sweep.operation != Operation.POLICY;
        if (!usesAllRows && policyRowCount < 0) {
            executor.runRanges(rowOfState.length, (from, to) -> gatherPolicy(sweep.policy, from, to));
            listPolicyRows();
        }
        executor.runRanges(usesAllRows ? expectations.length : policyRowCount, (from, to) -> {
            for (int i = from; i != to; i++) {
                int row = usesAllRows ? i : policyRows[i];
                expectations[row] = discount * rows.computeExpectation(row, values);
            }
        });
        if (sweep.operation == Operation.GREEDY && eliminatesActions) {
            updateTotalIncrease();
        }
    }

    private void gatherPolicy(int[] policy, int from, int to) {
        for (int s = from; s != to; s++) {
            rowOfState[s] = rowIndex[policy[s]];
            rewardOfState[s] = rewards[policy[s]];
            isPolicyRow[rowOfState[s]] = true;
        }
    }

    private void listPolicyRows() {
        int count = 0;
        for (int row = 0; row != isPolicyRow.length; row++) {
            policyRows[count] = row;
            count += isPolicyRow[row] ? 1 : 0;
            isPolicyRow[row] = false;
        }
        policyRowCount = count;
    }

    private void updateTotalIncrease() {
        if (blockBounds.length == 0) {
            blockBounds = new double[model.getStateCount() + model.getPairCount() / BLOCK_LENGTH + 1];
            Arrays.fill(blockBounds, Double.POSITIVE_INFINITY);
            previousExpectations = expectations.clone();
        }
        double increase = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < expectations.length; row++) {
            increase = Math.max(increase, expectations[row] - previousExpectations[row]);
            previousExpectations[row] = expectations[row];
        }
        totalIncrease += increase
                + 8 * Math.ulp(Math.abs(totalIncrease) + Math.abs(increase) + Vectors.computeMaxNorm(expectations));
    }

    @Override
    double recomputeQ(int state, int pair, double[] values) {
        return getQ(pair);
    }

    private double getQ(int pair) {
        return rewards[pair] + expectations[rowIndex[pair]];
    }

    @Override
    public void sweepPartition(Sweep sweep, StatePartition partition) {
        switch (sweep.operation) {
            case GREEDY -> improvePolicy(sweep, partition);
            case POLICY -> evaluatePolicy(sweep.values, sweep.next, partition);
            case MAX, MAX_ON_ACTIVE_TILES -> improveValues(sweep.values, sweep.next, partition);
        }
    }

    private void improvePolicy(Sweep sweep, StatePartition partition) {
        for (int s = partition.from; s != partition.to; s++) {
            backUpGreedily(sweep, s, partition);
        }
    }

    private void evaluatePolicy(double[] values, double[] next, StatePartition partition) {
        for (int s = partition.from; s < partition.to; s++) {
            double q = rewardOfState[s] + expectations[rowOfState[s]];
            next[s] = SweepKernel.flushSubnormal(q);
            partition.includeChange(q - values[s]);
        }
    }

    private void improveValues(double[] values, double[] next, StatePartition partition) {
        for (int s = partition.from; s != partition.to; s++) {
            double q = findMaxQ(model.getFirstPair(s), model.getFirstPair(s + 1), transitions.hasContiguousRows(s));
            next[s] = SweepKernel.flushSubnormal(q);
            partition.includeChange(q - values[s]);
        }
    }

    private void backUpGreedily(Sweep sweep, int state, StatePartition partition) {
        int first = model.getFirstPair(state), end = model.getFirstPair(state + 1), bestPair = first;
        boolean isContiguous = transitions.hasContiguousRows(state);
        double currentQ = getQ(sweep.policy[state]), bestQ = Double.NEGATIVE_INFINITY, bestEarlierQ = bestQ;
        double minBound = currentQ - sweep.tolerance - totalIncrease;
        for (int from = first, block = state + first / BLOCK_LENGTH; from < end; from += BLOCK_LENGTH, block++) {
            int to = Math.min(end, from + BLOCK_LENGTH);
            if (eliminatesActions && blockBounds[block] < minBound) {
                partition.addSkippedPairs(to - from);
                continue;
            }
            double maxQ = findMaxQ(from, to, isContiguous);
            if (eliminatesActions) {
                blockBounds[block] = maxQ - totalIncrease;
            }
            if (maxQ > bestQ) {
                bestEarlierQ = bestQ;
                bestQ = maxQ;
                bestPair = from;
            }
        }
        bestQ = Math.max(bestQ, currentQ);
        if (TieBreaking.isImprovement(bestQ, currentQ, sweep.tolerance)) {
            for (double q = getQ(bestPair); q < bestQ; q = getQ(++bestPair)) {
                bestEarlierQ = q > bestEarlierQ ? q : bestEarlierQ;
            }
        }
        selectAction(sweep, state, currentQ, bestPair, bestQ, bestEarlierQ, partition);
    }

    private double findMaxQ(int from, int to, boolean isContiguous) {
        if (isContiguous && to - from >= BLOCK_LENGTH / 2) {
            return Vectors.computeMaxSum(rewards, from, to, expectations, rowIndex[from] - from);
        }
        double maxQ = Double.NEGATIVE_INFINITY;
        for (int p = from; p != to; p++) {
            double q = getQ(p);
            maxQ = q > maxQ ? q : maxQ;
        }
        return maxQ;
    }
}
