package org.sweepspot.internal.iteration;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.kernel.MarkovChain;
import org.sweepspot.internal.storage.SharedRowModel;

/**
 * A chain in which the states that share a row have become one, whose value is the expectation under that row. The
 * original values are then V(s) = r(s) + γ·W({@code classOfState[s]}).
 */
record LumpedChain(MarkovChain chain, int[] classOfState, double[] values) {
    /** Null if the classes are more than {@code maxShare} of the states. */
    static @Nullable LumpedChain create(
            MarkovChain original, double[] values, SharedRowModel transitions, int[] policy, double maxShare) {
        int[] rowIndex = transitions.getRowIndices(),
                classOfRow = new int[transitions.rows().getRowCount()];
        markRows(rowIndex, policy, classOfRow);
        int[] representatives = listRepresentatives(classOfRow, policy.length);
        int classCount = representatives.length;
        if (classCount > maxShare * policy.length) {
            return null;
        }
        int entryCount = countEntries(original, representatives);
        LumpedChain lumped = new LumpedChain(
                new MarkovChain(
                        new int[classCount],
                        new int[classCount],
                        new int[entryCount],
                        new double[entryCount],
                        new double[classCount],
                        new double[original.termination().length == 0 ? 0 : classCount]),
                classifyStates(rowIndex, policy, classOfRow),
                new double[classCount]);
        lumped.addRows(original, representatives, values);
        return lumped;
    }

    /** Marks each row of the policy with one more than a state that has it. */
    private static void markRows(int[] rowIndex, int[] policy, int[] marks) {
        for (int s = 0; s != policy.length; s++) {
            marks[rowIndex[policy[s]]] = s + 1;
        }
    }

    /** Replaces each mark by the number of its class, and returns a state of each class. */
    private static int[] listRepresentatives(int[] marks, int stateCount) {
        int[] representatives = new int[stateCount];
        int classCount = 0;
        for (int row = 0; row != marks.length; row++) {
            if (marks[row] > 0) {
                representatives[classCount] = marks[row] - 1;
                marks[row] = classCount++;
            }
        }
        return Arrays.copyOf(representatives, classCount);
    }

    private static int countEntries(MarkovChain chain, int[] states) {
        int count = 0;
        for (int i = 0; i != states.length; i++) {
            count += chain.end()[states[i]] - chain.start()[states[i]];
        }
        return count;
    }

    private static int[] classifyStates(int[] rowIndex, int[] policy, int[] classOfRow) {
        int[] classOfState = new int[policy.length];
        for (int s = 0; s != policy.length; s++) {
            classOfState[s] = classOfRow[rowIndex[policy[s]]];
        }
        return classOfState;
    }

    /** Writes the values of the original chain. */
    void expandValues(MarkovChain original, double discount, double[] originalValues) {
        for (int s = 0; s != originalValues.length; s++) {
            originalValues[s] = original.reward()[s] + discount * values[classOfState[s]];
        }
    }

    private void addRows(MarkovChain original, int[] representatives, double[] originalValues) {
        double[] sums = new double[values.length];
        for (int i = 0; i != representatives.length; i++) {
            addRow(original, representatives[i], i, sums);
            values[i] = original.computeExpectation(representatives[i], originalValues);
        }
    }

    /** {@code sums} is scratch space, all 0 before and after. */
    private void addRow(MarkovChain original, int state, int index, double[] sums) {
        int[] successor = chain.successor();
        int start = index == 0 ? 0 : chain.end()[index - 1], end = start;
        boolean isSorted = true;
        for (int e = original.start()[state]; e != original.end()[state]; e++) {
            int target = classOfState[original.successor()[e]];
            if (sums[target] == 0) {
                isSorted &= end == start || successor[end - 1] < target;
                successor[end++] = target;
            }
            sums[target] += original.probability()[e];
        }
        if (!isSorted) {
            Arrays.sort(successor, start, end);
        }
        for (int e = start; e != end; e++) {
            chain.probability()[e] = sums[successor[e]];
            sums[successor[e]] = 0;
        }
        chain.start()[index] = start;
        chain.end()[index] = end;
        chain.reward()[index] = original.computeExpectation(state, original.reward());
        if (chain.termination().length > 0) {
            chain.termination()[index] = original.termination()[state];
        }
    }
}
