package org.sweepspot.internal.plan;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.iteration.AdaptiveSweepEvaluator;
import org.sweepspot.internal.iteration.BlockSolver;
import org.sweepspot.internal.iteration.Evaluator;
import org.sweepspot.internal.iteration.FixedSweepEvaluator;
import org.sweepspot.internal.iteration.FullEvaluator;
import org.sweepspot.internal.iteration.GaussSeidelEvaluator;
import org.sweepspot.internal.iteration.IterationState;
import org.sweepspot.internal.iteration.LinearSystemEvaluator;
import org.sweepspot.internal.linalg.LinearSolver;
import org.sweepspot.internal.linalg.ParallelExecutor;
import org.sweepspot.solve.Evaluation;
import org.sweepspot.solve.KernelChoice;

/** Turns the options into a kernel and an evaluator. */
public final class Planner {
    private Planner() {}

    public static Plan createPlan(ModelProfile profile, SolveOptions options) {
        Tuning.Kernels tuning = Tuning.DEFAULT.kernels();
        int maxThreads = options.maxThreads;
        if (options.kernel == KernelChoice.CSR) {
            return new Plan(Plan.KernelType.CSR, false, maxThreads, "requested");
        }
        // The textbook rule promises textbook backup counts.
        boolean allowsElimination = options.allowsActionElimination && options.theta == null;
        return switch (profile.storage()) {
            case SHARED_ROWS ->
                new Plan(Plan.KernelType.SHARED_ROWS, allowsElimination, maxThreads, "many pairs have the same row");
            case CSR -> {
                if (options.method instanceof Method.ValueIteration
                        && options.horizon == null
                        && profile.entryCount() >= tuning.minInterleavedEntries()
                        && profile.entryCount() <= tuning.maxCopiedEntries()
                        && profile.entryCount() <= (long) tuning.maxInterleavedRowLength() * profile.pairCount()
                        && profile.vectorFallbackReason().get().isEmpty()) {
                    yield new Plan(
                            Plan.KernelType.INTERLEAVED,
                            false,
                            maxThreads,
                            "value iteration repays a copy of the rows");
                }
                boolean isWorthwhile = profile.pairCount() > profile.stateCount()
                        && profile.entryCount()
                                >= Math.max(
                                        tuning.minEliminationEntries(),
                                        (long) tuning.minEliminationEntriesPerState() * profile.stateCount());
                yield new Plan(
                        Plan.KernelType.CSR,
                        allowsElimination && isWorthwhile,
                        maxThreads,
                        "the rows form no stencil, and few are shared");
            }
            case STENCIL -> {
                Optional<String> scalarReason =
                        options.kernel == KernelChoice.VECTOR || profile.stateCount() >= tuning.minVectorStates()
                                ? profile.vectorFallbackReason().get()
                                : Optional.of("too few states for vectors");
                Plan.KernelType scalarType = profile.entryCount() <= tuning.maxCopiedEntries()
                        ? Plan.KernelType.CSR
                        : Plan.KernelType.SCALAR_STENCIL;
                yield new Plan(
                        scalarReason.isEmpty() ? Plan.KernelType.VECTOR_STENCIL : scalarType,
                        false,
                        maxThreads,
                        scalarReason.orElse("the rows form a stencil"));
            }
        };
    }

    /** A new evaluator for one run of the loop. */
    public static Evaluator createEvaluator(SolveOptions options, InitialGuess guess, PhaseLog log) {
        return switch (options.method) {
            case Method.Automatic _ -> new AutomaticEvaluator(guess, log);
            case Method.ValueIteration _ -> new FixedSweepEvaluator(1);
            case Method.GaussSeidel _ -> new GaussSeidelEvaluator();
            case Method.ModifiedPolicyIteration(int m) -> new FixedSweepEvaluator(m);
            case Method.AdaptivePolicyIteration _ -> new AdaptiveSweepEvaluator();
            case Method.PolicyIteration(Evaluation evaluation) -> {
                FullEvaluator evaluator = createFullEvaluator(evaluation, log::warnOnce);
                yield guess.values() != null && guess.policy() == null
                        ? evaluator.withoutInitialEvaluation()
                        : evaluator;
            }
        };
    }

    /** With a null {@code evaluation}, each block gets an LU unless that would fill in. */
    public static FullEvaluator createFullEvaluator(@Nullable Evaluation evaluation, Consumer<String> warningListener) {
        return switch (evaluation) {
            case null -> new LinearSystemEvaluator(executor -> createHybridSolver(true, false, executor), true);
            case SWEEPS -> FullEvaluator.createIterative(createFullEvaluator(Evaluation.KRYLOV, warningListener));
            case KRYLOV -> new LinearSystemEvaluator(executor -> createHybridSolver(false, false, executor), false);
            case DENSE_LU, COMMONS_LU ->
                createNamedLuEvaluator(evaluation, warningListener, BlockSolver.Shortcuts.SINGLE_BLOCK);
            case SPARSE_LU, FRONTAL_LU ->
                createNamedLuEvaluator(evaluation, warningListener, BlockSolver.Shortcuts.NONE);
        };
    }

    private static FullEvaluator createNamedLuEvaluator(
            Evaluation evaluation, Consumer<String> warningListener, BlockSolver.Shortcuts shortcuts) {
        return new LinearSystemEvaluator(
                executor -> new BlockSolver(
                        new NamedLuSolver(evaluation, warningListener, executor),
                        new HybridSolver(false, executor),
                        shortcuts),
                true);
    }

    private static BlockSolver createHybridSolver(
            boolean prefersLu, boolean allowsKrylovSteps, ParallelExecutor executor) {
        LinearSolver solver = new HybridSolver(prefersLu, executor);
        BlockSolver.Shortcuts shortcuts = Tuning.DEFAULT.solves().shortcuts();
        return new BlockSolver(solver, solver, allowsKrylovSteps ? shortcuts : shortcuts.withoutKrylovSteps());
    }

    /**
     * The solver of the automatic method. A Markov chain needs one solve, and with local transitions its LU costs about
     * as much as a Krylov run that does not converge.
     */
    static BlockSolver createInexactSolver(IterationState state) {
        boolean isDiscounted = state.discount != 1;
        boolean prefersLu = isDiscounted
                && state.model.isMarkovChain()
                && TransitionSample.create(state.model).isLocal();
        return createHybridSolver(prefersLu, isDiscounted && !prefersLu, state.bellman.getExecutor());
    }
}
