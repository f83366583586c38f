package org.sweepspot.internal.iteration;

import org.sweepspot.internal.kernel.Residual;

/**
 * Adapts m, the sweeps in a round. A round wastes r − 1 sweeps on its improvement, where r is the cost of that in
 * evaluation sweeps, and about m·f on evaluating an outdated policy, where f is the share of the residual that changing
 * the policy accounts for. The rule moves m toward equal waste.
 */
public final class BalanceRule {
    private static final double MIN_M = 2;
    private static final double MAX_M = 1e6;
    private static final double MAX_STEP_FACTOR = 2;

    /** The gain of a policy change is estimated from at most this many states. */
    private static final int MAX_SAMPLED_CHANGES = 1024;

    private int[] previousPolicy = {};
    private double m;

    /** Call it after every improvement sweep. Returns the number of evaluation sweeps that should follow. */
    public long selectSweepCount(IterationState state, StoppingRule rule, Residual lastResidual, double costRatio) {
        if (m == 0) {
            m = Math.max(MIN_M, costRatio);
        } else {
            double share = lastResidual.getChangedActionCount() == 0
                    ? 0
                    : computePolicyShare(state, rule.usesSpan(), lastResidual.getChangedActionCount());
            double factor = share > 0 ? Math.sqrt((costRatio - 1) / (m * share)) : MAX_STEP_FACTOR;
            m = Math.clamp(m * Math.clamp(factor, 1 / MAX_STEP_FACTOR, MAX_STEP_FACTOR), MIN_M, MAX_M);
        }
        previousPolicy = state.getPolicy().clone();
        return Math.round(m) - 1;
    }

    /** f = ‖TV − T_πV‖₁ / ‖TV − V‖₁ for the previous policy π; under a span rule the denominator is about its mean. */
    private double computePolicyShare(IterationState state, boolean usesSpan, int changedCount) {
        double[] input = state.getPreviousValues(), output = state.getValues();
        double center = usesSpan ? sumChanges(input, output) / input.length : 0;
        return Math.min(1, estimatePolicyGain(state, changedCount) / sumDeviations(input, output, center));
    }

    private double estimatePolicyGain(IterationState state, int changedCount) {
        int stride = Math.ceilDiv(changedCount, MAX_SAMPLED_CHANGES);
        double gain = 0;
        for (int s = skipChanges(state.getPolicy(), -1, 1);
                s < previousPolicy.length;
                s = skipChanges(state.getPolicy(), s, stride)) {
            gain += stride
                    * (state.getValues()[s]
                            - state.model.computeQ(s, previousPolicy[s], state.discount, state.getPreviousValues()));
        }
        return gain;
    }

    /** The state of the {@code count}-th changed action after {@code state}, or the number of states. */
    private int skipChanges(int[] policy, int state, int count) {
        while (count > 0 && ++state != policy.length) {
            count -= policy[state] == previousPolicy[state] ? 0 : 1;
        }
        return state;
    }

    private static double sumChanges(double[] input, double[] output) {
        double sum = 0;
        for (int s = 0; s != input.length; s++) {
            sum += output[s] - input[s];
        }
        return sum;
    }

    private static double sumDeviations(double[] input, double[] output, double center) {
        double sum = 0;
        for (int s = 0; s != input.length; s++) {
            sum += Math.abs(output[s] - input[s] - center);
        }
        return sum;
    }
}
