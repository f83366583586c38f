package org.sweepspot.internal.kernel;

import java.util.Arrays;
import org.sweepspot.internal.linalg.ParallelExecutor;
import org.sweepspot.internal.storage.RowTable;

/**
 * Successive sweeps of a stencil in one pass over memory, with the same results. Each sweep follows the previous one at
 * the distance of the longest transition, while that data is in the cache. A task stays that much further from the ends
 * of its states in each sweep, and a second step fills the triangles between the tasks.
 */
final class TemporalTiling {
    private static final int MIN_STEP = 2048;

    /** The states of a task are at least this multiple of the bandwidth times the sweeps. */
    private static final int MIN_TASK_LENGTH_RATIO = 4;

    private static final int MIN_TASK_COUNT = 16;

    private final SweepKernel kernel;
    private final ParallelExecutor executor;
    private final int stateCount;

    /** An aligned upper bound on the offset of any transition, those of irregular states included. */
    private final int bandwidth;

    /** The successors of {@code patterns} are offsets. */
    TemporalTiling(SweepKernel kernel, RowTable patterns, int stateCount, ParallelExecutor executor) {
        this.kernel = kernel;
        this.executor = executor;
        this.stateCount = stateCount;
        int maxOffset = Arrays.stream(patterns.successor(), 0, patterns.getEntryCount())
                .map(Math::abs)
                .max()
                .orElse(0);
        bandwidth = alignDown(maxOffset) + StatePartition.ALIGNMENT;
    }

    private static int alignDown(long state) {
        return (int) state / StatePartition.ALIGNMENT * StatePartition.ALIGNMENT;
    }

    /** The most sweeps that leave enough tasks for the threads of any machine. */
    int getMaxSweepCount() {
        return stateCount / bandwidth / MIN_TASK_LENGTH_RATIO / MIN_TASK_COUNT;
    }

    /** Alternates between the two arrays, starting from {@code values}. The residual covers all the sweeps. */
    void applyMax(double[] values, double[] next, int sweepCount, Residual residual) {
        SweepKernel.Sweep[] sweeps = new SweepKernel.Sweep[sweepCount];
        for (int i = 0; i < sweepCount; i++) {
            sweeps[i] = new SweepKernel.Sweep();
            sweeps[i].values = i % 2 == 0 ? values : next;
            sweeps[i].next = i % 2 == 0 ? next : values;
        }
        kernel.prepareSweep(sweeps[0], executor);
        int taskCount =
                Math.clamp(stateCount / bandwidth / MIN_TASK_LENGTH_RATIO / sweepCount, 1, executor.getTaskCount());
        StatePartition[] tasks = new StatePartition[taskCount];
        int[] bounds = new int[taskCount + 1];
        Arrays.setAll(bounds, i -> i == taskCount ? stateCount : alignDown((long) stateCount * i / taskCount));
        executor.runRanges(taskCount, (from, to) -> {
            for (int i = from; i < to; i++) {
                tasks[i] = sweepTrapezoid(sweeps, bounds[i], bounds[i + 1]);
            }
        });
        executor.runRanges(taskCount - 1, (from, to) -> {
            for (int i = from + 1; i <= to; i++) {
                for (int level = 1; level < sweepCount; level++) {
                    tasks[i] = sweepRange(
                            sweeps[level], bounds[i] - level * bandwidth, bounds[i] + level * bandwidth, tasks[i]);
                }
            }
        });
        Arrays.stream(tasks).forEach(residual::merge);
    }

    private StatePartition sweepTrapezoid(SweepKernel.Sweep[] sweeps, int from, int to) {
        StatePartition task = new StatePartition(from, to);
        task.reset();
        long step = Math.max(bandwidth, MIN_STEP);
        for (long wavefront = from; wavefront < to + (long) sweeps.length * bandwidth; wavefront += step) {
            for (int level = 0; level < sweeps.length; level++) {
                long lag = (long) level * bandwidth;
                task = sweepRange(
                        sweeps[level],
                        Math.max(wavefront - lag, from == 0 ? 0 : from + lag),
                        Math.min(wavefront + step - lag, to == stateCount ? to : to - lag),
                        task);
            }
        }
        return task;
    }

    /** Returns the partition that replaces {@code task}. Its residual also covers this range. */
    private StatePartition sweepRange(SweepKernel.Sweep sweep, long from, long to, StatePartition task) {
        if (from >= to) {
            return task;
        }
        StatePartition range = task.withRange((int) from, (int) to);
        kernel.sweepPartition(sweep, range);
        return range;
    }
}
