package org.sweepspot.internal.plan;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.iteration.Extrapolation;
import org.sweepspot.internal.iteration.IterationState;
import org.sweepspot.internal.iteration.StoppingRule;
import org.sweepspot.internal.kernel.Residual;

/** Value iteration on a stencil kernel, in batches of sweeps that skip inactive tiles, or else share a pass over memory. */
final class TiledValueIteration {
    private static final Tuning.Grids TUNING = Tuning.DEFAULT.grids();

    private final long solveCostSweeps;
    private final int batchLength;

    /** The batches between two measurements of the contraction. */
    private final long windowLength;

    private @Nullable Extrapolation extrapolation;
    private long batchCount;
    private double residualAtWindowStart = Double.POSITIVE_INFINITY;

    TiledValueIteration(int stateCount, int bandwidth, boolean isMarkovChain) {
        int rowCount = stateCount / bandwidth, width = Math.min(bandwidth, rowCount);
        solveCostSweeps = (TUNING.solveCostSweeps() + (long) TUNING.solveCostSweepsPerWidth() * width)
                / (isMarkovChain ? TUNING.solveCount() : 1);
        batchLength = (int) Math.min(TUNING.maxBatchSweeps(), solveCostSweeps / 24);
        // The residual may hardly decrease until values have propagated across the grid. A chain is solved sooner.
        long crossingSweeps = 2L * (width + rowCount);
        windowLength = !isMarkovChain && crossingSweeps < solveCostSweeps ? 1 + crossingSweeps / batchLength : 1;
    }

    /** The progress over the last window, if one has just ended that is not the initial propagation. */
    Optional<SwitchPolicy.History> measureProgress(double residual, double target, double discount) {
        if (batchCount % windowLength != 0) {
            return Optional.empty();
        }
        double contraction =
                Math.min(discount, Math.pow(residual / residualAtWindowStart, 1.0 / (windowLength * batchLength)));
        residualAtWindowStart = residual;
        return windowLength > 1 && batchCount <= windowLength
                ? Optional.empty()
                : Optional.of(new SwitchPolicy.SweepHistory(residual, target, contraction, solveCostSweeps));
    }

    void runBatch(IterationState state, StoppingRule rule, double residual) {
        batchCount++;
        for (int i = 1, maxDepth = 1; i < batchLength; ) {
            if (state.counter.isLastImprovement()) {
                return;
            }
            int depth = Math.min(maxDepth, batchLength - i);
            Residual last;
            if (depth > 1 && state.counter.allowsImprovements(depth)) {
                last = state.improveValuesRepeatedly(depth);
                i += depth;
            } else {
                last = state.improveActiveTiles(TUNING.activationThreshold() * rule.getTarget(state));
                // The second sweep of a batch is the first that can skip tiles.
                maxDepth = i++ == 2 ? selectTemporalDepth(state, last) : 1;
            }
            residual = rule.measureResidual(last);
            if (residual < rule.getTarget(state)) {
                return;
            }
        }
        // Without a discount, an overshoot can take exponentially many sweeps to decay.
        if (state.discount < 1 && state.model.getStateCount() <= TUNING.maxExtrapolatedStates()) {
            extrapolation = extrapolation == null ? new Extrapolation(state.model.getStateCount()) : extrapolation;
            extrapolation.recordBatch(state, residual);
        }
    }

    /** The sweeps that should share a pass over memory, after a sweep of the active tiles. */
    private static int selectTemporalDepth(IterationState state, Residual last) {
        boolean isMemoryBound = state.model.getStateCount() >= TUNING.minTemporalStates()
                && last.getSkippedPairCount() < TUNING.maxTemporalSkippedShare() * state.model.getPairCount();
        return isMemoryBound ? Math.min(TUNING.maxTemporalDepth(), state.bellman.getMaxRepetitionCount()) : 1;
    }
}
