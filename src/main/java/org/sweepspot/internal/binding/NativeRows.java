package org.sweepspot.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.storage.DistinctRows;
import org.sweepspot.internal.storage.RowTable;

/** The entries of a SciPy CSR matrix, read in place, so that only its distinct rows are copied and validated. */
public record NativeRows(MemorySegment columns, MemorySegment probabilities) implements DistinctRows.Entries {
    /** Bounds the cost of a search that fails. */
    private static final double MAX_DISTINCT_SHARE = 1.0 / 12;

    /**
     * Null if there are too many, or if {@code rowStart} decreases. The addresses are those of int32 and float64 arrays
     * that hold every entry of {@code rowStart}.
     */
    public static @Nullable DistinctRows findDistinctRows(int[] rowStart, long columnAddress, long probabilityAddress) {
        for (int row = 1; row < rowStart.length; row++) {
            if (rowStart[row] < rowStart[row - 1]) {
                return null;
            }
        }
        int entryCount = rowStart[rowStart.length - 1];
        NativeRows entries = new NativeRows(
                NativeArrays.mapMemory(columnAddress, entryCount, JAVA_INT),
                NativeArrays.mapMemory(probabilityAddress, entryCount, JAVA_LONG));
        return DistinctRows.find(rowStart, new double[0], entries, MAX_DISTINCT_SHARE);
    }

    @Override
    public int hashEntries(int from, int to) {
        long hash = 0;
        for (int e = from; e < to; e++) {
            hash = RowTable.addEntryToHash(
                    hash, columns.getAtIndex(JAVA_INT, e), probabilities.getAtIndex(JAVA_LONG, e));
        }
        return RowTable.finishHash(hash);
    }

    @Override
    public int countEqualEntries(int from, int otherFrom, int length) {
        int equalColumnCount = countEqualElements(columns, Integer.BYTES, from, otherFrom, length);
        return countEqualElements(probabilities, Long.BYTES, from, otherFrom, equalColumnCount);
    }

    private static int countEqualElements(MemorySegment array, long width, long from, long otherFrom, int length) {
        long mismatch = MemorySegment.mismatch(
                array, width * from, width * (from + length), array, width * otherFrom, width * (otherFrom + length));
        return mismatch < 0 ? length : (int) (mismatch / width);
    }
}
