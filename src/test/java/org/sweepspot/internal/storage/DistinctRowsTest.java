package org.sweepspot.internal.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sweepspot.internal.binding.NativeRows;

class DistinctRowsTest {
    private record Row(List<Integer> successors, List<Double> probabilities, double termination) {}

    /** Two values of each field make rows that differ only in their length, in one entry, or in their termination. */
    private static List<Row> createRows(SplittableRandom random, int maxLength) {
        List<Row> rows = new ArrayList<>();
        while (rows.size() < 300) {
            if (!rows.isEmpty() && random.nextInt(4) == 0) {
                for (int i = random.nextInt(rows.size()), end = i + random.nextInt(40); i < end; i++) {
                    rows.add(rows.get(i));
                }
            }
            int length = random.nextInt(maxLength + 1);
            rows.add(new Row(
                    random.ints(length, 0, 2).boxed().toList(),
                    random.ints(length, 1, 3).asDoubleStream().boxed().toList(),
                    random.nextInt(2)));
        }
        return rows;
    }

    private static RowTable createTable(List<Row> rows) {
        int[] rowStart = new int[rows.size() + 1];
        for (int i = 0; i < rows.size(); i++) {
            rowStart[i + 1] = rowStart[i] + rows.get(i).successors.size();
        }
        return new RowTable(
                rowStart,
                rows.stream()
                        .flatMap(row -> row.successors.stream())
                        .mapToInt(Integer::intValue)
                        .toArray(),
                rows.stream()
                        .flatMap(row -> row.probabilities.stream())
                        .mapToDouble(Double::doubleValue)
                        .toArray(),
                rows.stream().mapToDouble(Row::termination).toArray(),
                0);
    }

    @Test
    void mapsEachRowToItsFirstOccurrence() {
        for (int seed = 0; seed < 60; seed++) {
            List<Row> rows = createRows(new SplittableRandom(seed), seed == 0 ? 1500 : 1 + seed % 5);
            RowTable table = createTable(rows);
            NativeRows segments = new NativeRows(
                    MemorySegment.ofArray(table.successor()), MemorySegment.ofArray(table.probability()));
            for (DistinctRows.Entries entries : List.of(table, segments)) {
                DistinctRows distinct = DistinctRows.find(table.rowStart(), table.termination(), entries, 1);
                assertNotNull(distinct);
                assertArrayEquals(
                        rows.stream().mapToInt(rows::indexOf).toArray(),
                        IntStream.of(distinct.rowIndex())
                                .map(i -> distinct.representatives()[i])
                                .toArray(),
                        "seed " + seed);
            }
        }
    }

    @Test
    void stopsWhenTheDistinctRowsExceedTheShare() {
        RowTable table = new RowTable(
                new int[] {0, 1, 2, 3, 4}, new int[] {0, 1, 0, 1}, new double[] {1, 1, 1, 1}, new double[0], 1);
        assertNotNull(DistinctRows.find(table.rowStart(), table.termination(), table, 0.5));
        assertNull(DistinctRows.find(table.rowStart(), table.termination(), table, 0.49));
    }
}
