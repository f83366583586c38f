package org.sweepspot.internal.iteration;

import org.sweepspot.internal.kernel.MarkovChain;
import org.sweepspot.internal.kernel.SweepKernel;
import org.sweepspot.internal.kernel.TieBreaking;
import org.sweepspot.internal.storage.Model;

/**
 * Gauss-Seidel sweeps by state index, with self-loops eliminated. The two halves of the states are swept in parallel, each
 * in its own copy of the values, so the number of threads changes nothing. Nothing else may change the policy meanwhile.
 */
public final class GaussSeidelSweeps {
    /** Eliminating a more probable self-loop would mostly amplify rounding errors, so such pairs are left to other sweeps. */
    private static final double MAX_EXPECTED_STEPS = 1e9;

    /** The number of actions that a sweep changed, and the max norm of its change of the values. */
    public record Changes(int actionCount, double residual) {}

    private final IterationState state;
    private final Model model;
    private final double discount;
    private final MarkovChain chain;

    /** For each state, the expected discounted steps until the policy leaves it. */
    private final double[] expectedSteps;

    public GaussSeidelSweeps(IterationState state) {
        this.state = state;
        model = state.model;
        discount = state.discount;
        chain = state.bellman.getChain(state.getPolicy());
        expectedSteps = new double[model.getStateCount()];
        state.bellman.getExecutor().runRanges(expectedSteps.length, (from, to) -> {
            for (int s = from; s != to; s++) {
                expectedSteps[s] = computeExpectedSteps(s, state.getPolicy()[s]);
            }
        });
    }

    private double computeExpectedSteps(int s, int pair) {
        return 1 / PolicySystem.computeComplement(discount, 1 - model.getSelfLoopProbability(s, pair));
    }

    public Changes improvePolicy(boolean isAscending, double tieTolerance) {
        state.counter.countImprovement(model.getPairCount());
        Changes changes = runSweep(isAscending, true, tieTolerance);
        // This updates the rows of the chain in place.
        state.updatePolicy(state.bellman::getChain);
        return changes;
    }

    /** One sweep on one thread. If {@code order} is topological, it is backward induction. */
    public void improvePolicyInOrder(int[] order, double tieTolerance) {
        state.counter.countImprovement(model.getPairCount());
        state.updateValues(values -> {
            for (int i = 0; i != order.length; i++) {
                improveState(order[i], values, tieTolerance);
            }
        });
        state.updatePolicy(state.bellman::getChain);
    }

    public Changes evaluatePolicy(boolean isAscending) {
        state.counter.countEvaluation(model.getStateCount());
        return runSweep(isAscending, false, 0);
    }

    private Changes runSweep(boolean isAscending, boolean improves, double tieTolerance) {
        int stateCount = model.getStateCount(), middle = stateCount / 2;
        int[] bounds = {0, middle, stateCount};
        // Only a synchronous sweep defines the previous values, so their array is free.
        double[] secondCopy = state.getPreviousValues();
        Changes[] halves = new Changes[2];
        state.updateValues(values -> {
            System.arraycopy(values, 0, secondCopy, 0, stateCount);
            state.bellman.getExecutor().runRanges(2, (from, to) -> {
                for (int half = from; half < to; half++) {
                    int first = isAscending ? bounds[half] : bounds[half + 1] - 1;
                    int end = isAscending ? bounds[half + 1] : bounds[half] - 1;
                    double[] copy = half == 0 ? values : secondCopy;
                    halves[half] =
                            improves ? improveRange(first, end, copy, tieTolerance) : evaluateRange(first, end, copy);
                }
            });
            System.arraycopy(secondCopy, middle, values, middle, stateCount - middle);
        });
        return new Changes(
                halves[0].actionCount + halves[1].actionCount, Math.max(halves[0].residual, halves[1].residual));
    }

    /** Sweeps from {@code first} toward {@code end}, which is excluded and may be the lower of the two. */
    private Changes evaluateRange(int first, int end, double[] values) {
        double residual = 0;
        for (int s = first, step = Integer.signum(end - first); s != end; s += step) {
            double change = Math.abs(values[s] - evaluateState(s, values));
            if (change > residual) {
                residual = change;
            }
        }
        return new Changes(0, residual);
    }

    private Changes improveRange(int first, int end, double[] values, double tieTolerance) {
        int changedCount = 0;
        double residual = 0;
        for (int s = first, step = Integer.signum(end - first); s != end; s += step) {
            double previousValue = values[s];
            changedCount += improveState(s, values, tieTolerance) ? 1 : 0;
            if (Math.abs(values[s] - previousValue) > residual) {
                residual = Math.abs(values[s] - previousValue);
            }
        }
        return new Changes(changedCount, residual);
    }

    private double evaluateState(int s, double[] values) {
        if (expectedSteps[s] <= MAX_EXPECTED_STEPS) {
            // The self-loop then adds nothing to the sum, and a converged value is reproduced exactly.
            values[s] = 0;
            values[s] = SweepKernel.flushSubnormal(
                    (chain.reward()[s] + discount * chain.computeExpectation(s, values)) * expectedSteps[s]);
        }
        return values[s];
    }

    /** Eliminating a pair's self-loop scales its advantage, so the sign of its Q-value minus the value decides. */
    private boolean improveState(int s, double[] values, double tieTolerance) {
        boolean isImproved = false;
        double value = evaluateState(s, values);
        for (int p = model.getFirstPair(s), end = model.getFirstPair(s + 1); p != end; p++) {
            double q = model.computeQ(s, p, discount, values);
            if (TieBreaking.isImprovement(q, value, tieTolerance) && p != state.getPolicy()[s]) {
                double steps = computeExpectedSteps(s, p);
                if (steps <= MAX_EXPECTED_STEPS) {
                    value += (q - value) * steps;
                    values[s] = value;
                    expectedSteps[s] = steps;
                    state.getPolicy()[s] = p;
                    isImproved = true;
                }
            }
        }
        return isImproved;
    }
}
