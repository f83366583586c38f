package org.sweepspot.internal.plan;

/** Moves the automatic method to its next phase when counted progress is slow. It never moves back. */
final class SwitchPolicy {
    enum Phase {
        TILED_VALUE_ITERATION(
                "tiled value iteration", "on a stencil an improvement costs no more than an evaluation sweep"),
        GAUSS_SEIDEL_SWEEPS("Gauss-Seidel sweeps", "the order of the states follows the paths to absorbing ones"),
        EVALUATION_SWEEPS("evaluation sweeps", "they are cheapest on a chain that mixes rapidly"),
        LINEAR_SOLVES("linear solves", "sweeps or the policy converged slowly");

        final String description;
        final String reason;

        Phase(String description, String reason) {
            this.description = description;
            this.reason = reason;
        }
    }

    /** A measurement of progress. */
    sealed interface History {}

    /** The factor by which each sweep has lately reduced the residual, and the sweeps that linear solves would cost. */
    record SweepHistory(double residual, double target, double contraction, long solveCostSweeps) implements History {}

    /** The rounds that reduced neither the residual nor the number of changed actions by much. */
    record RoundHistory(int slowRoundCount) implements History {}

    private SwitchPolicy() {}

    static Phase selectPhase(Phase phase, History history) {
        Tuning.Sweeps tuning = Tuning.DEFAULT.sweeps();
        return switch (history) {
            case SweepHistory h ->
                h.residual * Math.pow(h.contraction, (double) h.solveCostSweeps) < h.target
                        ? phase
                        : Phase.LINEAR_SOLVES;
            case RoundHistory h -> h.slowRoundCount < tuning.maxSlowRounds() ? phase : Phase.LINEAR_SOLVES;
        };
    }
}
