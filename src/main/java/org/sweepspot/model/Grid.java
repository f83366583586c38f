package org.sweepspot.model;

/**
 * How a model's states lie on a map, row by row, for drawing and for features. Solvers never read it.
 *
 * @param cells a letter a state: S start, F free, H hole, W wall, G goal
 */
public record Grid(int rows, int columns, String cells) {
    public Grid {
        if (rows < 1 || (long) rows * columns != cells.length()) {
            throw new ModelException("a " + rows + " by " + columns + " grid cannot hold " + cells.length() + " cells");
        }
    }
}
