package org.sweepspot.internal.iteration;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.sweepspot.internal.graph.BestFirstSearch;
import org.sweepspot.internal.kernel.SweepKernel;
import org.sweepspot.internal.kernel.TieBreaking;
import org.sweepspot.internal.linalg.Permutations;
import org.sweepspot.internal.linalg.Vectors;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.RowCursor;

/**
 * Gauss-Seidel sweeps in best-first order. Where a synchronous sweep carries a value one step, one of these can carry it
 * along a whole path. They run on a copy of the model in that order, with its self-loops eliminated.
 */
public final class OrderedSweeps {
    private final IterationState state;
    private final int[] order;
    private final int[] firstPair;
    private final int[] rowStart;
    private final int[] column;
    private final double[] weight;
    private final double[] reward;

    /** For each position, the first position that has it as a successor. */
    private final int[] firstPredecessor;

    private final int[] policy;
    private final double[] values;

    /** No backup before this position would change a value. */
    private int firstStale;

    private int changedActionCount;

    public OrderedSweeps(IterationState state) {
        this.state = state;
        Model model = state.model;
        order = BestFirstSearch.orderStates(model, state.discount, state.getPolicy(), state.getValues());
        firstPair = new int[order.length + 1];
        reward = new double[model.getPairCount()];
        rowStart = new int[reward.length + 1];
        column = new int[Math.toIntExact(model.getEntryCount())];
        weight = new double[column.length];
        firstPredecessor = new int[order.length];
        Arrays.fill(firstPredecessor, order.length);
        copyStates(Permutations.invertPermutation(order));
        policy = new int[order.length];
        values = new double[order.length];
    }

    private void copyStates(int[] position) {
        Model model = state.model;
        RowCursor row = model.createCursor();
        for (int i = 0, pair = 0; i != order.length; firstPair[++i] = pair) {
            for (int s = order[i], p = model.getFirstPair(s), end = model.getFirstPair(s + 1); p != end; p++) {
                copyPair(row.seek(s, p), i, pair++, model.getReward(s, p), position);
            }
        }
    }

    private void copyPair(RowCursor row, int ownPosition, int pair, double pairReward, int[] position) {
        int end = rowStart[pair];
        double leaveProbability = row.getTerminationProbability();
        while (row.next()) {
            int successor = position[row.getSuccessor()];
            if (successor != ownPosition) {
                firstPredecessor[successor] = Math.min(firstPredecessor[successor], ownPosition);
                leaveProbability += row.getProbability();
                column[end] = successor;
                weight[end++] = row.getProbability();
            }
        }
        double expectedSteps = 1 / PolicySystem.computeComplement(state.discount, leaveProbability);
        for (int e = rowStart[pair]; e != end; e++) {
            weight[e] *= state.discount * expectedSteps;
        }
        reward[pair] = pairReward == 0 ? 0 : pairReward * expectedSteps;
        rowStart[pair + 1] = end;
    }

    /**
     * Runs rounds of one improvement sweep and {@code evaluationSweeps} evaluation sweeps, until no value changes by
     * {@code threshold}, or {@code continues} returns false after an improvement sweep.
     */
    public void runRounds(double threshold, double tieTolerance, int evaluationSweeps, BooleanSupplier continues) {
        loadState();
        firstStale = 0;
        while (firstStale < order.length && !state.counter.isLastImprovement()) {
            improvePolicy(threshold, tieTolerance);
            if (!continues.getAsBoolean()) {
                break;
            }
            for (int i = 0; i < evaluationSweeps && firstStale < order.length; i++) {
                evaluatePolicy(threshold);
            }
        }
        state.updateValues(target -> Vectors.scatterElements(values, order, 0, target));
        state.updatePolicy(this::storePolicy);
    }

    private void loadState() {
        for (int i = 0; i != order.length; i++) {
            values[i] = state.getValues()[order[i]];
            policy[i] = firstPair[i] + state.getPolicy()[order[i]] - state.model.getFirstPair(order[i]);
        }
    }

    private void storePolicy(int[] target) {
        for (int i = 0; i != order.length; i++) {
            target[order[i]] = state.model.getFirstPair(order[i]) + policy[i] - firstPair[i];
        }
    }

    /** The actions that the last improvement sweep changed. */
    public int getChangedActionCount() {
        return changedActionCount;
    }

    /** The length of the prefix of the order in which the values have converged. */
    public int getConvergedCount() {
        return firstStale;
    }

    private void improvePolicy(double threshold, double tieTolerance) {
        int from = firstStale, nextStale = order.length;
        changedActionCount = 0;
        for (int i = from; i != order.length; i++) {
            int previousPair = policy[i];
            double currentQ = computeQ(previousPair);
            // Few actions beat the current one, so this branch is predictable, unlike that of a running maximum.
            for (int p = firstPair[i], end = firstPair[i + 1]; p != end; p++) {
                double q = computeQ(p);
                if (TieBreaking.isImprovement(q, currentQ, tieTolerance)) {
                    policy[i] = p;
                    currentQ = q;
                }
            }
            changedActionCount += policy[i] == previousPair ? 0 : 1;
            // Later positions read this change in the same sweep.
            if (Math.abs(currentQ - values[i]) >= threshold && firstPredecessor[i] < Math.min(i, nextStale)) {
                nextStale = firstPredecessor[i];
            }
            values[i] = SweepKernel.flushSubnormal(currentQ);
        }
        firstStale = nextStale;
        state.counter.countImprovement(reward.length - firstPair[from]);
    }

    private void evaluatePolicy(double threshold) {
        int from = firstStale;
        for (int i = from; i != order.length; i++) {
            double q = computeQ(policy[i]);
            if (firstPredecessor[i] < firstStale && Math.abs(q - values[i]) >= threshold) {
                firstStale = firstPredecessor[i];
            }
            values[i] = SweepKernel.flushSubnormal(q);
        }
        state.counter.countEvaluation(order.length - from);
    }

    private double computeQ(int pair) {
        double q = reward[pair];
        for (int e = rowStart[pair], end = rowStart[pair + 1]; e != end; e++) {
            q += weight[e] * values[column[e]];
        }
        return q;
    }
}
