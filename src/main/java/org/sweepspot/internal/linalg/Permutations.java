package org.sweepspot.internal.linalg;

/** Permutations of 0 to n − 1, as arrays. */
public final class Permutations {
    private Permutations() {}

    /** The position of each element in {@code order}. */
    public static int[] invertPermutation(int[] order) {
        int[] position = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            position[order[i]] = i;
        }
        return position;
    }
}
