package org.sweepspot.internal.plan;

import org.sweepspot.internal.iteration.BlockSolver;

/**
 * Every cost threshold of the automatic decisions. None affects whether a bound holds. A ratio of residuals is the later
 * over the earlier, and a Krylov step is one iteration of preconditioned BiCGSTAB.
 */
public record Tuning(
        Kernels kernels,
        Sweeps sweeps,
        Grids grids,
        GaussSeidel gaussSeidel,
        Ordering ordering,
        Solves solves,
        Components components) {
    public static final Tuning DEFAULT = new Tuning(
            new Kernels(1 << 10, 1 << 13, 16, 1 << 17, 6, 1 << 25, 12_000),
            new Sweeps(0.1, 2, 16, 4, 150, 0.02, 5, 0.002, 2, 0.4, 0.8),
            new Grids(300, 100, 12, 128, 0.25, 1 << 24, 16, 1 << 19, 0.25),
            new GaussSeidel(4, 0.1, 0.4, 0.25, 24, 0.8, 0.05, 4),
            new Ordering(8, 3, 0.25, 9, 3, 16, 1 << 14),
            new Solves(0.01, 30, 4, 30, 3, 50, 200, 2000, 400, 1 << 28, new BlockSolver.Shortcuts(0.6, 0.9, 0.3, 4)),
            new Components(512, 24, 256, 2048));

    /**
     * @param minVectorStates below this many states, compiling a vector kernel takes longer than the solve
     * @param minEliminationEntries the fewest transitions that repay the set-up of action elimination
     * @param minEliminationEntriesPerState the same, for each state
     * @param minInterleavedEntries the fewest transitions that repay compiling the interleaved kernel
     * @param maxInterleavedRowLength on longer mean rows, gathers cost more than the loop overhead that they save
     * @param maxCopiedEntries the most transitions that a kernel expands or interleaves unasked
     * @param nanosPerThread the least share of a sweep that repays a thread
     */
    public record Kernels(
            int minVectorStates,
            int minEliminationEntries,
            int minEliminationEntriesPerState,
            int minInterleavedEntries,
            int maxInterleavedRowLength,
            int maxCopiedEntries,
            double nanosPerThread) {}

    /**
     * @param forcingTerm while the policy changes, an evaluation stops at this ratio of residuals
     * @param improvementOverhead the cost of an improvement beyond its backups, in evaluation sweeps
     * @param maxCostRatio the most evaluation sweeps that an improvement is taken to cost
     * @param windowLength the sweeps over which contraction is measured
     * @param solveCostSweeps the cost of finishing by linear solves, in evaluation sweeps
     * @param minEarlyShare a round is early if the action changes in more than this share of the states
     * @param maxEarlyRounds the most rounds that count as early
     * @param maxStableShare with at most this share of changed actions, sweeps go beyond m to meet the forcing term
     * @param maxSlowRounds this many slow rounds mean slow policy convergence
     * @param slowRoundRatio a round with a higher ratio of residuals, and hardly fewer changed actions, is slow
     * @param predictionMargin the share of the target that a predicted residual must meet
     */
    public record Sweeps(
            double forcingTerm,
            double improvementOverhead,
            double maxCostRatio,
            int windowLength,
            int solveCostSweeps,
            double minEarlyShare,
            int maxEarlyRounds,
            double maxStableShare,
            int maxSlowRounds,
            double slowRoundRatio,
            double predictionMargin) {}

    /**
     * @param solveCostSweeps the cost of the linear solves on a grid of any width, in sweeps
     * @param solveCostSweepsPerWidth the additional sweeps for each unit of width
     * @param solveCount the linear solves in that cost, of which a Markov chain needs one
     * @param maxBatchSweeps the most sweeps between two tests of the stopping rule
     * @param activationThreshold a change below this share of the target activates no tile
     * @param maxExtrapolatedStates extrapolation doubles the memory for values, so larger grids go without
     * @param maxTemporalDepth the most sweeps that share one pass over memory
     * @param minTemporalStates smaller grids stay in the cache anyway
     * @param maxTemporalSkippedShare where more of the pairs can be skipped, that gains more
     */
    public record Grids(
            int solveCostSweeps,
            int solveCostSweepsPerWidth,
            int solveCount,
            int maxBatchSweeps,
            double activationThreshold,
            int maxExtrapolatedStates,
            int maxTemporalDepth,
            int minTemporalStates,
            double maxTemporalSkippedShare) {}

    /**
     * Sweeps by index. Their residual is the largest change of a value in a sweep.
     *
     * @param maxCostRatio the most that an improvement may cost, in synchronous improvements
     * @param maxOpposingShare sweeps keep one direction if at most this share of the transitions opposes it
     * @param minLocalShare otherwise they need this share of local transitions
     * @param maxTerminatingShare and at most this share of pairs that can end the episode
     * @param maxRounds about as many as cost a best-first order and its sweeps
     * @param slowRatio two rounds, or two evaluation sweeps, with a higher ratio of residuals are the last
     * @param minResidualShare rounds continue in any case while their residual is this share of the largest value
     * @param forcingFactor an evaluation stops at a ratio of residuals of this times the share of changed actions
     */
    public record GaussSeidel(
            int maxCostRatio,
            double maxOpposingShare,
            double minLocalShare,
            double maxTerminatingShare,
            int maxRounds,
            double slowRatio,
            double minResidualShare,
            double forcingFactor) {}

    /**
     * @param maxRowLength the longest mean row for which a reordered copy of the model pays
     * @param evaluationSweeps the ordered evaluation sweeps in a round
     * @param roundsPerWidth the rounds before linear solves take over, for each unit of the square root of the states
     * @param maxInitialRounds they also take over if no state converges within this many rounds
     * @param maxStagnantRounds or later, after this many rounds in which no further state converges
     * @param changeReduction between linear solves, ordered sweeps stop once the changed actions fall by this factor
     * @param statesPerRareChange with fewer than one changed action in this many states, index order is tried first
     */
    public record Ordering(
            int maxRowLength,
            int evaluationSweeps,
            double roundsPerWidth,
            int maxInitialRounds,
            int maxStagnantRounds,
            int changeReduction,
            int statesPerRareChange) {}

    /**
     * @param forcingTerm while the policy changes, a linear solve stops at this ratio of residuals
     * @param componentSearchCost multiply-adds for each state
     * @param orderedSweepBudget the work of ordered sweeps, in linear solves
     * @param trialKrylovSteps the Krylov steps before an LU is analyzed
     * @param staleLuSteps the Krylov steps on an earlier policy's LU before a new one is made
     * @param krylovStepCost the LU multiply-adds that take as long as a Krylov step, for each matrix entry
     * @param maxDirectSteps exact policy iteration prefers an LU up to this cost, in Krylov steps
     * @param fillWarningSteps a named LU above this cost, in Krylov steps, draws a warning
     * @param maxLuBytesPerEntry the most memory of an automatic LU, for each matrix entry
     * @param minLuByteLimit an automatic LU may always use this many bytes
     */
    public record Solves(
            double forcingTerm,
            int componentSearchCost,
            int orderedSweepBudget,
            int trialKrylovSteps,
            int staleLuSteps,
            int krylovStepCost,
            int maxDirectSteps,
            int fillWarningSteps,
            int maxLuBytesPerEntry,
            long minLuByteLimit,
            BlockSolver.Shortcuts shortcuts) {}

    /**
     * The method for a strongly connected component at discount 1.
     *
     * @param maxSweeps the most Gauss-Seidel sweeps for the values, and again for their error bounds
     * @param sweepsPerForecast the interval at which the rate of convergence predicts whether {@code maxSweeps} suffice
     * @param maxDirectStates the largest Markov chain that the automatic method solves by dense elimination at once
     * @param maxFallbackStates the largest Markov chain that is eliminated when no residual proves the accuracy
     */
    public record Components(int maxSweeps, int sweepsPerForecast, int maxDirectStates, int maxFallbackStates) {}
}
