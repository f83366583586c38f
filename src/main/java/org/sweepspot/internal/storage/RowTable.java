package org.sweepspot.internal.storage;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.sweepspot.internal.linalg.SparseRow;

/**
 * Transition rows in CSR form. Within a row, successors ascend and probabilities are positive. The two entry arrays may
 * have unused capacity at the end.
 *
 * @param termination for each row, the probability that the episode ends with no successor; empty if 0 in all rows
 * @param maxRowLength bounds the rounding error of a backup
 */
public record RowTable(int[] rowStart, int[] successor, double[] probability, double[] termination, int maxRowLength)
        implements DistinctRows.Entries {
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    public int getRowCount() {
        return rowStart.length - 1;
    }

    public int getEntryCount() {
        return rowStart[getRowCount()];
    }

    public int getLength(int row) {
        return rowStart[row + 1] - rowStart[row];
    }

    public double getTerminationProbability(int row) {
        return termination.length == 0 ? 0 : termination[row];
    }

    /** The expectation of {@code values} under a row; termination contributes 0. */
    public double computeExpectation(int row, double[] values) {
        return SparseRow.computeDot(probability, successor, rowStart[row], rowStart[row + 1], values);
    }

    /** The same for a row whose successors are offsets from {@code origin}. */
    public double computeExpectation(int row, int origin, double[] values) {
        double sum = 0;
        for (int e = rowStart[row], end = rowStart[row + 1]; e != end; e++) {
            sum += probability[e] * values[origin + successor[e]];
        }
        return sum;
    }

    /** A new table whose row i is row {@code getRow(i)} of this one, with {@code getShift(i)} added to its successors. */
    RowTable copyRows(int rowCount, IntUnaryOperator getRow, IntUnaryOperator getShift) {
        long entryCount = 0;
        for (int i = 0; i < rowCount; i++) {
            entryCount += getLength(getRow.applyAsInt(i));
        }
        SizeLimits.requireCapacity(0, rowCount, entryCount);
        RowTable copy = new RowTable(
                new int[rowCount + 1],
                new int[(int) entryCount],
                new double[(int) entryCount],
                new double[termination.length == 0 ? 0 : rowCount],
                maxRowLength);
        for (int i = 0, entry = 0; i < rowCount; i++) {
            int row = getRow.applyAsInt(i), shift = getShift.applyAsInt(i);
            for (int e = rowStart[row], end = rowStart[row + 1]; e != end; e++) {
                copy.successor[entry] = successor[e] + shift;
                copy.probability[entry++] = probability[e];
            }
            copy.rowStart[i + 1] = entry;
            if (termination.length > 0) {
                copy.termination[i] = termination[row];
            }
        }
        return copy;
    }

    /** A hash of the rows from {@code from} up to {@code to}, with successors taken relative to {@code origin}. */
    int hashRows(int from, int to, int origin) {
        return hashEntries(rowStart[from], rowStart[to], origin);
    }

    @Override
    public int hashEntries(int from, int to) {
        return hashEntries(from, to, 0);
    }

    private int hashEntries(int from, int to, int origin) {
        long hash = 0;
        for (int e = from; e != to; e++) {
            hash = addEntryToHash(hash, successor[e] - origin, Double.doubleToRawLongBits(probability[e]));
        }
        return finishHash(hash);
    }

    @Override
    public int countEqualEntries(int from, int otherFrom, int length) {
        int mismatch = Arrays.mismatch(successor, from, from + length, successor, otherFrom, otherFrom + length);
        int count = mismatch < 0 ? length : mismatch;
        mismatch = Arrays.mismatch(probability, from, from + count, probability, otherFrom, otherFrom + count);
        return mismatch < 0 ? count : mismatch;
    }

    /** Only a rotation and an addition depend on the previous entry. */
    public static long addEntryToHash(long hash, int successor, long probabilityBits) {
        return Long.rotateLeft(hash, 7) + (probabilityBits + successor) * HASH_MULTIPLIER;
    }

    public static int finishHash(long hash) {
        return (int) (((hash ^ (hash >>> 32)) * HASH_MULTIPLIER) >>> 32);
    }

    /** Whether two rows are equal once {@code shift} is added to the successors of the first. */
    boolean areRowsEqual(int row, int otherRow, int shift) {
        int from = rowStart[row], otherFrom = rowStart[otherRow], length = getLength(row);
        if (length != getLength(otherRow) || getTerminationProbability(row) != getTerminationProbability(otherRow)) {
            return false;
        }
        for (int i = 0; i != length; i++) {
            if (successor[from + i] + shift != successor[otherFrom + i]
                    || probability[from + i] != probability[otherFrom + i]) {
                return false;
            }
        }
        return true;
    }
}
