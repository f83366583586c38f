package org.sweepspot.internal.storage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct rows of a CSR matrix: row i equals row {@code representatives[rowIndex[i]]}. Rows tend to repeat in runs,
 * so as in LZ77 only the first row of a run is hashed, and bulk comparison extends the match from its last occurrence.
 */
public record DistinctRows(int[] representatives, int[] rowIndex) {
    /** Bounds the comparison that is wasted where only the columns, or only the probabilities, repeat. */
    private static final int MAX_COMPARED_ENTRIES = 1 << 10;

    /** The entries of the matrix, wherever they are stored. */
    public interface Entries {
        int hashEntries(int from, int to);

        /** The length of the common prefix of two ranges of {@code length} entries. */
        int countEqualEntries(int from, int otherFrom, int length);
    }

    /**
     * Null once the distinct rows have more than {@code maxShare} of the entries.
     *
     * @param rowStart must not decrease
     * @param termination as in {@link RowTable}
     */
    public static @Nullable DistinctRows find(int[] rowStart, double[] termination, Entries entries, double maxShare) {
        Matrix matrix = new Matrix(rowStart, termination, entries);
        EquivalenceClasses classes =
                new EquivalenceClasses((earlier, row) -> matrix.countEqualRows(row, earlier, 0) > 0);
        int[] rowIndex = new int[rowStart.length - 1], lastRowOfClass = new int[64];
        double remainingEntryCount = maxShare * rowStart[rowIndex.length];
        for (int row = 0, earlier = -1; row < rowIndex.length; ) {
            int count = earlier < 0 ? 0 : matrix.countEqualRows(row, earlier, MAX_COMPARED_ENTRIES);
            for (int end = row + count; row != end; row++) {
                rowIndex[row] = rowIndex[earlier++];
                lastRowOfClass[rowIndex[row]] = row;
            }
            if (count > 0) {
                continue;
            }
            int index = classes.classifyItem(row, entries.hashEntries(rowStart[row], rowStart[row + 1]));
            boolean isNew = classes.getRepresentative(index) == row;
            remainingEntryCount -= isNew ? rowStart[row + 1] - rowStart[row] : 0;
            if (remainingEntryCount < 0) {
                return null;
            }
            lastRowOfClass = index < lastRowOfClass.length ? lastRowOfClass : Arrays.copyOf(lastRowOfClass, 2 * index);
            earlier = isNew ? -1 : lastRowOfClass[index] + 1;
            lastRowOfClass[index] = row;
            rowIndex[row++] = index;
        }
        return new DistinctRows(
                IntStream.range(0, classes.getClassCount())
                        .map(classes::getRepresentative)
                        .toArray(),
                rowIndex);
    }

    private record Matrix(int[] rowStart, double[] termination, Entries entries) {
        /** How many successive rows equal those from an earlier row on. Compares at least the whole first row. */
        int countEqualRows(int row, int earlier, int maxEntries) {
            int rowCount = rowStart.length - 1, from = rowStart[row], shift = from - rowStart[earlier];
            int length = Math.clamp(maxEntries, rowStart[row + 1] - from, rowStart[rowCount] - from);
            int end = from + entries.countEqualEntries(from, from - shift, length), count = 0;
            while (row + count < rowCount
                    && rowStart[row + count + 1] <= end
                    && rowStart[row + count + 1] - shift == rowStart[earlier + count + 1]
                    && (termination.length == 0 || termination[row + count] == termination[earlier + count])) {
                count++;
            }
            return count;
        }
    }
}
