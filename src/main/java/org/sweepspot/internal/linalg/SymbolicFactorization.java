package org.sweepspot.internal.linalg;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The structure of a multifrontal LU, which serves every matrix of one sparsity pattern. Each supernode of a nested
 * dissection is eliminated in a dense matrix, its front, which also holds the later vertices that it updates. Vertices
 * are numbered by their position in the elimination order, and children come before parents.
 */
public final class SymbolicFactorization {
    static final int NONE = -1;

    /** The vertex at each position. */
    final int[] order;

    /** The positions of the row and of the column of each entry of the matrix. */
    final int[] row;

    final int[] column;

    /** Each front's entries of the matrix, as a linked list. */
    final int[] firstEntry;

    final int[] nextEntry;

    /** Each front's positions, ascending; its own pivots come first. */
    final int[][] members;

    final int[] parent;

    /** Each front's children, as a linked list. */
    final int[] firstChild;

    final int[] nextChild;

    private final int[] patternRowStart;
    private final int[] patternColumn;
    private final int[] firstPivot;
    private final int[] frontOf;
    private final BitSet assembledEagerly = new BitSet();
    private double fillCount;
    private double multiplyAddBound;
    private double peakFrontArea;

    /** Stops early, with an infinite fill count, once the fill exceeds {@code maxFillCount}. */
    public SymbolicFactorization(SparseMatrix matrix, double maxFillCount, Runnable checkpoint) {
        int size = matrix.getSize();
        int[] rowStart = matrix.rowStart(), columns = matrix.column();
        patternRowStart = rowStart;
        patternColumn = columns;
        NestedDissection dissection = new NestedDissection(size, rowStart, columns, checkpoint);
        order = dissection.getOrder();
        BitSet starts = dissection.getSupernodeStarts();
        firstPivot = starts.stream().toArray();
        int count = firstPivot.length - 1;
        frontOf = new int[size];
        for (int front = 0; front < count; front++) {
            Arrays.fill(frontOf, firstPivot[front], firstPivot[front + 1], front);
        }
        row = new int[rowStart[size]];
        column = new int[row.length];
        firstEntry = createEmptyLinks(count);
        nextEntry = new int[row.length];
        int[] position = Permutations.invertPermutation(order);
        for (int v = 0; v < size; v++) {
            for (int e = rowStart[v]; e != rowStart[v + 1]; e++) {
                row[e] = position[v];
                column[e] = position[columns[e]];
                int front = frontOf[Math.min(row[e], column[e])];
                nextEntry[e] = firstEntry[front];
                firstEntry[front] = e;
            }
        }
        members = new int[count][0];
        parent = createEmptyLinks(count);
        firstChild = createEmptyLinks(count);
        nextChild = new int[count];
        findMembers(maxFillCount, checkpoint);
        fillCount = fillCount > maxFillCount ? Double.POSITIVE_INFINITY : fillCount;
        scheduleAssembly();
    }

    public boolean matchesPattern(SparseMatrix matrix) {
        return Arrays.equals(patternRowStart, matrix.rowStart())
                && Arrays.equals(patternColumn, 0, row.length, matrix.column(), 0, row.length);
    }

    private static int[] createEmptyLinks(int length) {
        int[] array = new int[length];
        Arrays.fill(array, NONE);
        return array;
    }

    private void findMembers(double maxFillCount, Runnable checkpoint) {
        int[] lastFront = createEmptyLinks(order.length), found = new int[order.length];
        for (int front = 0; front < members.length && fillCount <= maxFillCount; front++) {
            checkpoint.run();
            int count = 0;
            for (int pivot = firstPivot[front]; pivot < firstPivot[front + 1]; pivot++) {
                count = addMember(pivot, front, lastFront, found, count);
            }
            for (int e = firstEntry[front]; e != NONE; e = nextEntry[e]) {
                count = addMember(Math.max(row[e], column[e]), front, lastFront, found, count);
            }
            for (int child = firstChild[front]; child != NONE; child = nextChild[child]) {
                for (int i = getPivotCount(child); i < members[child].length; i++) {
                    count = addMember(members[child][i], front, lastFront, found, count);
                }
            }
            Arrays.sort(found, getPivotCount(front), count);
            members[front] = Arrays.copyOf(found, count);
            fillCount += (double) getPivotCount(front) * count;
            multiplyAddBound += (Math.pow(count, 3) - Math.pow(count - getPivotCount(front), 3)) / 3;
            if (count > getPivotCount(front)) {
                parent[front] = frontOf[found[getPivotCount(front)]];
                nextChild[front] = firstChild[parent[front]];
                firstChild[parent[front]] = front;
            }
        }
    }

    private static int addMember(int position, int front, int[] lastFront, int[] found, int count) {
        if (lastFront[position] != front) {
            lastFront[position] = front;
            found[count++] = position;
        }
        return count;
    }

    int getPivotCount(int front) {
        return firstPivot[front + 1] - firstPivot[front];
    }

    /** The number of entries in all pivot rows. */
    double getFillCount() {
        return fillCount;
    }

    double getMultiplyAddBound() {
        return multiplyAddBound;
    }

    /** The largest number of entries in allocated fronts at one time. */
    double getPeakFrontArea() {
        return peakFrontArea;
    }

    /** Whether a finished front is added to its parent at once, or when the parent is eliminated. */
    boolean isAssembledEagerly(int front) {
        return assembledEagerly.get(front);
    }

    /** Assembly is deferred, so that few large fronts are allocated, until the children outgrow their parent. */
    private void scheduleAssembly() {
        double[] deferredArea = new double[members.length];
        BitSet allocated = new BitSet();
        double allocatedArea = 0;
        for (int front = 0; front < members.length; front++) {
            int parentFront = parent[front];
            allocatedArea += allocated.get(front) ? 0 : getArea(front);
            boolean isDeferred = parentFront != NONE
                    && !allocated.get(parentFront)
                    && deferredArea[parentFront] + getArea(front) <= getArea(parentFront);
            if (isDeferred) {
                deferredArea[parentFront] += getArea(front);
            } else if (parentFront != NONE) {
                assembledEagerly.set(front);
                allocatedArea += allocated.get(parentFront) ? 0 : getArea(parentFront);
                allocated.set(parentFront);
            }
            peakFrontArea = Math.max(peakFrontArea, allocatedArea);
            allocatedArea -= deferredArea[front] + (isDeferred ? 0 : getArea(front));
        }
    }

    private double getArea(int front) {
        return (double) members[front].length * members[front].length;
    }
}
