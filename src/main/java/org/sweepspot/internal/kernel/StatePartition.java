package org.sweepspot.internal.kernel;

/** A range of states that one thread sweeps, with its residual and scratch space. */
public final class StatePartition extends Residual {
    /** Partitions start at multiples of the widest vector, so that partitioning never changes the rounding. */
    public static final int ALIGNMENT = 8;

    public final int from;
    public final int to;
    private double[] doubleBuffer = {};
    private int[] intBuffer = {};

    /** Receives an unused result, so that the JIT keeps the loads behind it. */
    double sink;

    StatePartition(int from, int to) {
        this.from = from;
        this.to = to;
    }

    /** A partition of another range, with a copy of this residual and the same buffers. */
    StatePartition withRange(int newFrom, int newTo) {
        StatePartition partition = new StatePartition(newFrom, newTo);
        partition.doubleBuffer = doubleBuffer;
        partition.intBuffer = intBuffer;
        partition.reset();
        partition.merge(this);
        return partition;
    }

    /** The content is kept unless the buffer must grow. */
    public int[] getIntBuffer(int minLength) {
        if (intBuffer.length < minLength) {
            intBuffer = new int[minLength];
        }
        return intBuffer;
    }

    public double[] getDoubleBuffer(int minLength) {
        if (doubleBuffer.length < minLength) {
            doubleBuffer = new double[minLength];
        }
        return doubleBuffer;
    }
}
