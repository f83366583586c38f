package org.sweepspot.internal.kernel;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.linalg.ParallelExecutor;
import org.sweepspot.internal.storage.Model;

/**
 * The Bellman operator T of a model and a discount. A sweep reads {@code values}, writes {@code next}, and gives the
 * same bits on any number of threads. The caller owns the values and the policy, which has a pair for each state.
 */
public final class BellmanOperator implements AutoCloseable {

    private final Model model;
    private final ScalarKernel scalar;
    private final SweepKernel kernel;
    private final StatePartition[] partitions;
    private final ParallelExecutor executor;
    private final int threadCount;
    private final IntConsumer partitionTask = this::sweepPartition;
    private final Residual residual = new Residual();
    private final SweepKernel.Sweep sweep = new SweepKernel.Sweep();
    private final PolicyOperator policyOperator =
            (values, next) -> runSweep(SweepKernel.Operation.POLICY, values, next, 0);
    private @Nullable TemporalTiling tiling;

    public BellmanOperator(Model model, double discount, SweepKernel kernel, int threadCount) {
        this.model = model;
        scalar = kernel instanceof ScalarKernel scalarKernel ? scalarKernel : new ScalarKernel(model, discount);
        this.kernel = kernel;
        this.threadCount = threadCount;
        executor = new ParallelExecutor(threadCount);
        partitions = partitionStates(model, executor.getTaskCount());
    }

    /** Ranges of states with about equally many pairs. */
    private static StatePartition[] partitionStates(Model model, int count) {
        StatePartition[] partitions = new StatePartition[count];
        for (int i = 0, from = 0; i < count; from = partitions[i++].to) {
            int to = i == count - 1 ? model.getStateCount() : from;
            while (to < model.getStateCount() && model.getFirstPair(to) < (i + 1L) * model.getPairCount() / count) {
                to = Math.min(model.getStateCount(), to + StatePartition.ALIGNMENT);
            }
            partitions[i] = new StatePartition(from, to);
        }
        return partitions;
    }

    public int getThreadCount() {
        return threadCount;
    }

    /** The threads of this operator, which other work may use between sweeps. */
    public ParallelExecutor getExecutor() {
        return executor;
    }

    public SweepKernel getKernel() {
        return kernel;
    }

    /** The largest rounding error of one backup, where no value exceeds {@code magnitude}. */
    public double getRoundingError(double magnitude) {
        return kernel.getRoundingCount() * Math.ulp(0.5) * magnitude + SweepKernel.FLUSH;
    }

    public Residual applyMax(double[] values, double[] next) {
        return runSweep(SweepKernel.Operation.MAX, values, next, 0);
    }

    /**
     * As {@link #applyMax}, but in a series of these sweeps between the same two arrays, a kernel may skip tiles around
     * which the previous sweep changed no value by {@code threshold}. The residual omits them, so it proves nothing.
     */
    public Residual applyMaxToActiveTiles(double[] values, double[] next, double threshold) {
        return runSweep(SweepKernel.Operation.MAX_ON_ACTIVE_TILES, values, next, threshold);
    }

    /** Successive {@link #applyMax} on a stencil model, as {@link TemporalTiling#applyMax}. */
    public Residual applyMaxRepeatedly(double[] values, double[] next, int sweepCount) {
        residual.reset();
        getTiling().applyMax(values, next, sweepCount, residual);
        return includeTermination();
    }

    /** The most sweeps that {@link #applyMaxRepeatedly} runs efficiently. */
    public int getMaxRepetitionCount() {
        return getTiling().getMaxSweepCount();
    }

    private TemporalTiling getTiling() {
        if (tiling == null) {
            tiling = new TemporalTiling(kernel, model.getTransitions().rows(), model.getStateCount(), executor);
        }
        return tiling;
    }

    /**
     * Makes {@code policy} greedy: a state changes its action only for a gain above {@code tieTolerance}, to the lowest
     * action within that of the best. The residual is that of the best actions, but {@code next} follows the policy: a
     * mix of the two can oscillate forever on a periodic chain.
     */
    public Residual applyGreedy(double[] values, double[] next, int[] policy, double tieTolerance) {
        restrictTo(policy);
        return runSweep(SweepKernel.Operation.GREEDY, values, next, tieTolerance);
    }

    /** A Gauss-Seidel sweep, in which each state reads the new values of those before it. */
    public Residual applyMaxInPlace(double[] values) {
        residual.reset();
        scalar.applyMax(values, values, 0, values.length, residual);
        return residual;
    }

    /** The operator of a policy. It is valid until the policy changes, or this operator is given another. */
    public PolicyOperator restrictTo(int[] policy) {
        sweep.policy = policy;
        kernel.loadPolicy(policy);
        return policyOperator;
    }

    /** The chain of a policy. It is valid until this operator is given another policy. */
    public MarkovChain getChain(int[] policy) {
        PolicyRows rows = scalar.getPolicyRows();
        executor.runRanges(policy.length, (from, to) -> rows.loadPolicy(policy, from, to));
        return rows.chain;
    }

    private Residual runSweep(SweepKernel.Operation operation, double[] values, double[] next, double tolerance) {
        sweep.operation = operation;
        sweep.values = values;
        sweep.next = next;
        sweep.tolerance = tolerance;
        kernel.prepareSweep(sweep, executor);
        executor.runTasks(partitionTask);
        residual.reset();
        for (StatePartition partition : partitions) {
            residual.merge(partition);
        }
        return includeTermination();
    }

    private Residual includeTermination() {
        if (model.canTerminate() || residual.getMin() > residual.getMax()) {
            // The bounds assume rows that sum to 1, so termination counts as a state whose value never changes.
            residual.includeChange(0);
        }
        return residual;
    }

    private void sweepPartition(int index) {
        partitions[index].reset();
        kernel.sweepPartition(sweep, partitions[index]);
    }

    @Override
    public void close() {
        executor.close();
    }
}
