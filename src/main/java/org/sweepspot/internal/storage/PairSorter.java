package org.sweepspot.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Orders the rows of a pairs-by-states CSR matrix by state and action, as {@link RawModel} requires. */
public record PairSorter(int[] rowStart, int[] successor, double[] probability) {
    /** A reward of −∞ marks an unavailable action. */
    public static boolean isAvailable(double reward) {
        return reward != Double.NEGATIVE_INFINITY;
    }

    /** Applies {@link SortedPairs#dropUnavailable} to the sorted rows. Arrays that need no change are not copied. */
    public RawModel sortPairs(int[] state, int[] action, double[] reward, int stateCount, BitSet terminalStates) {
        int[] identityRows = IntStream.range(0, state.length).toArray();
        SortedPairs pairs = SortedPairs.create(state, action, reward, identityRows, stateCount)
                .dropUnavailable(terminalStates);
        int[] source = pairs.row(), firstPair = pairs.firstPair();
        if (Arrays.equals(source, identityRows)) {
            return pairs.withRows(rowStart, successor, probability);
        }
        int pairCount = firstPair[stateCount];
        long entryCount = 0;
        for (int p = 0; p < pairCount; p++) {
            entryCount += source[p] == SortedPairs.SELF_LOOP ? 1 : rowStart[source[p] + 1] - rowStart[source[p]];
        }
        SizeLimits.requireCapacity(stateCount, (long) state.length + pairCount, successor.length + entryCount);
        RawModel sorted =
                pairs.withRows(new int[pairCount + 1], new int[(int) entryCount], new double[(int) entryCount]);
        for (int s = 0, entry = 0; s < stateCount; s++) {
            for (int p = firstPair[s]; p < firstPair[s + 1]; p++) {
                if (source[p] == SortedPairs.SELF_LOOP) {
                    sorted.successor()[entry] = s;
                    sorted.probability()[entry++] = 1;
                } else {
                    int from = rowStart[source[p]], length = rowStart[source[p] + 1] - from;
                    System.arraycopy(successor, from, sorted.successor(), entry, length);
                    System.arraycopy(probability, from, sorted.probability(), entry, length);
                    entry += length;
                }
                sorted.rowStart()[p + 1] = entry;
            }
        }
        return sorted;
    }
}
