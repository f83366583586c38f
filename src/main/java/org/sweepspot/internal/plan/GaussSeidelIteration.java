package org.sweepspot.internal.plan;

import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.graph.TopologicalOrder;
import org.sweepspot.internal.iteration.GaussSeidelSweeps;
import org.sweepspot.internal.iteration.IterationState;
import org.sweepspot.internal.iteration.StoppingRule;
import org.sweepspot.internal.linalg.Vectors;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.SharedRowModel;

/**
 * Modified policy iteration by Gauss-Seidel sweeps in index order. Values spread from the terminal states along whole
 * paths in a sweep, where a synchronous round advances them by one transition. An acyclic model takes one sweep in
 * topological order.
 */
final class GaussSeidelIteration {
    private static final Tuning.GaussSeidel TUNING = Tuning.DEFAULT.gaussSeidel();

    private final IterationState state;
    private final GaussSeidelSweeps sweeps;
    private final int @Nullable [] topologicalOrder;
    private final boolean alternates;
    private boolean isAscending;

    private GaussSeidelIteration(IterationState state, TransitionSample sample, int @Nullable [] topologicalOrder) {
        this.state = state;
        this.topologicalOrder = topologicalOrder;
        sweeps = new GaussSeidelSweeps(state);
        alternates = !sample.isNearlyTriangular();
        isAscending = sample.lowerShare() >= 0.5;
    }

    /**
     * Null if the model does not suit these sweeps. They share no work between pairs that have the same row, and a Markov
     * chain needs only one linear solve.
     */
    static @Nullable GaussSeidelIteration create(IterationState state) {
        Model model = state.model;
        long synchronousCost = model.getTransitions() instanceof SharedRowModel shared
                ? (long) shared.rows().getEntryCount() + model.getPairCount()
                : model.getEntryCount();
        // A sweep must start from states whose values are final.
        boolean hasFinalStates = model.hasTerminationProbabilities() || model.hasAbsorbingStates();
        if (state.discount == 1
                || model.isMarkovChain()
                || !hasFinalStates
                || model.getEntryCount() > TUNING.maxCostRatio() * synchronousCost) {
            return null;
        }
        TransitionSample sample = TransitionSample.create(model);
        int[] topologicalOrder = sample.isNearlyTriangular() ? null : TopologicalOrder.find(model);
        return topologicalOrder != null
                        || sample.isNearlyTriangular()
                        || (sample.isLocal() && sample.hasDistantTermination())
                ? new GaussSeidelIteration(state, sample, topologicalOrder)
                : null;
    }

    /** Runs while the residual is a large share of the values, or contracts. */
    void runRounds(StoppingRule rule) {
        if (topologicalOrder != null && !state.counter.isLastImprovement()) {
            sweeps.improvePolicyInOrder(topologicalOrder, rule.getTieTolerance(state));
            return;
        }
        // Alternating sweeps differ by direction, so a round is compared with the second last.
        double[] earlierResiduals = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        for (int round = 0; round < TUNING.maxRounds() && !state.counter.isLastImprovement(); round++) {
            GaussSeidelSweeps.Changes changes = sweeps.improvePolicy(advanceDirection(), rule.getTieTolerance(state));
            double residual = changes.residual(), target = rule.getTarget(state) / 2;
            boolean isSlow = residual > TUNING.slowRatio() * earlierResiduals[round % 2]
                    && residual < TUNING.minResidualShare() * Vectors.computeMaxNorm(state.getValues());
            if (residual < target || isSlow) {
                return;
            }
            earlierResiduals[round % 2] = residual;
            // The forcing term is proportional to the share of changed actions.
            double changedShare = (double) changes.actionCount() / state.model.getStateCount();
            if (evaluatePolicy(residual, Math.max(target, residual * TUNING.forcingFactor() * changedShare)) < target
                    && changedShare == 0) {
                return;
            }
        }
    }

    /** Runs pairs of sweeps, so that improvements alternate too, while they contract. Returns the last residual. */
    private double evaluatePolicy(double initialResidual, double target) {
        double residual = initialResidual, previous;
        do {
            previous = residual;
            sweeps.evaluatePolicy(advanceDirection());
            residual = sweeps.evaluatePolicy(advanceDirection()).residual();
        } while (residual >= target && residual < TUNING.slowRatio() * previous && !state.counter.isExhausted());
        return residual;
    }

    private boolean advanceDirection() {
        boolean wasAscending = isAscending;
        isAscending ^= alternates;
        return wasAscending;
    }
}
