package org.sweepspot.internal.plan;

import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.iteration.BlockSolver;
import org.sweepspot.internal.iteration.GaussSeidelSweeps;
import org.sweepspot.internal.iteration.IterationState;
import org.sweepspot.internal.iteration.OrderedSweeps;
import org.sweepspot.internal.iteration.StoppingRule;
import org.sweepspot.internal.storage.Model;

/** The last phase of the automatic method: linear solves to a shrinking tolerance, with ordered sweeps between them. */
final class InexactPolicyIteration {
    private static final Tuning.Solves SOLVES = Tuning.DEFAULT.solves();
    private static final Tuning.Ordering ORDERING = Tuning.DEFAULT.ordering();

    private final IterationState state;
    private final StoppingRule rule;
    private final BlockSolver solver;
    private @Nullable OrderedSweeps orderedSweeps;
    private double forcedTolerance = Double.POSITIVE_INFINITY;
    private int solveCount;

    /** The actions that ordered sweeps have changed since the last solve. */
    private long orderedChangeCount;

    InexactPolicyIteration(IterationState state, StoppingRule rule) {
        this.state = state;
        this.rule = rule;
        solver = Planner.createInexactSolver(state);
    }

    /** Returns whether the values are now those of the policy. */
    boolean evaluatePolicy(double residual, int changedCount, boolean slowPolicyConvergence) {
        boolean isPolicyChanging = changedCount > 0 || orderedChangeCount > 0;
        orderedChangeCount = 0;
        Model model = state.model;
        // Few changes may be a threshold that moves by one state in each round. Index order needs no set-up.
        boolean hasMovedThreshold = solveCount > 0
                && orderedSweeps == null
                && state.bellman.getKernel().getBandwidth() == 0
                && changedCount > 0
                && changedCount < model.getStateCount() / ORDERING.statesPerRareChange()
                && sweepByIndex() > changedCount;
        double finalTolerance = rule.getEvaluationTarget(state);
        // The tolerance at least halves, so this ends as exact policy iteration, which cannot cycle.
        if (isPolicyChanging) {
            forcedTolerance = Math.min(forcedTolerance / 2, SOLVES.forcingTerm() * residual);
        }
        double innerTolerance = isPolicyChanging ? Math.max(finalTolerance, forcedTolerance) : finalTolerance;
        long workBefore = state.counter.getBackups().multiplyAdds();
        state.makePolicyProper();
        boolean isSolved = solver.evaluatePolicy(state, innerTolerance);
        double solveCost = state.counter.getBackups().multiplyAdds()
                - workBefore
                + (double) SOLVES.componentSearchCost() * model.getStateCount();
        double solveCostSweeps = solveCost / (model.getEntryCount() + model.getPairCount());
        solveCount++;
        if (isPolicyChanging
                && !hasMovedThreshold
                && model.getEntryCount() <= (long) ORDERING.maxRowLength() * model.getPairCount()
                && solveCostSweeps >= 1) {
            if (solveCount == 1
                    && model.canTerminate()
                    && TransitionSample.create(model).hasDistantTermination()) {
                sweepWhilePrefixGrows();
                return false;
            } else if (slowPolicyConvergence) {
                sweepWhileActionsChange(SOLVES.orderedSweepBudget() * solveCostSweeps);
                return false;
            }
        }
        return isSolved && innerTolerance <= Math.min(finalTolerance, 4 * rule.getEvaluationTarget(state));
    }

    /** A descending improvement sweep, and an ascending one if that changes no action. Returns the changed actions. */
    private int sweepByIndex() {
        GaussSeidelSweeps sweeps = new GaussSeidelSweeps(state);
        int changedCount = 0;
        for (int pass = 0; pass < 2 && changedCount == 0 && !state.counter.isLastImprovement(); pass++) {
            changedCount =
                    sweeps.improvePolicy(pass == 1, rule.getTieTolerance(state)).actionCount();
        }
        return changedCount;
    }

    /** Where paths drift toward terminal states, the values converge outward from them with no further solve. */
    private void sweepWhilePrefixGrows() {
        OrderedSweeps sweeps = getOrderedSweeps();
        int[] roundCount = {0}, deadlineRound = {ORDERING.maxInitialRounds()}, maxConvergedCount = {0};
        double maxRounds = ORDERING.roundsPerWidth() * (Math.sqrt(state.model.getStateCount()) + 40);
        sweeps.runRounds(rule.getTarget(state) / 2, rule.getTieTolerance(state), ORDERING.evaluationSweeps(), () -> {
            roundCount[0]++;
            orderedChangeCount += sweeps.getChangedActionCount();
            if (sweeps.getConvergedCount() > maxConvergedCount[0]) {
                maxConvergedCount[0] = sweeps.getConvergedCount();
                deadlineRound[0] = Math.max(deadlineRound[0], roundCount[0] + ORDERING.maxStagnantRounds());
            }
            return roundCount[0] < Math.min(maxRounds, deadlineRound[0]);
        });
    }

    /** Policy iteration may correct one layer of states in each round, where an ordered sweep corrects them all. */
    private void sweepWhileActionsChange(double maxSweeps) {
        OrderedSweeps sweeps = getOrderedSweeps();
        int[] sweepCount = {0}, maxChangedCount = {0};
        sweeps.runRounds(rule.getTarget(state) / 2, rule.getTieTolerance(state), 0, () -> {
            orderedChangeCount += sweeps.getChangedActionCount();
            maxChangedCount[0] = Math.max(maxChangedCount[0], sweeps.getChangedActionCount());
            return sweeps.getChangedActionCount() > maxChangedCount[0] / ORDERING.changeReduction()
                    && ++sweepCount[0] < maxSweeps;
        });
    }

    private OrderedSweeps getOrderedSweeps() {
        if (orderedSweeps == null) {
            orderedSweeps = new OrderedSweeps(state);
        }
        return orderedSweeps;
    }
}
