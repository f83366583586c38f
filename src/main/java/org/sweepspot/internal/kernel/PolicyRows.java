package org.sweepspot.internal.kernel;

import java.util.Arrays;
import org.sweepspot.internal.storage.CsrModel;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.RowTable;
import org.sweepspot.internal.storage.StencilModel;

/**
 * Keeps the {@link MarkovChain} of a policy, and updates only the states whose action has changed. Short rows are copied,
 * so that they stream through memory; each state then has capacity for its longest. Other rows stay where they are.
 */
final class PolicyRows {
    /** Longer rows stream well without a copy. */
    private static final int MAX_COPIED_ROW_LENGTH = 256;

    final MarkovChain chain;
    private final Model model;
    private final RowTable rows;
    private final boolean copiesRows;
    private final int[] loadedPolicy;

    PolicyRows(Model model) {
        this.model = model;
        rows = model.getTransitions().rows();
        copiesRows = model.getTransitions() instanceof StencilModel || isCopyWorthwhile(model);
        int stateCount = model.getStateCount();
        int[] start = new int[stateCount];
        int capacity = copiesRows ? reserveRows(start) : 0;
        chain = new MarkovChain(
                start,
                new int[stateCount],
                copiesRows ? new int[capacity] : rows.successor(),
                copiesRows ? new double[capacity] : rows.probability(),
                new double[stateCount],
                new double[model.hasTerminationProbabilities() ? stateCount : 0]);
        loadedPolicy = new int[stateCount];
        Arrays.fill(loadedPolicy, -1);
    }

    /** Writes where each state's row starts, and returns the total capacity. */
    private int reserveRows(int[] start) {
        int capacity = 0;
        for (int s = 0; s != start.length; s++) {
            start[s] = capacity;
            capacity += findMaxLength(s);
        }
        return capacity;
    }

    private int findMaxLength(int state) {
        int first = model.getFirstPair(state), row = model.getRow(state, first), maxLength = 0;
        for (int end = row + model.getFirstPair(state + 1) - first;
                row != end && maxLength < rows.maxRowLength();
                row++) {
            maxLength = Math.max(maxLength, rows.getLength(row));
        }
        return maxLength;
    }

    static boolean isCopyWorthwhile(Model model) {
        return model.getTransitions() instanceof CsrModel
                && !model.isMarkovChain()
                && model.getEntryCount() < (long) MAX_COPIED_ROW_LENGTH * model.getPairCount();
    }

    void loadPolicy(int[] policy, int from, int to) {
        boolean isRelative = model.getTransitions() instanceof StencilModel;
        int firstChange = Arrays.mismatch(loadedPolicy, from, to, policy, from, to);
        for (int s = firstChange < 0 ? to : from + firstChange; s != to; s++) {
            if (loadedPolicy[s] != policy[s]) {
                loadedPolicy[s] = policy[s];
                loadRow(s, model.getRow(s, policy[s]), isRelative ? s : 0);
                chain.reward()[s] = model.getReward(s, policy[s]);
            }
        }
    }

    private void loadRow(int state, int row, int origin) {
        int first = rows.rowStart()[row],
                length = rows.getLength(row),
                start = copiesRows ? chain.start()[state] : first;
        if (copiesRows) {
            System.arraycopy(rows.successor(), first, chain.successor(), start, length);
            System.arraycopy(rows.probability(), first, chain.probability(), start, length);
        }
        for (int e = start; origin != 0 && e != start + length; e++) {
            chain.successor()[e] += origin;
        }
        chain.start()[state] = start;
        chain.end()[state] = start + length;
        if (chain.termination().length > 0) {
            chain.termination()[state] = rows.getTerminationProbability(row);
        }
    }
}
