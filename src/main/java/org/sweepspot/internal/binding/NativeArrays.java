package org.sweepspot.internal.binding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Copies between Java arrays and contiguous NumPy arrays, which the caller keeps alive and gives by address. */
@SuppressWarnings("restricted")
public final class NativeArrays {
    private NativeArrays() {}

    static MemorySegment mapMemory(long address, long length, ValueLayout layout) {
        return MemorySegment.ofAddress(address).reinterpret(length * layout.byteSize());
    }

    public static double[] readDoubles(long address, int length) {
        return mapMemory(address, length, ValueLayout.JAVA_DOUBLE).toArray(ValueLayout.JAVA_DOUBLE);
    }

    /** Reads int64 elements if {@code isWide}, and else int32. Null unless all are from 0 to {@code max}. */
    public static int @Nullable [] readIndices(long address, int length, boolean isWide, int max) {
        MemorySegment source = mapMemory(address, length, isWide ? ValueLayout.JAVA_LONG : ValueLayout.JAVA_INT);
        int[] values = new int[length];
        // The sign bits record any element out of range, with no branch in the loop.
        long signs = 0;
        for (int i = 0; i < length; i++) {
            long value =
                    isWide ? source.getAtIndex(ValueLayout.JAVA_LONG, i) : source.getAtIndex(ValueLayout.JAVA_INT, i);
            signs |= value | (max - value);
            values[i] = (int) value;
        }
        return signs < 0 ? null : values;
    }

    public static void writeDoubles(double[] values, long address) {
        MemorySegment.copy(
                values,
                0,
                mapMemory(address, values.length, ValueLayout.JAVA_DOUBLE),
                ValueLayout.JAVA_DOUBLE,
                0,
                values.length);
    }

    /** Writes int64 elements. */
    public static void writeLongs(int[] values, long address) {
        MemorySegment target = mapMemory(address, values.length, ValueLayout.JAVA_LONG);
        for (int i = 0; i < values.length; i++) {
            target.setAtIndex(ValueLayout.JAVA_LONG, i, values[i]);
        }
    }
}
