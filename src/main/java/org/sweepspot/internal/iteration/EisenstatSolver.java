package org.sweepspot.internal.iteration;

import java.util.Arrays;
import org.sweepspot.internal.kernel.MarkovChain;
import org.sweepspot.internal.linalg.BiCgStabRecurrence;
import org.sweepspot.internal.linalg.SparseRow;
import org.sweepspot.internal.linalg.Vectors;

/**
 * BiCGSTAB on the rows of a discounted chain, with no matrix assembled. With L and U the triangles of A = I − γP, and D
 * the pivots of a diagonal incomplete LU, it iterates on (D + L)⁻¹A(D + U)⁻¹D. Eisenstat's trick applies that in a
 * single pass over the rows.
 */
final class EisenstatSolver {
    /** A cycle of two states changes a pivot only if its transition to the lower state is at least this probable. */
    private static final double MIN_CYCLE_PROBABILITY = 0.05;

    private final double discount;
    private final WorkCounter counter;

    /** Whether to remove the constant vector, the slowest mode of a chain that never ends. Its rows must sum to 1. */
    private final boolean deflates;

    private final BiCgStabRecurrence recurrence;

    /** For each state, the end of its entries in L and the start of those in U. */
    private final int[] lowerEnd;

    private final int[] upperStart;
    private final double[] inversePivots;

    /** The diagonal of D⁻¹A − 2I. */
    private final double[] diagonalTerms;

    /** (D + L)⁻¹A times the constant vector. */
    private final double[] constantImage;

    private final double[] residual;
    private final double[] correction;
    private final double[] forwardSolution;
    private double constantImageTotal;
    private long entryCount;

    EisenstatSolver(int size, double discount, boolean deflates, WorkCounter counter) {
        this.discount = discount;
        this.deflates = deflates;
        this.counter = counter;
        recurrence = new BiCgStabRecurrence(size);
        lowerEnd = new int[size];
        upperStart = new int[size];
        inversePivots = new double[size];
        diagonalTerms = new double[size];
        constantImage = new double[size];
        residual = new double[size];
        correction = new double[size];
        forwardSolution = new double[size];
    }

    int getSize() {
        return residual.length;
    }

    /**
     * Returns whether the recurrence met the tolerance, within {@code stepsPerDigit} steps for each decimal digit that is
     * missing and for one more. The values change only if it reduced their residual.
     */
    boolean solve(MarkovChain chain, double[] values, double tolerance, double stepsPerDigit) {
        factorRows(chain);
        initializeResidual(chain, values);
        counter.countMultiplyAdds(2 * entryCount);
        constantImageTotal = Vectors.computeTotal(constantImage);
        Arrays.fill(correction, 0);
        deflateConstant(correction, residual, 1);
        double initialNorm = Vectors.computeMaxNorm(residual);
        int maxIterations = (int) (stepsPerDigit * (1 + Math.log10(initialNorm / tolerance)));
        double norm = initialNorm <= tolerance
                ? initialNorm
                : recurrence.iterate(
                        (r, z, image) -> apply(chain, r, z, image), correction, residual, tolerance, maxIterations);
        if (norm <= initialNorm && Double.isFinite(Vectors.computeMaxNorm(correction))) {
            Vectors.addMultiple(values, 1, correction);
        }
        return norm <= tolerance;
    }

    private void factorRows(MarkovChain chain) {
        entryCount = 0;
        for (int s = 0; s != inversePivots.length; s++) {
            factorRow(chain, s);
        }
    }

    private void factorRow(MarkovChain chain, int state) {
        int[] successor = chain.successor();
        double[] probability = chain.probability();
        int e = chain.start()[state], end = chain.end()[state];
        entryCount += end - e;
        double fill = 0;
        for (; e != end && successor[e] < state; e++) {
            if (probability[e] >= MIN_CYCLE_PROBABILITY) {
                int lower = successor[e], first = upperStart[lower], last = chain.end()[lower] - 1;
                int reverse = first > last || successor[last] < state
                        ? -1
                        : Arrays.binarySearch(successor, first, last + 1, state);
                fill += reverse < 0 ? 0 : probability[e] * probability[reverse] * inversePivots[lower];
            }
        }
        boolean hasSelfLoop = e != end && successor[e] == state;
        lowerEnd[state] = e;
        upperStart[state] = hasSelfLoop ? e + 1 : e;
        double diagonal = hasSelfLoop ? 1 - discount * probability[e] : 1;
        inversePivots[state] = 1 / (diagonal - discount * discount * fill);
        diagonalTerms[state] = diagonal * inversePivots[state] - 2;
    }

    private void initializeResidual(MarkovChain chain, double[] values) {
        for (int s = 0; s != values.length; s++) {
            initializeRow(chain, s, values);
        }
    }

    /** One pass computes the residual, and applies (D + L)⁻¹ to it and to the row sums. */
    private void initializeRow(MarkovChain chain, int state, double[] values) {
        int[] successor = chain.successor();
        double[] probability = chain.probability();
        double expectation = 0, constantSum = 0;
        int e = chain.start()[state];
        for (int end = lowerEnd[state]; e != end; e++) {
            expectation += probability[e] * (values[successor[e]] + residual[successor[e]]);
            constantSum += probability[e] * constantImage[successor[e]];
        }
        expectation += SparseRow.computeDot(probability, successor, e, chain.end()[state], values);
        residual[state] = (chain.reward()[state] + discount * expectation - values[state]) * inversePivots[state];
        constantImage[state] = (1 - discount + discount * constantSum) * inversePivots[state];
    }

    private void apply(MarkovChain chain, double[] input, double[] z, double[] image) {
        counter.throwIfCanceled();
        counter.countMultiplyAdds(entryCount);
        solveUpper(chain, input, z);
        solveLower(chain, input, z, image);
        deflateConstant(z, image, -1);
    }

    private void solveUpper(MarkovChain chain, double[] input, double[] z) {
        int[] successor = chain.successor(), end = chain.end();
        double[] probability = chain.probability();
        for (int s = z.length - 1; s != -1; s--) {
            z[s] = input[s]
                    + discount
                            * inversePivots[s]
                            * SparseRow.computeDot(probability, successor, upperStart[s], end[s], z);
        }
    }

    private void solveLower(MarkovChain chain, double[] input, double[] z, double[] image) {
        int[] successor = chain.successor(), start = chain.start();
        double[] probability = chain.probability(), w = forwardSolution;
        for (int s = 0; s != w.length; s++) {
            double x = input[s]
                    + diagonalTerms[s] * z[s]
                    + discount
                            * inversePivots[s]
                            * SparseRow.computeDot(probability, successor, start[s], lowerEnd[s], w);
            w[s] = x;
            image[s] = z[s] + x;
        }
    }

    /** Makes y sum to 0 by a constant shift of x. The sign is 1 if y is the residual of x, and −1 if it is the image. */
    private void deflateConstant(double[] x, double[] y, int sign) {
        if (deflates) {
            double shift = Vectors.computeTotal(y) / constantImageTotal;
            Vectors.addScalar(x, sign * shift);
            Vectors.addMultiple(y, -shift, constantImage);
        }
    }
}
