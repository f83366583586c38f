package org.sweepspot.internal.linalg;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * A fill-reducing elimination order. A level of a breadth-first search separates the graph and is eliminated last, and
 * so on recursively in each part. It needs no coordinates, so it suits any matrix.
 */
final class NestedDissection {
    private static final int MAX_LEAF_SIZE = 16;

    /** A range of the order, and a peripheral vertex of it, from which levels are many and small. */
    private record Range(int from, int to, int peripheralVertex) {}

    private final int[] first;
    private final int[] neighbor;
    private final int[] order;
    private final int[] queue;
    private final int[] levelStart;

    /** The latest search that visited each vertex; ordered vertices have the largest number, so no search enters them. */
    private final int[] lastSearch;

    private final Deque<Range> pending = new ArrayDeque<>();
    private final BitSet supernodeStarts = new BitSet();

    private int searchCount;
    private int levelCount;

    /** Orders the pattern of a matrix, given by rows, together with its transpose. */
    NestedDissection(int size, int[] rowStart, int[] column, Runnable checkpoint) {
        first = new int[size + 1];
        for (int row = 0; row < size; row++) {
            first[row] += rowStart[row + 1] - rowStart[row];
            for (int e = rowStart[row]; e < rowStart[row + 1]; e++) {
                first[column[e]]++;
            }
        }
        for (int v = 0; v < size; v++) {
            first[v + 1] = Math.addExact(first[v + 1], first[v]);
        }
        neighbor = new int[first[size]];
        for (int row = 0; row < size; row++) {
            for (int e = rowStart[row]; e < rowStart[row + 1]; e++) {
                neighbor[--first[row]] = column[e];
                neighbor[--first[column[e]]] = row;
            }
        }
        order = new int[size];
        queue = new int[size];
        levelStart = new int[size + 1];
        lastSearch = new int[size];
        removeDuplicateNeighbors();
        supernodeStarts.set(size);
        int remainingCount = orderHubsLast();
        supernodeStarts.set(remainingCount);
        searchCount++;
        splitIntoComponents(0, remainingCount, 0);
        while (!pending.isEmpty()) {
            checkpoint.run();
            dissectRange(pending.pop());
        }
    }

    /** The vertices in the order of their elimination. */
    int[] getOrder() {
        return order;
    }

    /** The positions at which a separator or a leaf starts, and the end of the order. */
    BitSet getSupernodeStarts() {
        return supernodeStarts;
    }

    /** Most edges come from both the matrix and its transpose, and every search would read them twice. */
    private void removeDuplicateNeighbors() {
        int edgeCount = 0;
        for (int v = 0, e = 0; v < order.length; v++) {
            first[v] = edgeCount;
            lastSearch[v] = v + 1;
            for (; e != first[v + 1]; e++) {
                if (lastSearch[neighbor[e]] != v + 1) {
                    lastSearch[neighbor[e]] = v + 1;
                    neighbor[edgeCount++] = neighbor[e];
                }
            }
        }
        first[order.length] = edgeCount;
    }

    /** A vertex of high degree would make every search shallow, so it goes last. */
    private int orderHubsLast() {
        double hubDegree = Math.max(4.0 * first[order.length] / order.length, Math.sqrt(order.length));
        int remainingCount = 0;
        int hubs = order.length;
        for (int v = 0; v < order.length; v++) {
            boolean hub = first[v + 1] - first[v] > hubDegree;
            order[hub ? --hubs : remainingCount++] = v;
            lastSearch[v] = hub ? Integer.MAX_VALUE : 0;
        }
        return remainingCount;
    }

    private void dissectRange(Range range) {
        int size = range.to - range.from;
        supernodeStarts.set(range.from);
        supernodeStarts.set(range.to);
        if (size <= MAX_LEAF_SIZE) {
            return;
        }
        searchCount++;
        int reached = searchBreadthFirst(range.peripheralVertex, 0);
        if (reached < size) {
            splitIntoComponents(range.from, size, reached);
            return;
        }
        if (levelCount < 3) {
            // The root may be the center of a star, which a search from one of its leaves separates.
            searchCount++;
            searchBreadthFirst(queue[size - 1], 0);
        }
        if (levelCount < 3) {
            return;
        }
        int separatorLevel = selectSeparatorLevel(size);
        int before = levelStart[separatorLevel];
        int after = size - levelStart[separatorLevel + 1];
        System.arraycopy(queue, 0, order, range.from, before);
        System.arraycopy(queue, levelStart[separatorLevel + 1], order, range.from + before, after);
        for (int i = before; i < size - after; i++) {
            order[range.from + after + i] = queue[i];
            lastSearch[queue[i]] = Integer.MAX_VALUE;
        }
        // The end of a separator is adjacent to the periphery of both parts.
        pending.push(new Range(range.from, range.from + before, queue[before - 1]));
        pending.push(new Range(range.from + before, range.from + before + after, queue[size - after]));
    }

    /** Continues a search that has queued {@code reached} vertices of a range, until it has them all. */
    private void splitIntoComponents(int from, int size, int reached) {
        for (int i = from, start = 0; start < size; i++) {
            if (start < reached) {
                pending.push(new Range(from + start, from + reached, queue[reached - 1]));
                start = reached;
            }
            if (start < size && lastSearch[order[i]] < searchCount) {
                reached = searchBreadthFirst(order[i], start);
            }
        }
        System.arraycopy(queue, 0, order, from, size);
    }

    /** The level that is smallest relative to the balance of the two parts. */
    private int selectSeparatorLevel(int size) {
        int best = 1;
        double bestScore = 0;
        for (int level = 1; level < levelCount - 1; level++) {
            double length = levelStart[level + 1] - levelStart[level];
            double score = (double) levelStart[level] * (size - levelStart[level + 1]) / length;
            if (score > bestScore) {
                best = level;
                bestScore = score;
            }
        }
        return best;
    }

    /** Queues, from {@code start} on, all that a root reaches, and returns the queue's new end. */
    private int searchBreadthFirst(int root, int start) {
        int end = start;
        queue[end++] = root;
        lastSearch[root] = searchCount;
        levelCount = 0;
        for (int head = start; head < end; ) {
            levelStart[levelCount++] = head;
            for (int levelEnd = end; head < levelEnd; head++) {
                for (int e = first[queue[head]], stop = first[queue[head] + 1]; e != stop; e++) {
                    if (lastSearch[neighbor[e]] < searchCount) {
                        lastSearch[neighbor[e]] = searchCount;
                        queue[end++] = neighbor[e];
                    }
                }
            }
        }
        levelStart[levelCount] = end;
        return end;
    }
}
