package org.sweepspot.internal.iteration;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.graph.Components;
import org.sweepspot.internal.kernel.MarkovChain;
import org.sweepspot.internal.linalg.LinearSolver;
import org.sweepspot.internal.linalg.Vectors;
import org.sweepspot.internal.storage.SharedRowModel;

/**
 * Solves the equations (I − γP)V = r of the current policy by strongly connected blocks, each after those that it leads
 * to. The result of a failed solve is never used: the block goes to the fallback solver, and if that fails too, takes a
 * damped step, which is a well-conditioned system for any policy. An instance serves one run of the loop.
 */
public final class BlockSolver {
    /** The damped step is worth about the reciprocal of this many evaluation sweeps. */
    private static final double DAMPING = 1e-6;

    /**
     * @param maxRowShare states are lumped by their rows if the distinct rows are at most this share of them
     * @param minGiantShare once a block has had this share of the states, all states form one block without a search
     * @param minKrylovShare from this share, the whole chain goes to {@link EisenstatSolver}, until that once fails
     * @param krylovStepsPerDigit the limit of that solver; 0 disables it
     */
    public record Shortcuts(double maxRowShare, double minGiantShare, double minKrylovShare, int krylovStepsPerDigit) {
        public static final Shortcuts NONE = new Shortcuts(0, Double.POSITIVE_INFINITY, 0, 0);
        public static final Shortcuts SINGLE_BLOCK = new Shortcuts(0, 0, 0, 0);

        public Shortcuts withoutKrylovSteps() {
            return new Shortcuts(maxRowShare, minGiantShare, 0, 0);
        }
    }

    private final LinearSolver solver;
    private final LinearSolver fallback;
    private final Shortcuts shortcuts;
    private double largestBlockShare;
    private boolean allowsKrylov;
    private @Nullable EisenstatSolver krylovSolver;

    public BlockSolver(LinearSolver solver, LinearSolver fallback, Shortcuts shortcuts) {
        this.solver = solver;
        this.fallback = fallback;
        this.shortcuts = shortcuts;
        allowsKrylov = shortcuts.krylovStepsPerDigit > 0;
    }

    /** Returns whether the residual of every block was checked, and met the tolerance. */
    public boolean evaluatePolicy(IterationState state, double tolerance) {
        boolean[] isConverged = {false};
        state.updateValues(values -> {
            MarkovChain chain = state.bellman.getChain(state.getPolicy());
            LumpedChain lumped =
                    shortcuts.maxRowShare > 0 && state.model.getTransitions() instanceof SharedRowModel shared
                            ? LumpedChain.create(chain, values, shared, state.getPolicy(), shortcuts.maxRowShare)
                            : null;
            try {
                isConverged[0] = lumped == null
                        ? solveChain(state, chain, values, tolerance)
                        : solveChain(state, lumped.chain(), lumped.values(), tolerance);
            } catch (CancellationException _) {
                return;
            }
            if (lumped != null) {
                lumped.expandValues(chain, state.discount, values);
            }
            state.model.getTerminalStates().stream().forEach(s -> values[s] = 0);
        });
        return isConverged[0];
    }

    private boolean solveChain(IterationState state, MarkovChain chain, double[] values, double tolerance) {
        Components blocks = null;
        if (largestBlockShare < shortcuts.minGiantShare && krylovSolver == null) {
            blocks = Components.find(chain.start(), chain.end(), chain.successor());
            largestBlockShare = (double) blocks.getMaxSize() / values.length;
        }
        if (allowsKrylov && largestBlockShare >= shortcuts.minKrylovShare) {
            if (krylovSolver == null || krylovSolver.getSize() != values.length) {
                krylovSolver =
                        new EisenstatSolver(values.length, state.discount, !state.model.canTerminate(), state.counter);
            }
            if (krylovSolver.solve(chain, values, tolerance, shortcuts.krylovStepsPerDigit)) {
                // Only the next improvement checks the true residual.
                return false;
            }
            allowsKrylov = false;
            krylovSolver = null;
            return solveChain(state, chain, values, tolerance);
        }
        return solveBlocks(
                state, chain, blocks == null ? Components.createSingle(values.length) : blocks, values, tolerance);
    }

    private boolean solveBlocks(
            IterationState state, MarkovChain chain, Components blocks, double[] values, double tolerance) {
        int[] order = blocks.order(), position = sortBlocks(blocks);
        boolean isConverged = true;
        for (int block = solveSingleStates(state, chain, blocks, 0, values);
                block < blocks.count();
                block = solveSingleStates(state, chain, blocks, block + 1, values)) {
            int from = blocks.first()[block], to = blocks.first()[block + 1];
            double[] x = Vectors.gatherElements(values, order, from, to);
            isConverged &= solveBlock(
                    PolicySystem.assemble(chain, state.discount, values, order, from, to, position),
                    x,
                    tolerance,
                    state.counter);
            Vectors.scatterElements(x, order, from, values);
        }
        return isConverged;
    }

    /**
     * Sorts each block by state, since the model's own order usually follows its geometry, which suits both caches and
     * incomplete factors. Overwrites the components of the states with their positions, and returns those.
     */
    private static int[] sortBlocks(Components blocks) {
        int[] order = blocks.order(), position = blocks.componentOf();
        int[] nextIndex = Arrays.copyOf(blocks.first(), blocks.count());
        for (int s = 0; s != order.length; s++) {
            position[s] = nextIndex[position[s]]++;
            order[position[s]] = s;
        }
        return position;
    }

    /** Solves the blocks from {@code block} on that have one state, and returns the first that has more. */
    private static int solveSingleStates(
            IterationState state, MarkovChain chain, Components blocks, int block, double[] values) {
        for (; block != blocks.count() && blocks.getSize(block) == 1; block++) {
            int s = blocks.order()[blocks.first()[block]];
            values[s] = PolicySystem.solveSingleState(chain, state.discount, values, s);
            state.counter.countMultiplyAdds(chain.end()[s] - chain.start()[s]);
        }
        return block;
    }

    private boolean solveBlock(PolicySystem system, double[] x, double tolerance, WorkCounter counter) {
        if (system.solveWith(solver, x, tolerance, counter)
                || (!fallback.equals(solver) && system.solveWith(fallback, x, tolerance, counter))) {
            return true;
        }
        system.withDamping(DAMPING, x).solveWith(fallback, x, tolerance, counter);
        return false;
    }
}
