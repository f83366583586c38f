package org.sweepspot.internal.iteration;

import org.sweepspot.internal.kernel.Residual;

/** The evaluators of policy iteration, which complete every evaluation and begin with one. */
@FunctionalInterface
public interface FullEvaluator extends Evaluator {
    /** Sweeps at discount 1 may converge arbitrarily slowly, so after this many a linear solver takes over. */
    long MAX_UNDISCOUNTED_SWEEPS = 100_000;

    /** Evaluates the current policy, which is proper, and returns whether it reached the evaluation target. */
    boolean evaluatePolicy(IterationState state, StoppingRule rule);

    @Override
    default boolean initialize(IterationState state, StoppingRule rule) {
        state.makePolicyProper();
        return evaluatePolicy(state, rule);
    }

    @Override
    default boolean evaluate(IterationState state, StoppingRule rule, Residual lastResidual) {
        return initialize(state, rule);
    }

    /** For given initial values, which evaluating an arbitrary policy first would discard. */
    default Evaluator withoutInitialEvaluation() {
        return (state, rule, _) -> initialize(state, rule);
    }

    /** Evaluation by sweeps, with {@code fallback} where they do not converge. */
    static FullEvaluator createIterative(FullEvaluator fallback) {
        return (state, rule) -> {
            StagnationDetector stagnation = new StagnationDetector();
            for (long i = 0; !state.counter.isExhausted(); i++) {
                if (state.discount == 1 && i == MAX_UNDISCOUNTED_SWEEPS) {
                    return fallback.evaluatePolicy(state, rule);
                }
                double residual = rule.measureResidual(state.sweepPolicy());
                if (residual < rule.getEvaluationTarget(state) || stagnation.recordResidual(residual, state)) {
                    return true;
                }
            }
            return false;
        };
    }
}
