package org.sweepspot.internal.storage;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.sweepspot.internal.linalg.Vectors;

/** The numbers of an MDP: transitions, a reward for each pair, and the terminal states. Never modified. */
public final class Model {
    private final TransitionModel transitions;
    private final PairIndex pairs;
    private final RowTable rows;
    private final double[] rewards;

    /** Whether {@link #rewards} is indexed by the rows of a stencil, and not by pairs. */
    private final boolean hasRowRewards;

    private final BitSet terminalStates;
    private final boolean hasInfiniteRewards;
    private final boolean hasAbsorbingStates;

    /** Terminal states must be absorbing, with reward 0. */
    private Model(
            TransitionModel transitions,
            double[] rewards,
            boolean hasRowRewards,
            BitSet terminalStates,
            boolean hasInfiniteRewards,
            boolean hasAbsorbingStates) {
        this.transitions = transitions;
        pairs = transitions.pairs();
        rows = transitions.rows();
        this.rewards = rewards;
        this.hasRowRewards = hasRowRewards;
        this.terminalStates = terminalStates;
        this.hasInfiniteRewards = hasInfiniteRewards;
        this.hasAbsorbingStates = hasAbsorbingStates;
    }

    /** Takes ownership of {@code rewards}. The terminal states are the absorbing ones whose rewards are all 0. */
    public static Model create(TransitionModel transitions, double[] rewards) {
        return new Model(
                        transitions,
                        rewards,
                        false,
                        new BitSet(),
                        Double.isInfinite(Vectors.computeMaxNorm(rewards)),
                        false)
                .markTerminalStates();
    }

    static Model createWithRowRewards(StencilModel transitions, double[] rowRewards) {
        return new Model(transitions, rowRewards, true, new BitSet(), false, false).markTerminalStates();
    }

    private Model markTerminalStates() {
        RowCursor row = createCursor();
        boolean isAnyAbsorbing = false;
        for (int s = 0; s < getStateCount(); s++) {
            int pair = getFirstPair(s), end = getFirstPair(s + 1);
            boolean hasReward = false;
            for (; pair < end && isSelfLoop(row.seek(s, pair), s); pair++) {
                hasReward |= getReward(s, pair) != 0;
            }
            isAnyAbsorbing |= pair == end;
            if (pair == end && !hasReward) {
                terminalStates.set(s);
            }
        }
        return new Model(transitions, rewards, hasRowRewards, terminalStates, hasInfiniteRewards, isAnyAbsorbing);
    }

    private static boolean isSelfLoop(RowCursor row, int state) {
        return row.getLength() == 1
                && row.next()
                && row.getSuccessor() == state
                && row.getTerminationProbability() == 0;
    }

    /** The same model in the storage that suits its transitions. */
    public Model withBestStorage() {
        if (!(transitions instanceof CsrModel csr) || csr.isIncompressible()) {
            return this;
        }
        TransitionModel compressed = StencilModel.detect(csr);
        compressed = compressed == null ? SharedRowModel.detect(csr) : compressed;
        return withTransitions(compressed == null ? new CsrModel(pairs, rows, true) : compressed);
    }

    public Model withCsrStorage() {
        return transitions instanceof CsrModel ? this : withTransitions(transitions.toCsr());
    }

    private Model withTransitions(TransitionModel equivalent) {
        return new Model(equivalent, getRewards(), false, terminalStates, hasInfiniteRewards, hasAbsorbingStates);
    }

    /** As {@link TransitionModel#getRow}, with no virtual call. */
    public int getRow(int state, int pair) {
        return transitions instanceof CsrModel
                ? pair
                : transitions instanceof SharedRowModel shared
                        ? shared.getRow(state, pair)
                        : ((StencilModel) transitions).getRow(state, pair);
    }

    public TransitionModel getTransitions() {
        return transitions;
    }

    public RowCursor createCursor() {
        return new RowCursor(this);
    }

    public int getStateCount() {
        return pairs.getStateCount();
    }

    public int getPairCount() {
        return pairs.getPairCount();
    }

    public long getEntryCount() {
        return transitions.getEntryCount();
    }

    /** State s owns the pairs from {@code getFirstPair(s)} up to {@code getFirstPair(s + 1)}. */
    public int getFirstPair(int state) {
        return pairs.getFirstPair(state);
    }

    /** The policy that takes each state's lowest action, as a new array of pairs. */
    public int[] createFirstActionPolicy() {
        int[] policy = new int[getStateCount()];
        Arrays.setAll(policy, pairs::getFirstPair);
        return policy;
    }

    public int getAction(int pair) {
        return pairs.getAction(pair);
    }

    /** The pair of a state and action, or a negative number if the state lacks the action. */
    public int findPair(int state, int action) {
        return pairs.findPair(state, action);
    }

    public double getReward(int pair) {
        return hasRowRewards ? getReward(pairs.getState(pair), pair) : rewards[pair];
    }

    /** As {@link #getReward(int)}, and faster in some storages. */
    public double getReward(int state, int pair) {
        return rewards[hasRowRewards ? getRow(state, pair) : pair];
    }

    /** Whether some state has no available action, and so one pair with an infinite reward. Kernels cannot sweep that. */
    public boolean hasInfiniteRewards() {
        return hasInfiniteRewards;
    }

    /** The reward of every pair. The caller must not modify the array. */
    public double[] getRewards() {
        if (!hasRowRewards) {
            return rewards;
        }
        double[] expanded = new double[getPairCount()];
        for (int s = 0; s < getStateCount(); s++) {
            System.arraycopy(
                    rewards,
                    getRow(s, getFirstPair(s)),
                    expanded,
                    getFirstPair(s),
                    getFirstPair(s + 1) - getFirstPair(s));
        }
        return expanded;
    }

    public boolean isTerminal(int state) {
        return terminalStates.get(state);
    }

    /** The caller must not modify the set. */
    public BitSet getTerminalStates() {
        return terminalStates;
    }

    /** Whether some pair can end the episode with no successor. */
    public boolean hasTerminationProbabilities() {
        return transitions.rows().termination().length > 0;
    }

    /** Whether some state has only self-loops, whatever their rewards. */
    public boolean hasAbsorbingStates() {
        return hasAbsorbingStates;
    }

    public boolean canTerminate() {
        return hasTerminationProbabilities() || !terminalStates.isEmpty();
    }

    public double getSelfLoopProbability(int state, int pair) {
        int row = getRow(state, pair);
        int entry = Arrays.binarySearch(
                rows.successor(),
                rows.rowStart()[row],
                rows.rowStart()[row + 1],
                transitions instanceof StencilModel ? 0 : state);
        return entry < 0 ? 0 : rows.probability()[entry];
    }

    /** The Bellman backup of one pair. */
    public double computeQ(int state, int pair, double discount, double[] values) {
        int row = getRow(state, pair);

        return rewards[hasRowRewards ? row : pair]
                + discount
                        * (transitions instanceof StencilModel
                                ? rows.computeExpectation(row, state, values)
                                : rows.computeExpectation(row, values));
    }

    /** The same transitions and terminal states with other rewards, which must be 0 in terminal states. */
    public Model withRewards(double[] newRewards) {
        return new Model(
                transitions,
                newRewards,
                false,
                terminalStates,
                hasInfiniteRewards && Double.isInfinite(Vectors.computeMaxNorm(newRewards)),
                hasAbsorbingStates);
    }

    /** The same model with a function applied to its array of rewards, element by element. It must map 0 to 0. */
    Model mapRewards(UnaryOperator<double[]> function) {
        return new Model(
                transitions,
                function.apply(rewards),
                hasRowRewards,
                terminalStates,
                hasInfiniteRewards,
                hasAbsorbingStates);
    }

    /** The submodel of the selected pairs. Every state must keep a pair. */
    public Model selectPairs(IntPredicate isSelected) {
        return selectPairs(isSelected, this::getReward);
    }

    /** The same with other rewards, given for the pairs of this model. */
    public Model selectPairs(IntPredicate isSelected, IntToDoubleFunction getNewReward) {
        TransitionModel source = transitions instanceof StencilModel ? transitions.toCsr() : transitions;
        int pairCount = 0;
        for (int p = 0, end = getPairCount(); p < end; p++) {
            pairCount += isSelected.test(p) ? 1 : 0;
        }
        int[] firstPair = new int[getStateCount() + 1], actions = new int[pairCount], rowIndex = new int[pairCount];
        double[] newRewards = new double[pairCount];
        for (int s = 0, index = 0; s < getStateCount(); firstPair[++s] = index) {
            for (int p = getFirstPair(s), end = getFirstPair(s + 1); p < end; p++) {
                if (isSelected.test(p)) {
                    actions[index] = getAction(p);
                    rowIndex[index] = source.getRow(s, p);
                    newRewards[index++] = getNewReward.applyAsDouble(p);
                }
            }
        }
        PairIndex selected = new PairIndex(firstPair, actions);
        RowTable sourceRows = source.rows();
        return create(
                source instanceof SharedRowModel
                        ? new SharedRowModel(selected, sourceRows, rowIndex)
                        : new CsrModel(selected, sourceRows.copyRows(pairCount, p -> rowIndex[p], _ -> 0)),
                newRewards);
    }

    /** The same model with the selected pairs replaced by self-loops of reward 0. */
    public Model withSelfLoops(IntPredicate isSelected) {
        ModelWriter writer = new ModelWriter(getStateCount(), getPairCount(), getEntryCount() + getPairCount());
        RowCursor row = createCursor();
        for (int s = 0; s < getStateCount(); s++) {
            for (int p = getFirstPair(s); p < getFirstPair(s + 1); p++) {
                if (isSelected.test(p)) {
                    writer.addSelfLoop(getAction(p));
                } else {
                    writer.addRow(row.seek(s, p), IntUnaryOperator.identity());
                    writer.endPair(getAction(p), getReward(p), row.getTerminationProbability());
                }
            }
            writer.endState();
        }
        return writer.finish();
    }

    /** The same model with termination probabilities redirected to a terminal state, appended if there is none. */
    public Model withoutTerminationProbabilities() {
        if (!hasTerminationProbabilities()) {
            return this;
        }
        int sink = terminalStates.isEmpty() ? getStateCount() : terminalStates.nextSetBit(0);
        ModelWriter writer =
                new ModelWriter(getStateCount() + 1L, getPairCount() + 1L, getEntryCount() + getPairCount() + 1);
        RowCursor row = createCursor();
        for (int s = 0; s < getStateCount(); s++) {
            for (int p = getFirstPair(s); p < getFirstPair(s + 1); p++) {
                writer.addRow(row.seek(s, p), IntUnaryOperator.identity());
                writer.addTransition(sink, row.getTerminationProbability());
                writer.endPair(getAction(p), getReward(p), 0);
            }
            writer.endState();
        }
        if (sink == getStateCount()) {
            writer.addSelfLoop(0);
            writer.endState();
        }
        return writer.finish();
    }

    /** The Bellman backup of every pair. */
    public double[] computeQ(double discount, double[] values) {
        double[] q = new double[getPairCount()];
        for (int s = 0; s < getStateCount(); s++) {
            for (int p = getFirstPair(s); p < getFirstPair(s + 1); p++) {
                q[p] = computeQ(s, p, discount, values);
            }
        }
        return q;
    }

    /** Whether every state has exactly one action. */
    public boolean isMarkovChain() {
        return getPairCount() == getStateCount();
    }
}
