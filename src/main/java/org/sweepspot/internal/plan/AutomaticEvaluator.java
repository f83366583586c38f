package org.sweepspot.internal.plan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.iteration.BalanceRule;
import org.sweepspot.internal.iteration.Evaluator;
import org.sweepspot.internal.iteration.IterationState;
import org.sweepspot.internal.iteration.StoppingRule;
import org.sweepspot.internal.kernel.Residual;
import org.sweepspot.internal.plan.SwitchPolicy.Phase;
import org.sweepspot.internal.storage.Model;

/** The evaluator of the automatic method. It runs the phase that {@link SwitchPolicy} selects, and reports its progress. */
final class AutomaticEvaluator implements Evaluator {
    private static final Tuning.Sweeps SWEEPS = Tuning.DEFAULT.sweeps();

    private final InitialGuess guess;
    private final PhaseLog log;

    private final BalanceRule balanceRule = new BalanceRule();
    private Phase phase = Phase.EVALUATION_SWEEPS;
    private @Nullable TiledValueIteration valueIteration;
    private @Nullable InexactPolicyIteration policyIteration;

    private double previousResidual = Double.POSITIVE_INFINITY;
    private int previousChangedCount;
    private int slowRoundCount;
    private int earlyRoundCount;

    AutomaticEvaluator(InitialGuess guess, PhaseLog log) {
        this.guess = guess;
        this.log = log;
    }

    @Override
    public boolean needsPolicy() {
        return phase != Phase.TILED_VALUE_ITERATION;
    }

    @Override
    public boolean initialize(IterationState state, StoppingRule rule) {
        Model model = state.model;
        if (guess.policy() == null) {
            state.updatePolicy(policy -> state.bellman
                    .getExecutor()
                    .runRanges(policy.length, (from, to) -> selectMyopicPolicy(model, policy, from, to)));
        }
        int bandwidth = state.bellman.getKernel().getBandwidth();
        GaussSeidelIteration gaussSeidel =
                bandwidth == 0 && guess.values() == null ? GaussSeidelIteration.create(state) : null;
        if (guess.values() == null && state.discount < 1 && (model.canTerminate() || gaussSeidel != null)) {
            initializeToLowerBound(state);
            // Values must then travel along whole paths, which a few sweeps in each early round cannot do.
            earlyRoundCount = SWEEPS.maxEarlyRounds();
        }
        if (bandwidth > 0) {
            valueIteration = new TiledValueIteration(model.getStateCount(), bandwidth, model.isMarkovChain());
            phase = Phase.TILED_VALUE_ITERATION;
        } else if (gaussSeidel != null) {
            log.enterPhase(Phase.GAUSS_SEIDEL_SWEEPS.description, Phase.GAUSS_SEIDEL_SWEEPS.reason);
            gaussSeidel.runRounds(rule);
        }
        log.enterPhase(phase.description, phase.reason);
        return bandwidth == 0
                && gaussSeidel == null
                && guess.values() == null
                && evaluatePolicy(
                        state,
                        rule,
                        rule.measureResidual(state.sweepPolicy()),
                        model.isMarkovChain() ? 0 : model.getStateCount(),
                        0);
    }

    /** Starts from the actions of highest reward. */
    private static void selectMyopicPolicy(Model model, int[] policy, int from, int to) {
        for (int s = from; s != to; s++) {
            policy[s] = selectMyopicPair(model, s);
        }
    }

    private static int selectMyopicPair(Model model, int state) {
        int bestPair = model.getFirstPair(state);
        double maxReward = Double.NEGATIVE_INFINITY;
        for (int p = bestPair, end = model.getFirstPair(state + 1); p != end; p++) {
            if (model.getReward(state, p) > maxReward) {
                maxReward = model.getReward(state, p);
                bestPair = p;
            }
        }
        return bestPair;
    }

    /** Sets V to a lower bound on the values of the current policy, so that TV ≥ V in every state. */
    private static void initializeToLowerBound(IterationState state) {
        Model model = state.model;
        double minReward = 0;
        for (int s = 0; s < model.getStateCount(); s++) {
            minReward = Math.min(minReward, model.getReward(s, state.getPolicy()[s]));
        }
        double lowerBound = minReward / (1 - state.discount);
        state.updateValues(values -> Arrays.setAll(values, s -> model.isTerminal(s) ? 0 : lowerBound));
    }

    @Override
    public boolean evaluate(IterationState state, StoppingRule rule, Residual lastResidual) {
        double residual = rule.measureResidual(lastResidual);
        if (valueIteration != null) {
            if (valueIteration
                    .measureProgress(residual, rule.getTarget(state), state.discount)
                    .filter(this::updatePhase)
                    .isPresent()) {
                valueIteration = null;
            } else {
                valueIteration.runBatch(state, rule, residual);
            }
            return false;
        }
        int changedCount = lastResidual.getChangedActionCount();
        if (residual > SWEEPS.slowRoundRatio() * previousResidual && 4L * changedCount >= 3L * previousChangedCount) {
            updatePhase(new SwitchPolicy.RoundHistory(++slowRoundCount));
        }
        previousResidual = residual;
        previousChangedCount = changedCount;
        long minSweeps = 0;
        if (phase != Phase.LINEAR_SOLVES) {
            double backupsPerState = (double) (state.model.getPairCount() - lastResidual.getSkippedPairCount())
                    / state.model.getStateCount();
            minSweeps = balanceRule.selectSweepCount(
                    state,
                    rule,
                    lastResidual,
                    Math.min(backupsPerState + SWEEPS.improvementOverhead(), SWEEPS.maxCostRatio()));
        }
        return evaluatePolicy(state, rule, residual, changedCount, minSweeps);
    }

    /** Returns whether the phase changed. */
    private boolean updatePhase(SwitchPolicy.History history) {
        Phase previous = phase;
        phase = SwitchPolicy.selectPhase(phase, history);
        if (phase != previous) {
            log.enterPhase(phase.description, phase.reason);
        }
        return phase != previous;
    }

    private boolean evaluatePolicy(
            IterationState state, StoppingRule rule, double residual, int changedCount, long minSweeps) {
        if (phase != Phase.LINEAR_SOLVES && sweepPolicy(state, rule, residual, changedCount, minSweeps)) {
            return false;
        }
        policyIteration = policyIteration == null ? new InexactPolicyIteration(state, rule) : policyIteration;
        return policyIteration.evaluatePolicy(residual, changedCount, slowRoundCount >= SWEEPS.maxSlowRounds());
    }

    /** Returns false if the sweeps converge too slowly, which changes the phase. */
    private boolean sweepPolicy(
            IterationState state, StoppingRule rule, double residual, int changedCount, long minSweeps) {
        double changedShare = (double) changedCount / state.model.getStateCount();
        // A linear solve would be wasted on an early policy, and how that policy mixes says little about later ones.
        boolean isEarly = changedShare > SWEEPS.minEarlyShare() && earlyRoundCount++ < SWEEPS.maxEarlyRounds();
        // Any later round runs one sweep past its first window, so that the contraction is tested.
        long maxSweeps = !isEarly && changedShare <= SWEEPS.maxStableShare()
                ? Long.MAX_VALUE
                : Math.max(minSweeps, SWEEPS.windowLength() + (isEarly ? 0 : 1));
        double forcedTarget = changedCount > 0 ? SWEEPS.forcingTerm() * residual : 0, residualAtWindowStart = residual;
        for (long i = 1; !state.counter.isExhausted(); i++) {
            double newResidual = rule.measureResidual(state.sweepPolicy());
            double target = Math.max(rule.getTarget(state), i < minSweeps ? 0 : forcedTarget);
            if (i >= maxSweeps
                    || newResidual <= target
                    || newResidual * (newResidual / residual) <= SWEEPS.predictionMargin() * target) {
                break;
            }
            residual = newResidual;
            if (!isEarly && i % SWEEPS.windowLength() == 0) {
                double contraction = Math.pow(residual / residualAtWindowStart, 1.0 / SWEEPS.windowLength());
                if (updatePhase(new SwitchPolicy.SweepHistory(
                        residual, rule.getTarget(state), contraction, SWEEPS.solveCostSweeps()))) {
                    return false;
                }
                residualAtWindowStart = residual;
            }
        }
        return true;
    }
}
