package org.sweepspot.internal.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.RowCursor;

/** A depth-first search over all pairs that ends at the first cycle, so it costs little on a model that has many. */
public final class TopologicalOrder {
    private static final byte UNVISITED = 0;
    private static final byte ON_PATH = 1;
    private static final byte ORDERED = 2;

    private final Model model;
    private final RowCursor row;
    private final byte[] marks;
    private final int[] order;
    private int orderedCount;

    /** States to visit, and the complement of each state on the path, below its successors. */
    private int[] stack = new int[64];

    private int stackSize;

    private TopologicalOrder(Model model) {
        this.model = model;
        row = model.createCursor();
        marks = new byte[model.getStateCount()];
        order = new int[marks.length];
    }

    /** The states, each after all of its other successors. Null if there is a cycle other than a self-loop. */
    public static int @Nullable [] find(Model model) {
        TopologicalOrder search = new TopologicalOrder(model);
        for (int root = 0; root != search.order.length; root++) {
            if (!search.orderDescendants(root)) {
                return null;
            }
        }
        return search.order;
    }

    private boolean orderDescendants(int root) {
        pushItem(root);
        while (stackSize > 0) {
            int item = stack[--stackSize];
            if (item < 0) {
                marks[~item] = ORDERED;
                order[orderedCount++] = ~item;
            } else if (marks[item] == UNVISITED && !visitState(item)) {
                return false;
            }
        }
        return true;
    }

    /** Returns false if a successor closes a cycle. */
    private boolean visitState(int state) {
        marks[state] = ON_PATH;
        pushItem(~state);
        for (int p = model.getFirstPair(state), end = model.getFirstPair(state + 1); p != end; p++) {
            for (row.seek(state, p); row.next(); ) {
                int successor = row.getSuccessor();
                if (marks[successor] == UNVISITED) {
                    pushItem(successor);
                } else if (marks[successor] == ON_PATH && successor != state) {
                    return false;
                }
            }
        }
        return true;
    }

    private void pushItem(int item) {
        if (stackSize == stack.length) {
            stack = Arrays.copyOf(stack, 2 * stackSize);
        }
        stack[stackSize++] = item;
    }
}
