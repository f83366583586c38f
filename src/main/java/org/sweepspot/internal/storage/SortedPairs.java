package org.sweepspot.internal.storage;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A user's pairs in order of state and action, each with the index of its transition row. Arrays that need no change
 * are not copied.
 */
public record SortedPairs(int[] firstPair, int[] action, double[] reward, int[] row) {
    /** The row of a pair that stays in its state. */
    static final int SELF_LOOP = -1;

    static SortedPairs create(int[] state, int[] action, double[] reward, int[] row, int stateCount) {
        int[] firstPair = findFirstPairs(state, stateCount);
        if (isOrdered(state, action)) {
            return new SortedPairs(firstPair, action, reward, row);
        }
        long[] keys = new long[state.length];
        int[] nextIndex = firstPair.clone();
        for (int p = 0; p < state.length; p++) {
            keys[nextIndex[state[p]]++] = packKey(action[p], p);
        }
        for (int s = 0; s < stateCount; s++) {
            Arrays.sort(keys, firstPair[s], firstPair[s + 1]);
        }
        SortedPairs sorted = allocate(firstPair);
        Arrays.setAll(sorted.action, i -> action[(int) keys[i]]);
        Arrays.setAll(sorted.reward, i -> reward[(int) keys[i]]);
        Arrays.setAll(sorted.row, i -> row[(int) keys[i]]);
        return sorted;
    }

    /** Whether the pairs strictly ascend by state and then by action. */
    public static boolean isOrdered(int[] state, int[] action) {
        for (int p = 1; p < state.length; p++) {
            if (packKey(state[p - 1], action[p - 1]) >= packKey(state[p], action[p])) {
                return false;
            }
        }
        return true;
    }

    private static long packKey(int major, int minor) {
        return (long) major << 32 | minor;
    }

    private static int[] findFirstPairs(int[] state, int stateCount) {
        int[] firstPair = new int[stateCount + 1];
        for (int p = 1, runStart = 0; p <= state.length; p++) {
            if (p == state.length || state[p] != state[p - 1]) {
                firstPair[state[p - 1] + 1] += p - runStart;
                runStart = p;
            }
        }
        for (int s = 0; s < stateCount; s++) {
            firstPair[s + 1] += firstPair[s];
        }
        return firstPair;
    }

    private static SortedPairs allocate(int[] firstPair) {
        int pairCount = firstPair[firstPair.length - 1];
        return new SortedPairs(firstPair, new int[pairCount], new double[pairCount], new int[pairCount]);
    }

    /**
     * Drops the unavailable pairs, and replaces those of each terminal state by one self-loop. A state with no available
     * action keeps its lowest, as a self-loop of reward −∞. Returns this if there is nothing to change.
     */
    SortedPairs dropUnavailable(BitSet terminalStates) {
        int[] firstKept = new int[firstPair.length];
        BitSet selfLoopStates = (BitSet) terminalStates.clone();
        for (int s = 0; s + 1 < firstPair.length; s++) {
            int count = countAvailable(s);
            if (count == 0 && firstPair[s] < firstPair[s + 1]) {
                selfLoopStates.set(s);
            }
            firstKept[s + 1] = firstKept[s] + (selfLoopStates.get(s) ? 1 : count);
        }
        if (selfLoopStates.isEmpty() && Arrays.equals(firstKept, firstPair)) {
            return this;
        }
        SortedPairs kept = allocate(firstKept);
        for (int s = 0; s + 1 < firstPair.length; s++) {
            if (!selfLoopStates.get(s)) {
                copyAvailable(s, kept);
                continue;
            }
            kept.row[firstKept[s]] = SELF_LOOP;
            if (!terminalStates.get(s)) {
                kept.action[firstKept[s]] = action[firstPair[s]];
                kept.reward[firstKept[s]] = Double.NEGATIVE_INFINITY;
            }
        }
        return kept;
    }

    private int countAvailable(int state) {
        int count = 0;
        for (int p = firstPair[state], end = firstPair[state + 1]; p < end; p++) {
            count += PairSorter.isAvailable(reward[p]) ? 1 : 0;
        }
        return count;
    }

    private void copyAvailable(int state, SortedPairs target) {
        int from = firstPair[state], end = firstPair[state + 1], index = target.firstPair[state];
        int keptCount = target.firstPair[state + 1] - index;
        if (keptCount == end - from) {
            System.arraycopy(action, from, target.action, index, keptCount);
            System.arraycopy(reward, from, target.reward, index, keptCount);
            System.arraycopy(row, from, target.row, index, keptCount);
            return;
        }
        for (int p = from; p < end; p++) {
            if (PairSorter.isAvailable(reward[p])) {
                target.action[index] = action[p];
                target.reward[index] = reward[p];
                target.row[index++] = row[p];
            }
        }
    }

    /** A model of these pairs with the given rows. */
    RawModel withRows(int[] rowStart, int[] successor, double[] probability) {
        return new RawModel(firstPair, action, reward, new double[0], rowStart, successor, probability);
    }
}
