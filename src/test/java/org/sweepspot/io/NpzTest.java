package org.sweepspot.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sweepspot.io.Fixtures.assertRejected;
import static org.sweepspot.io.Fixtures.assertSameModel;
import static org.sweepspot.io.Fixtures.getResource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sweepspot.model.Mdp;
import org.sweepspot.model.MdpBuilder;
import org.sweepspot.model.ModelException;

class NpzTest {
    @TempDir
    Path directory;

    private static Mdp createExpectedModel(int states, int actions) {
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < states; s++) {
            for (int a = 0; a < actions; a++) {
                builder.add(s, a, (s + a + 1) % states, 0.75, 2 * s - 3 * a).add(s, a, a, 0.25, 2 * s - 3 * a);
            }
        }
        return builder.build();
    }

    static List<String> listArchives() throws IOException {
        try (Stream<Path> files = Files.list(getResource("npz"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("\\dx\\d-.*"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listArchives")
    void readsEveryLayoutTypeAndOrderIdentically(String name) throws IOException {
        assertSameModel(
                createExpectedModel(name.charAt(0) - '0', name.charAt(2) - '0'),
                ModelFiles.read(getResource("npz/" + name)));
    }

    @Test
    void dropsActionWithNegativeInfiniteReward() throws IOException {
        Mdp mdp = ModelFiles.read(getResource("npz/unavailable.npz"));
        assertArrayEquals(new int[] {1, 2}, mdp.actions(1));
        assertEquals(-1, mdp.reward(1, 1));
        assertEquals(0.75, mdp.probability(1, 1, 3));
        assertEquals(0.5, mdp.discount().orElseThrow());
    }

    @Test
    void readsBooleansUnsignedBytesAndARewardForEachState() throws IOException {
        Mdp mdp = ModelFiles.read(getResource("npz/state-rewards.npz"));
        assertEquals(200, mdp.reward(1, 0));
        assertTrue(mdp.discount().isEmpty());
    }

    @Test
    void dropsActionWithInfiniteCost() throws IOException {
        Path file = writeArchive(Map.of(
                "Q", encodeArray(new long[] {1, 2, 1}, 0, 1),
                "R", encodeArray(new long[] {1, 2}, Double.POSITIVE_INFINITY, 3)));
        ReadOptions costs = ReadOptions.defaults().minimize();
        assertArrayEquals(new int[] {1}, ModelFiles.read(file, costs).actions(0));
        assertRejected(file, "array R", "--minimize");
        Path rewards = getResource("npz/unavailable.npz");
        assertRejected(rewards, () -> ModelFiles.read(rewards, costs), "the cost is -Infinity");
    }

    @Test
    void dropsRowsOfTerminalState() throws IOException {
        Mdp mdp = ModelFiles.read(
                getResource("npz/4x3-sparse-pairs.npz"), ReadOptions.defaults().terminals("2"));
        assertTrue(mdp.isTerminal(2));
        assertEquals(3, mdp.reward(3, 1));
    }

    @Test
    void rejectsNonRealTypes() throws IOException {
        assertRejected(getResource("npz/object.npz"), "array Q", "object array");
        assertRejected(getResource("npz/complex.npz"), "array R", "<c16");
    }

    private static byte[] encodeArray(long[] shape, double... values) throws IOException {
        ByteBuffer data = ByteBuffer.allocate(8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        data.asDoubleBuffer().put(values);
        return encodeBytes("<f8", shape, data.array());
    }

    private static byte[] encodeBytes(String type, long[] shape, byte[] data) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String extents = Arrays.stream(shape).mapToObj(extent -> extent + ",").collect(Collectors.joining());
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + extents + ")}\n";
        out.write(("\u0093NUMPY\1\0" + (char) header.length() + "\0" + header).getBytes(ISO_8859_1));
        out.write(data);
        return out.toByteArray();
    }

    private static byte[] encodeVector(double... values) throws IOException {
        return encodeArray(new long[] {values.length}, values);
    }

    private Path writeArchive(Map<String, byte[]> arrays) throws IOException {
        Path file = directory.resolve("model.npz");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (var array : arrays.entrySet()) {
                zip.putNextEntry(new ZipEntry(array.getKey() + ".npy"));
                zip.write(array.getValue());
            }
        }
        return file;
    }

    /** Two states that swap, with one array replaced. */
    private Path writeSwapModelWith(String name, byte[] array) throws IOException {
        Map<String, byte[]> arrays = new HashMap<>(Map.of(
                "s_indices", encodeVector(0, 1),
                "a_indices", encodeVector(0, 0),
                "R", encodeVector(1, 2),
                "data", encodeVector(1, 1),
                "indices", encodeVector(1, 0),
                "indptr", encodeVector(0, 1, 2)));
        arrays.put(name, array);
        return writeArchive(arrays);
    }

    @Test
    void keepsOnePairOfStateWithNoAvailableAction() throws IOException {
        assertSameModel(
                Mdp.builder()
                        .add(0, 0, 1, 1, 1)
                        .add(1, 0, 0, 1, Double.NEGATIVE_INFINITY)
                        .build(),
                ModelFiles.read(writeSwapModelWith("R", encodeVector(1, Double.NEGATIVE_INFINITY))));
    }

    @Test
    void pairsShareRowsByRowIndices() throws IOException {
        Path file = writeArchive(Map.of(
                "s_indices", encodeVector(1, 0, 0),
                "a_indices", encodeVector(0, 0, 1),
                "R", encodeVector(1, 2, 3),
                "row_indices", encodeVector(1, 0, 1),
                "data", encodeVector(1, 1),
                "indices", encodeVector(1, 0),
                "indptr", encodeVector(0, 1, 2)));
        assertSameModel(
                Mdp.builder()
                        .add(1, 0, 0, 1, 1)
                        .add(0, 0, 1, 1, 2)
                        .add(0, 1, 0, 1, 3)
                        .build(),
                ModelFiles.read(file));
    }

    @ParameterizedTest
    @CsvSource({"4, -1", "4, 2147483647", "8, -1", "8, 4294967296", "8, -4294967296"})
    void rejectsSignedIndexOutOfRange(int itemSize, long index) throws IOException {
        ByteBuffer data = ByteBuffer.allocate(2 * itemSize);
        if (itemSize == Integer.BYTES) {
            data.putInt(1).putInt((int) index);
        } else {
            data.putLong(1).putLong(index);
        }
        assertRejected(
                writeSwapModelWith("indices", encodeBytes(">i" + itemSize, new long[] {2}, data.array())),
                "array indices",
                "element 1 is " + index + ",");
    }

    @Test
    void reportsInvalidArrayOrPair() throws IOException {
        assertRejected(writeSwapModelWith("R", encodeVector(1, 2, 3)), "array R", "(3,)", "(2,)");
        assertRejected(writeSwapModelWith("R", encodeVector(1, Double.NaN)), "state 1, action 0", "NaN");
        assertRejected(writeSwapModelWith("row_indices", encodeVector(0, 2)), "array row_indices", "element 1 is 2");
        assertRejected(writeSwapModelWith("data", encodeVector(1, -1)), "state 1, action 0", "-1.0");
        assertRejected(writeSwapModelWith("indices", encodeVector(1, 0.5)), "array indices", "element 1 is 0.5");
        assertRejected(writeSwapModelWith("indptr", encodeVector(0, 2, 1)), "array indptr", "element 2");
        assertRejected(writeSwapModelWith("s_indices", encodeVector(1, 1)), "state 0 has no actions");
        assertRejected(writeSwapModelWith("s_indices", encodeVector(0, 0)), "given twice");
        assertRejected(writeSwapModelWith("shape", encodeVector(2, 1)), "array indices", "element 0 is 1");
        assertRejected(writeSwapModelWith("shape", encodeVector(2, 2e9)), "only 2 pairs");
        assertRejected(writeSwapModelWith("beta", encodeVector(1.5)), "discount");
        assertRejected(writeArchive(Map.of("arr_0", encodeVector(1))), "arr_0");
        assertRejected(
                writeArchive(Map.of("P", encodeArray(new long[] {2, 1, 2}, 1, 0, 0, 1))), "array P", "name it Q");
    }

    @Test
    void rejectsShapeLargerThanData() throws IOException {
        for (long[] shape : new long[][] {{2_000_000_000}, {1L << 61}, {1L << 32, 1L << 32}}) {
            assertRejected(writeSwapModelWith("data", encodeArray(shape, 1, 1)), "array data", "claims", "16 bytes");
        }
    }

    @Test
    void rejectsCorruptArchiveOrReadsItUnchanged() throws IOException {
        Random random = new Random(1);
        Path file = directory.resolve("damaged.npz");
        int rejectedCount = 0;
        for (String name : List.of("4x3-sparse-pairs", "4x3-compressed", "4x3-zip64")) {
            byte[] originalBytes = Files.readAllBytes(getResource("npz/" + name + ".npz"));
            for (int trial = 0; trial < 300; trial++) {
                byte[] bytes = originalBytes.clone();
                bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
                try {
                    assertSameModel(createExpectedModel(4, 3), ModelFiles.read(Files.write(file, bytes)));
                } catch (ModelException e) {
                    rejectedCount++;
                }
            }
            assertRejected(Files.write(file, Arrays.copyOf(originalBytes, originalBytes.length / 2)), "truncated");
        }
        assertTrue(rejectedCount > 450, "most bytes matter, but only " + rejectedCount + " changes were noticed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bsr", "dia"})
    void rejectsOtherSparseFormatsByName(String format) throws IOException {
        assertRejected(getResource("npz/" + format + ".npz"), '"' + format + '"', "tocsr");
    }

    @Test
    void readsSquareCscMatrixWithoutTransposing() throws IOException {
        assertSameModel(createExpectedModel(4, 1), ModelFiles.read(getResource("npz/square-csc.npz")));
    }

    @Test
    void dropsActionWithInfiniteTransitionRewardsAndNoTransitions() throws IOException {
        double infinity = Double.NEGATIVE_INFINITY;
        long[] shape = {2, 1, 1};
        Mdp mdp = ModelFiles.read(
                writeArchive(Map.of("P", encodeArray(shape, 0, 1), "R", encodeArray(shape, infinity, 3))));
        assertArrayEquals(new int[] {1}, mdp.actions(0));
        assertRejected(
                writeArchive(Map.of("P", encodeArray(shape, 0, 1), "R", encodeArray(shape, 0, 3))), "action 0", "-inf");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "float32 | 0.1 | 1.0",
                "integral | 5 | 10",
                "int64 | -1 | 9007199254740993",
                "bytes | low | high",
                "tuples | (0, 1) | (2, 3)"
            })
    void readsLabelsOfAnyType(String type, String first, String second) throws IOException {
        Mdp mdp = ModelFiles.read(
                getResource("npz/labels-" + type + ".npz"),
                ReadOptions.defaults().start(second));
        assertEquals(
                List.of(first, second),
                List.of(mdp.stateLabels().get(0), mdp.stateLabels().get(1)));
        assertEquals(1, mdp.start());
    }
}
