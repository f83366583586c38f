package org.sweepspot.internal.format.npz;

import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.sweepspot.internal.storage.SizeLimits;
import org.sweepspot.model.ModelException;

/** One array of an .npz archive. Its elements are read in blocks, in the order stored, each time they are asked for. */
final class NpyArray {
    /** Consumes a block of elements, the first of which has the index {@code start}. */
    @FunctionalInterface
    interface BlockConsumer<T> {
        void accept(T elements, int count, long start);
    }

    private static final int BLOCK_BYTES = 1 << 16;
    private static final int MAX_DEFLATE_RATIO = 1032;

    private final ZipFile zip;
    private final ZipEntry entry;
    private final String name;
    private final NpyHeader header;

    /** Reads the header, and rejects one that claims more or less than the archive holds. */
    NpyArray(ZipFile zip, ZipEntry entry, String name, long fileSize) throws IOException {
        this.zip = zip;
        this.entry = entry;
        this.name = name;
        try (InputStream in = zip.getInputStream(entry)) {
            header = NpyHeader.read(in);
        } catch (ModelException e) {
            throw new ModelException("array " + name + ": " + e.getMessage(), e);
        }
        long ratio = entry.getMethod() == ZipEntry.STORED ? 1 : MAX_DEFLATE_RATIO;
        long storedBytes =
                Math.min(entry.getSize(), Math.min(entry.getCompressedSize(), fileSize) * ratio) - header.length();
        if (header.getElementCount() * header.itemSize() != (double) storedBytes) {
            throw createError("its header claims the shape " + NpyHeader.formatShape(header.shape()) + " at "
                    + header.itemSize() + " bytes an element, but the file holds " + storedBytes + " bytes of it");
        }
    }

    long[] getShape() {
        return header.shape().clone();
    }

    int getDimensionCount() {
        return header.shape().length;
    }

    boolean isFortranOrder() {
        return header.fortran();
    }

    long getElementCount() {
        return (long) header.getElementCount();
    }

    boolean hasShape(long... shape) {
        return Arrays.equals(header.shape(), shape);
    }

    /** Whether this is a vector of that length, perhaps stored as one row or one column. */
    boolean isVector(long length) {
        return hasShape(length) || hasShape(length, 1) || hasShape(1, length);
    }

    ModelException createShapeError(String expected) {
        return createError("its shape is " + NpyHeader.formatShape(header.shape()) + ", not " + expected);
    }

    ModelException createError(String cause) {
        return new ModelException("array " + name + ": " + cause);
    }

    double[] readDoubles() throws IOException {
        double[] elements = new double[requireLength(Double.BYTES)];
        readBytes((bytes, count, start) -> decodeNumbers(bytes, elements, (int) start, count));
        return elements;
    }

    /** The elements, which must be integers from 0 up to {@code limit}. */
    int[] readIndices(long limit) throws IOException {
        int[] elements = new int[requireLength(Integer.BYTES)];
        long end = Math.min(limit, SizeLimits.MAX_LENGTH);
        long[] longs = new long[getBlockLength()];
        double[] values = new double[longs.length];
        readBytes((bytes, count, start) -> {
            if (!copySignedIndices(bytes, longs, elements, (int) start, count, end)) {
                decodeNumbers(bytes, values, 0, count);
                convertIndices(values, elements, (int) start, count, end);
            }
        });
        return elements;
    }

    /** Bulk copies of the usual types. Returns false for another type, or if an element is not below {@code end}. */
    private boolean copySignedIndices(ByteBuffer bytes, long[] longs, int[] elements, int start, int count, long end) {
        long signs = 0;
        if (header.kind() == 'i' && header.itemSize() == Integer.BYTES) {
            bytes.asIntBuffer().get(elements, start, count);
            for (int i = start; i < start + count; i++) {
                signs |= elements[i] | (end - 1 - elements[i]);
            }
        } else if (header.kind() == 'i' && header.itemSize() == Long.BYTES) {
            bytes.asLongBuffer().get(longs, 0, count);
            for (int i = 0; i < count; i++) {
                signs |= longs[i] | (end - 1 - longs[i]);
                elements[start + i] = (int) longs[i];
            }
        } else {
            return false;
        }
        return signs >= 0;
    }

    private void convertIndices(double[] values, int[] elements, int start, int count, long end) {
        for (int i = 0; i < count; i++) {
            int index = (int) values[i];
            if (index != values[i] || index < 0 || index >= end) {
                String value = values[i] == (double) (long) values[i] ? "" + (long) values[i] : "" + values[i];
                throw createError(
                        "element " + (start + i) + " is " + value + ", not an integer from 0 to " + (end - 1));
            }
            elements[start + i] = index;
        }
    }

    /** The elements as text. Floats lose their decimals if all are integral, and otherwise take their shortest form. */
    List<String> readStrings() throws IOException {
        List<String> strings = new ArrayList<>(requireLength(64));
        int size = header.itemSize();
        if (header.kind() == 'U' || header.kind() == 'S') {
            Charset charset =
                    header.kind() == 'S' ? UTF_8 : header.order().equals(ByteOrder.BIG_ENDIAN) ? UTF_32BE : UTF_32LE;
            readBytes((bytes, count, _) -> IntStream.range(0, count)
                    .forEach(i -> strings.add(charset.decode(bytes.slice(i * size, size))
                            .toString()
                            .trim())));
        } else if (header.kind() == 'i' && size == 8) {
            // A double holds only 53 bits.
            readBytes((bytes, count, _) ->
                    IntStream.range(0, count).forEach(i -> strings.add(Long.toString(bytes.getLong(8 * i)))));
        } else {
            double[] values = readDoubles();
            int minScale = Arrays.stream(values).allMatch(value -> value == Math.rint(value)) ? 0 : 1;
            for (double value : values) {
                String text = header.kind() == 'f' && size < 8 ? Float.toString((float) value) : Double.toString(value);
                if (Double.isFinite(value)) {
                    BigDecimal decimal = new BigDecimal(text).stripTrailingZeros();
                    text = decimal.setScale(Math.max(minScale, decimal.scale())).toPlainString();
                }
                strings.add(text);
            }
        }
        return strings;
    }

    /** Streams the elements without storing them. */
    void forEachBlock(BlockConsumer<double[]> block) throws IOException {
        double[] values = new double[getBlockLength()];
        readBytes((bytes, count, start) -> {
            decodeNumbers(bytes, values, 0, count);
            block.accept(values, count, start);
        });
    }

    private int requireLength(int bytesPerElement) {
        SizeLimits.requireHeap(header.getElementCount() * bytesPerElement, "array " + name);
        if (getElementCount() > SizeLimits.MAX_LENGTH) {
            throw createError("it has more than " + SizeLimits.MAX_LENGTH + " elements");
        }
        return (int) getElementCount();
    }

    private int getBlockLength() {
        return (int) Math.min(BLOCK_BYTES / header.itemSize(), getElementCount());
    }

    private void readBytes(BlockConsumer<ByteBuffer> block) throws IOException {
        byte[] bytes = new byte[getBlockLength() * header.itemSize()];
        // ZipFile does not verify checksums itself.
        CRC32 checksum = new CRC32();
        try (InputStream in = zip.getInputStream(entry)) {
            checksum.update(in.readNBytes(header.length()));
            for (long start = 0; start < getElementCount(); start += getBlockLength()) {
                int count = (int) Math.min(getBlockLength(), getElementCount() - start);
                int size = count * header.itemSize();
                if (in.readNBytes(bytes, 0, size) < size) {
                    throw createError("its data is truncated");
                }
                checksum.update(bytes, 0, size);
                block.accept(ByteBuffer.wrap(bytes).order(header.order()), count, start);
            }
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw createError("its checksum does not match, so the file is corrupt");
        }
    }

    private void decodeNumbers(ByteBuffer bytes, double[] destination, int offset, int count) {
        char kind = header.kind();
        int size = header.itemSize();
        if (kind == 'U' || kind == 'S') {
            throw createError("it holds text, not numbers");
        } else if (kind == 'f' && size == 8) {
            bytes.asDoubleBuffer().get(destination, offset, count);
        } else if (kind == 'f') {
            for (int i = 0; i < count; i++) {
                destination[offset + i] =
                        size == 4 ? bytes.getFloat(4 * i) : Float.float16ToFloat(bytes.getShort(2 * i));
            }
        } else {
            double modulus = kind == 'u' ? Math.scalb(1.0, 8 * size) : 0;
            for (int i = 0; i < count; i++) {
                double signed = (double)
                        switch (size) {
                            case 8 -> bytes.getLong(8 * i);
                            case 4 -> bytes.getInt(4 * i);
                            case 2 -> bytes.getShort(2 * i);
                            default -> bytes.get(i);
                        };
                destination[offset + i] = signed < 0 ? signed + modulus : signed;
            }
        }
    }
}
