package org.sweepspot.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sweepspot.model.Labels;
import org.sweepspot.model.ModelException;

/** Stores each distinct transition row once. Pairs share a row where they lead to the same post-decision state. */
public final class SharedRowModel implements TransitionModel {
    /** Sharing must leave at most this share of the entries. */
    private static final double MAX_DISTINCT_SHARE = 0.6;

    private final PairIndex pairs;
    private final RowTable rows;
    private final int[] rowIndex;
    private final BitSet contiguousStates = new BitSet();
    private final long entryCount;
    private final CsrCache csr = new CsrCache();

    SharedRowModel(PairIndex pairs, RowTable rows, int[] rowIndex) {
        this.pairs = pairs;
        this.rows = rows;
        this.rowIndex = rowIndex;
        long count = 0;
        for (int s = 0; s < pairs.getStateCount(); s++) {
            count += indexState(s);
        }
        entryCount = count;
    }

    /** Records whether the rows of a state are contiguous, and returns their entry count. */
    private long indexState(int state) {
        int first = pairs.getFirstPair(state),
                end = pairs.getFirstPair(state + 1),
                shift = rowIndex[first] - first,
                mismatch = 0;
        for (int p = first; p < end; p++) {
            mismatch |= rowIndex[p] - p - shift;
        }
        if (mismatch == 0) {
            contiguousStates.set(state);
            return (long) rows.rowStart()[end + shift] - rows.rowStart()[first + shift];
        }
        long count = 0;
        for (int p = first; p < end; p++) {
            count += rows.getLength(rowIndex[p]);
        }
        return count;
    }

    /** A validated model in which pair i moves by row {@code rowIndex[i]} of a CSR matrix. Takes ownership of the arrays. */
    public static Model createModel(
            int[] state,
            int[] action,
            double[] reward,
            int[] rowIndex,
            int[] rowStart,
            int[] successor,
            double[] probability,
            int stateCount) {
        int rowCount = rowStart.length - 1;
        validateRowIndices(rowIndex, rowCount);
        SortedPairs sorted =
                SortedPairs.create(state, action, reward, rowIndex, stateCount).dropUnavailable(new BitSet());
        PairIndex pairs =
                sorted.withRows(rowStart, successor, probability).validatePairs(Labels.NUMBERS, Labels.NUMBERS);
        int[] sortedRowIndex = sorted.row();
        // Only rows in use need be valid. A pair with an infinite reward is its state's only one, and may have any.
        int someRow = IntStream.range(0, sortedRowIndex.length)
                .filter(p -> Double.isFinite(sorted.reward()[p]))
                .map(p -> sortedRowIndex[p])
                .findFirst()
                .orElse(0);
        for (int s = 0; s < stateCount; s++) {
            if (Double.isInfinite(sorted.reward()[pairs.getFirstPair(s)])) {
                sortedRowIndex[pairs.getFirstPair(s)] = someRow;
            }
        }
        int[] order = renumberRows(pairs, sortedRowIndex, rowCount);
        RowTable used = new RowTable(rowStart, successor, probability, new double[0], 0)
                .copyRows(order.length, i -> order[i], _ -> 0);
        RowTable rows = new RowNormalizer(used, stateCount).normalizeRows(i -> "row " + order[i]);
        return Model.create(new SharedRowModel(pairs, rows, sortedRowIndex), sorted.reward());
    }

    private static void validateRowIndices(int[] rowIndex, int rowCount) {
        for (int p = 0; p < rowIndex.length; p++) {
            if (rowIndex[p] < 0 || rowIndex[p] >= rowCount) {
                throw new ModelException(
                        "pair " + p + " has row index " + rowIndex[p] + ", but there are " + rowCount + " rows");
            }
        }
    }

    /** Null unless sharing saves enough. */
    static @Nullable SharedRowModel detect(CsrModel csr) {
        RowTable rows = csr.rows();
        DistinctRows distinct = hasFrequentDuplicates(rows)
                ? DistinctRows.find(rows.rowStart(), rows.termination(), rows, MAX_DISTINCT_SHARE)
                : null;
        if (distinct == null) {
            return null;
        }
        int[] representatives = distinct.representatives(),
                order = renumberRows(csr.pairs(), distinct.rowIndex(), representatives.length);
        return new SharedRowModel(
                csr.pairs(), rows.copyRows(order.length, i -> representatives[order[i]], _ -> 0), distinct.rowIndex());
    }

    /** A sample of 8√n of n rows has about 32 rows with a duplicate in it if every row occurs twice. */
    private static boolean hasFrequentDuplicates(RowTable rows) {
        int rowCount = rows.getRowCount(), sampleSize = (int) (8 * Math.sqrt(rowCount));
        int[] hashes = new SplittableRandom(0)
                .ints(sampleSize, 0, rowCount)
                .distinct()
                .map(row -> rows.hashRows(row, row + 1, 0))
                .sorted()
                .toArray();
        // Each repeated row counts once, so that a single common row does not pass for sharing, unless it is most of
        // them.
        int duplicateCount = 0, repeatedRowCount = 0;
        for (int i = 1; i < hashes.length; i++) {
            if (hashes[i] == hashes[i - 1]) {
                duplicateCount++;
                repeatedRowCount += i == 1 || hashes[i] != hashes[i - 2] ? 1 : 0;
            }
        }
        return repeatedRowCount >= 6 || duplicateCount > 0.55 * hashes.length;
    }

    /**
     * Renumbers the rows in use so that those of a state's successive pairs are consecutive where possible. Updates
     * {@code rowIndex}, and returns the old index of each new row.
     */
    private static int[] renumberRows(PairIndex pairs, int[] rowIndex, int rowCount) {
        int[] nextRow = new int[rowCount], newIndex = new int[rowCount];
        Arrays.fill(nextRow, -1);
        Arrays.fill(newIndex, -1);
        boolean[] isUsed = new boolean[rowCount], hasPrevious = new boolean[rowCount];
        for (int s = 0; s < pairs.getStateCount(); s++) {
            linkRows(rowIndex, pairs.getFirstPair(s), pairs.getFirstPair(s + 1), nextRow, isUsed, hasPrevious);
        }
        IntStream.Builder order = IntStream.builder();
        for (int head = 0, count = 0; head < rowCount; head++) {
            for (int row = isUsed[head] && !hasPrevious[head] ? head : -1; row >= 0; row = nextRow[row]) {
                newIndex[row] = count++;
                order.add(row);
            }
        }
        for (int p = 0; p < rowIndex.length; p++) {
            rowIndex[p] = newIndex[rowIndex[p]];
        }
        return order.build().toArray();
    }

    /** Links the row of each pair from {@code from} up to {@code to} to that of the next, unless either has a link. */
    private static void linkRows(
            int[] rowIndex, int from, int to, int[] nextRow, boolean[] isUsed, boolean[] hasPrevious) {
        isUsed[rowIndex[from]] = true;
        for (int p = from + 1; p < to; p++) {
            int previous = rowIndex[p - 1], row = rowIndex[p];
            isUsed[row] = true;
            if (nextRow[previous] < 0 && !hasPrevious[row] && row > previous) {
                nextRow[previous] = row;
                hasPrevious[row] = true;
            }
        }
    }

    /** The row of each pair. */
    public int[] getRowIndices() {
        return rowIndex;
    }

    /** Whether the pairs of a state have consecutive rows. */
    public boolean hasContiguousRows(int state) {
        return contiguousStates.get(state);
    }

    @Override
    public PairIndex pairs() {
        return pairs;
    }

    @Override
    public RowTable rows() {
        return rows;
    }

    @Override
    public int getRow(int state, int pair) {
        return rowIndex[pair];
    }

    @Override
    public long getEntryCount() {
        return entryCount;
    }

    @Override
    public String getName() {
        return "shared rows";
    }

    @Override
    public CsrModel toCsr() {
        return csr.getOrExpand(this);
    }
}
