package org.sweepspot.internal.kernel.vector;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.sweepspot.internal.kernel.vector.Lanes.BYTE_INDEX_MASK;
import static org.sweepspot.internal.kernel.vector.Lanes.COUNT;
import static org.sweepspot.internal.kernel.vector.Lanes.EXPANDED_BYTES;
import static org.sweepspot.internal.kernel.vector.Lanes.SHIFT;
import static org.sweepspot.internal.kernel.vector.Lanes.SPECIES;

import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import org.sweepspot.internal.kernel.ScalarKernel;
import org.sweepspot.internal.kernel.StatePartition;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.Stencil;

/**
 * Sweeps of any {@link Stencil}, with a reward for every pair. A tile passes through short loops, which compile quickly,
 * skip zero weights, and keep their results in scratch rows that stay in the first-level cache. Q-values in those rows
 * omit the discounted value of the state itself, which all actions share.
 */
final class StencilKernel extends GridKernel {
    private static final int TERMS_PER_PASS = 3;
    private static final int CHUNK = 256;

    /** The padding keeps rows from mapping to the same cache sets. */
    private static final int ROW = CHUNK + 8;

    private static final int BEST_Q = 0;
    private static final int POLICY_Q = ROW;
    private static final int ACTION_Q = 2 * ROW;
    private static final int MINUS_INFINITY = 3 * ROW;
    private static final int DIFFERENCES = 4 * ROW;

    /** For each action, a reward for each state. */
    private final double[][] rewards;

    /** For each action, its nonzero discounted weights, padded to whole passes. */
    private final double[][] termWeights;

    /** The scratch row that each weight multiplies. */
    private final int[][] termRows;

    StencilKernel(Stencil stencil, GridLayout layout, ScalarKernel scalar) {
        super(stencil, layout, scalar);
        Model model = scalar.model;
        int actionCount = stencil.weights().length;
        rewards = new double[actionCount][];
        for (int a = 0; a < actionCount; a++) {
            double[] actionRewards = getRewards(model, a);
            // Rewards often depend on the state alone, and one array then stays in the cache for all actions.
            rewards[a] = a > 0 && Arrays.equals(actionRewards, rewards[a - 1]) ? rewards[a - 1] : actionRewards;
        }
        termWeights = new double[actionCount][];
        termRows = new int[actionCount][];
        for (int a = 0; a < actionCount; a++) {
            double[] weights = stencil.weights()[a];
            int[] terms = IntStream.range(0, weights.length)
                    .filter(k -> weights[k] > 0)
                    .toArray();
            int length = Math.max(1, Math.ceilDiv(terms.length, TERMS_PER_PASS)) * TERMS_PER_PASS;
            termWeights[a] = Arrays.copyOf(
                    Arrays.stream(terms)
                            .mapToDouble(k -> scalar.discount * weights[k])
                            .toArray(),
                    length);
            termRows[a] = Arrays.stream(Arrays.copyOf(terms, length))
                    .map(k -> DIFFERENCES + k * ROW)
                    .toArray();
        }
    }

    /** An absorbing state may have fewer actions than the stencil, and then repeats its last. */
    private static double[] getRewards(Model model, int actionIndex) {
        double[] rewards = new double[model.getStateCount()];
        for (int s = 0; s != rewards.length; s++) {
            rewards[s] =
                    model.getReward(s, Math.min(model.getFirstPair(s) + actionIndex, model.getFirstPair(s + 1) - 1));
        }
        return rewards;
    }

    @Override
    public String getName() {
        return "vector-stencil";
    }

    @Override
    public double estimateSweepNanos() {
        return scalar.model.getStateCount() * (rewards.length + stencil.offsets().length) / 5.0;
    }

    @Override
    int encodeAction(int actionIndex) {
        return actionIndex;
    }

    @Override
    int sweepTile(Sweep sweep, int start, int end, int[] offsets, StatePartition partition, int[] improvable) {
        double[] scratch = partition.getDoubleBuffer(DIFFERENCES + offsets.length * ROW);
        if (scratch[MINUS_INFINITY] == 0) {
            Arrays.fill(scratch, MINUS_INFINITY, MINUS_INFINITY + ROW, Double.NEGATIVE_INFINITY);
        }
        boolean followsPolicy = sweep.usesPolicy();
        int improvableCount = 0;
        for (int from = start; from < end; from += CHUNK) {
            int length = Math.min(CHUNK, end - from);
            for (int k = 0; k < offsets.length; k++) {
                computeDifferences(sweep.values, from, length, offsets[k], k, scratch);
            }
            for (int a = 0; a < rewards.length; a++) {
                int bestSoFar = a == 0 ? MINUS_INFINITY : BEST_Q;
                for (int term = 0; term < termWeights[a].length; term += TERMS_PER_PASS) {
                    boolean maximizes = !followsPolicy && term + TERMS_PER_PASS == termWeights[a].length;
                    addTerms(
                            term == 0 ? rewards[a] : scratch,
                            term == 0 ? from : ACTION_Q,
                            length,
                            a,
                            term,
                            scratch,
                            maximizes ? bestSoFar : MINUS_INFINITY,
                            maximizes ? BEST_Q : ACTION_Q);
                }
                if (followsPolicy) {
                    selectPolicyQ(from, length, a, scratch, bestSoFar);
                }
            }
            if (sweep.operation == Operation.GREEDY) {
                improvableCount = listImprovable(from, length, sweep.tolerance, scratch, improvable, improvableCount);
            }
            writeValues(
                    sweep,
                    from,
                    length,
                    scratch,
                    followsPolicy ? POLICY_Q : BEST_Q,
                    sweep.operation == Operation.POLICY ? POLICY_Q : BEST_Q,
                    partition);
        }
        return improvableCount;
    }

    /** The neighbor's value minus the state's own, or 0 where offset k is blocked. */
    private void computeDifferences(double[] values, int from, int length, int offset, int k, double[] scratch) {
        long[] openMasks = layout.openMasks;
        int row = DIFFERENCES + k * ROW, bit = 8 * k;
        for (int i = 0, vector = from >> SHIFT; i < length; i += COUNT, vector++) {
            fromArray(SPECIES, values, from + offset + i)
                    .sub(fromArray(SPECIES, values, from + i))
                    .mul(fromArray(
                            SPECIES, EXPANDED_BYTES, (int) (openMasks[vector] >> bit) << SHIFT & BYTE_INDEX_MASK))
                    .intoArray(scratch, row + i);
        }
    }

    /** Adds three terms to {@code source}, and writes the larger of that and {@code floorRow} to {@code targetRow}. */
    private void addTerms(
            double[] source,
            int sourceOffset,
            int length,
            int action,
            int term,
            double[] scratch,
            int floorRow,
            int targetRow) {
        DoubleVector w0 = broadcast(SPECIES, termWeights[action][term]),
                w1 = broadcast(SPECIES, termWeights[action][term + 1]),
                w2 = broadcast(SPECIES, termWeights[action][term + 2]);
        int row0 = termRows[action][term], row1 = termRows[action][term + 1], row2 = termRows[action][term + 2];
        for (int i = 0; i < length; i += COUNT) {
            DoubleVector q =
                    fromArray(SPECIES, scratch, row0 + i).fma(w0, fromArray(SPECIES, source, sourceOffset + i));
            q = fromArray(SPECIES, scratch, row1 + i).fma(w1, q);
            q = fromArray(SPECIES, scratch, row2 + i).fma(w2, q);
            DoubleVector floor = fromArray(SPECIES, scratch, floorRow + i);
            q.blend(floor, q.lt(floor)).intoArray(scratch, targetRow + i);
        }
    }

    private void selectPolicyQ(int from, int length, int action, double[] scratch, int bestRow) {
        DoubleVector code = broadcast(SPECIES, (double) action);
        double[] codes = actionCodes;
        for (int i = 0; i < length; i += COUNT) {
            DoubleVector q = fromArray(SPECIES, scratch, ACTION_Q + i), best = fromArray(SPECIES, scratch, bestRow + i);
            q.blend(best, q.lt(best)).intoArray(scratch, BEST_Q + i);
            fromArray(SPECIES, scratch, POLICY_Q + i)
                    .blend(q, fromArray(SPECIES, codes, from + i).eq(code))
                    .intoArray(scratch, POLICY_Q + i);
        }
    }

    private static int listImprovable(
            int from, int length, double tieTolerance, double[] scratch, int[] improvable, int count) {
        DoubleVector tolerance = broadcast(SPECIES, tieTolerance);
        for (int i = 0; i < length; i += COUNT) {
            improvable[count] = from + i;
            count += tolerance
                            .lt(fromArray(SPECIES, scratch, BEST_Q + i).sub(fromArray(SPECIES, scratch, POLICY_Q + i)))
                            .anyTrue()
                    ? 1
                    : 0;
        }
        return count;
    }

    private void writeValues(
            Sweep sweep,
            int from,
            int length,
            double[] scratch,
            int outputRow,
            int residualRow,
            StatePartition partition) {
        double[] values = sweep.values, next = sweep.next;
        DoubleVector gamma = broadcast(SPECIES, scalar.discount), flush = broadcast(SPECIES, FLUSH);
        DoubleVector min = broadcast(SPECIES, Double.POSITIVE_INFINITY), max = min.neg();
        for (int i = 0; i < length; i += COUNT) {
            DoubleVector center = fromArray(SPECIES, values, from + i);
            center.fma(gamma, fromArray(SPECIES, scratch, outputRow + i))
                    .add(flush)
                    .sub(flush)
                    .intoArray(next, from + i);
            DoubleVector change = center.fma(gamma, fromArray(SPECIES, scratch, residualRow + i))
                    .sub(center);
            min = min.blend(change, change.lt(min));
            max = max.blend(change, max.lt(change));
        }
        partition.includeChange(min.reduceLanes(VectorOperators.MIN));
        partition.includeChange(max.reduceLanes(VectorOperators.MAX));
    }
}
