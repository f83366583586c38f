package org.sweepspot.internal.kernel;

import java.util.Arrays;
import org.sweepspot.internal.linalg.ParallelExecutor;
import org.sweepspot.internal.storage.Model;

/**
 * Greedy sweeps of CSR rows that skip a pair, and never read its transitions, when a bound on its Q-value is below the
 * best so far. One bound is its reward plus the largest discounted value. The other is its Q-value when last computed,
 * plus the most that any value has increased since.
 */
public final class ActionEliminationKernel extends ScalarKernel {
    private static final int BATCH_STATES = 64;
    private static final int MAX_PREFETCHED_ROWS = 4 * BATCH_STATES;

    /** With {@link #totalIncrease} added, an upper bound on each pair's Q-value. */
    private double[] bounds = {};

    private double[] previousValues = {};
    private double totalIncrease;
    private double maxDiscountedValue;
    private boolean isFirstSweep;

    public ActionEliminationKernel(Model model, double discount) {
        super(model, discount);
    }

    @Override
    public String getName() {
        return "csr-pruned";
    }

    @Override
    public boolean eliminatesActions() {
        return true;
    }

    @Override
    public void prepareSweep(Sweep sweep, ParallelExecutor executor) {
        super.prepareSweep(sweep, executor);
        if (sweep.operation != Operation.GREEDY) {
            return;
        }
        double[] values = sweep.values;
        isFirstSweep = previousValues.length == 0;
        if (isFirstSweep) {
            bounds = new double[model.getPairCount()];
            previousValues = values.clone();
        }
        // Termination leads to a value of 0 that never changes.
        double maxValue = model.hasTerminationProbabilities() ? 0 : Double.NEGATIVE_INFINITY, increase = maxValue;
        for (int s = 0; s < values.length; s++) {
            maxValue = values[s] > maxValue ? values[s] : maxValue;
            increase = values[s] - previousValues[s] > increase ? values[s] - previousValues[s] : increase;
            previousValues[s] = values[s];
        }
        maxDiscountedValue = discount * maxValue;
        totalIncrease +=
                discount * increase + getRoundingCount() * Math.ulp(Math.abs(totalIncrease) + Math.abs(increase));
    }

    @Override
    public void sweepPartition(Sweep sweep, StatePartition partition) {
        if (sweep.operation != Operation.GREEDY) {
            super.sweepPartition(sweep, partition);
            return;
        }
        int firstPair = model.getFirstPair(partition.from), endPair = model.getFirstPair(partition.to);
        if (isFirstSweep) {
            Arrays.fill(bounds, firstPair, endPair, Double.POSITIVE_INFINITY);
        }
        applyPolicy(sweep, partition);
        partition.reset();
        partition.addSkippedPairs((long) endPair - firstPair - (partition.to - partition.from));
        for (int from = partition.from; from < partition.to; from += BATCH_STATES) {
            int to = Math.min(partition.to, from + BATCH_STATES);
            int[] candidates = partition.getIntBuffer(model.getFirstPair(to) - model.getFirstPair(from) + 1);
            int count = listCandidates(sweep, from, to, candidates);
            if (count <= MAX_PREFETCHED_ROWS) {
                partition.sink = prefetchRows(candidates, count);
            }
            backUpCandidates(sweep, from, to, candidates, partition);
            // The new rows are still in the cache.
            copyPolicyRows(sweep.policy, from, to);
        }
    }

    /** Lists the pairs that might tie with the current one, whose Q-value is in {@code sweep.next}, and then a sentinel. */
    private int listCandidates(Sweep sweep, int from, int to, int[] candidates) {
        double maxContinuation = maxDiscountedValue - totalIncrease;
        int count = 0;
        for (int s = from; s < to; s++) {
            int currentPair = sweep.policy[s];
            double minBound = sweep.next[s] - sweep.tolerance - totalIncrease;
            bounds[currentPair] = Double.NEGATIVE_INFINITY;
            for (int p = model.getFirstPair(s), end = model.getFirstPair(s + 1); p != end; p++) {
                // Sign bits replace a branch, which random rewards would make unpredictable.
                long signs = Double.doubleToRawLongBits(bounds[p] - minBound)
                        | Double.doubleToRawLongBits(rewards[p] + maxContinuation - minBound);
                candidates[count] = p;
                count += (int) (~signs >>> 63);
            }
            bounds[currentPair] = sweep.next[s] - totalIncrease;
        }
        candidates[count] = Integer.MAX_VALUE;
        return count;
    }

    /** Scattered rows would each wait for memory in turn. Reading a little of all of them first overlaps the waits. */
    private double prefetchRows(int[] candidates, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            int first = rows.rowStart()[candidates[i]], last = rows.rowStart()[candidates[i] + 1] - 1;
            if (first <= last) {
                sum += rows.probability()[first]
                        + rows.probability()[last]
                        + (rows.successor()[first] + rows.successor()[last]);
            }
        }
        return sum;
    }

    private void backUpCandidates(Sweep sweep, int from, int to, int[] candidates, StatePartition partition) {
        for (int s = from, i = 0; s != to; s++) {
            i = backUpState(sweep, s, candidates, i, partition);
        }
    }

    /** The state's candidates start at index {@code i}. Returns the index after them. */
    private int backUpState(Sweep sweep, int s, int[] candidates, int i, StatePartition partition) {
        int bestPair = sweep.policy[s];
        double bestQ = sweep.next[s], bestEarlierQ = Double.NEGATIVE_INFINITY;
        for (int end = model.getFirstPair(s + 1); candidates[i] < end; i++) {
            int p = candidates[i];
            double minQ = bestQ - sweep.tolerance;
            if (bounds[p] + totalIncrease >= minQ && rewards[p] + maxDiscountedValue >= minQ) {
                double q = computeQ(s, p, sweep.values);
                bounds[p] = q - totalIncrease;
                partition.addSkippedPairs(-1);
                if (q > bestQ) {
                    bestEarlierQ = bestQ;
                    bestQ = q;
                    bestPair = p;
                }
            }
        }
        selectAction(sweep, s, sweep.next[s], bestPair, bestQ, bestEarlierQ, partition);
        return i;
    }
}
