package org.sweepspot.internal.linalg;

/** Norms and other operations on dense vectors. A norm is NaN if an element is. */
public final class Vectors {
    private Vectors() {}

    public static double computeMaxNorm(double[] x) {
        double norm = 0;
        for (double value : x) {
            // A new maximum is rare, so a branch beats Math.max.
            if (!(Math.abs(value) <= norm)) {
                if (Double.isNaN(value)) {
                    return value;
                }
                norm = Math.abs(value);
            }
        }
        return norm;
    }

    /** The max norm of x − y. */
    public static double computeMaxDistance(double[] x, double[] y) {
        double distance = 0;
        for (int i = 0; i < x.length; i++) {
            distance = Math.max(distance, x[i] == y[i] ? 0 : Math.abs(x[i] - y[i]));
        }
        return distance;
    }

    public static double computeDot(double[] x, double[] y) {
        return SparseRow.computeDenseDot(x, 0, x.length, y, 0);
    }

    public static double computeTotal(double[] x) {
        double a = 0, b = 0, c = 0, d = 0;
        int i = 0;
        for (; i < x.length - 3; i += 4) {
            a += x[i];
            b += x[i + 1];
            c += x[i + 2];
            d += x[i + 3];
        }
        for (; i < x.length; i++) {
            a += x[i];
        }
        return (a + b) + (c + d);
    }

    /** x + y, as a new array. */
    public static double[] computeSum(double[] x, double[] y) {
        double[] sum = new double[x.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = x[i] + y[i];
        }
        return sum;
    }

    /** The elements of x at the indices from {@code from} up to {@code to}. */
    public static double[] gatherElements(double[] x, int[] indices, int from, int to) {
        double[] gathered = new double[to - from];
        for (int i = 0; i != gathered.length; i++) {
            gathered[i] = x[indices[from + i]];
        }
        return gathered;
    }

    /** The inverse of {@link #gatherElements}. */
    public static void scatterElements(double[] gathered, int[] indices, int from, double[] x) {
        for (int i = 0; i != gathered.length; i++) {
            x[indices[from + i]] = gathered[i];
        }
    }

    /** Adds {@code factor} times y to x. */
    public static void addMultiple(double[] x, double factor, double[] y) {
        for (int i = 0; i < x.length; i++) {
            x[i] += factor * y[i];
        }
    }

    /** Adds {@code shift} to every element. */
    public static void addScalar(double[] x, double shift) {
        for (int i = 0; i < x.length; i++) {
            x[i] += shift;
        }
    }

    /** The lowest index of the largest element from {@code from} up to {@code to}. */
    public static int findArgmax(double[] x, int from, int to) {
        int argmax = from;
        for (int i = from + 1; i < to; i++) {
            argmax = x[i] > x[argmax] ? i : argmax;
        }
        return argmax;
    }

    /** The largest x[i] + y[i + shift], for i from {@code from} up to {@code to}. */
    public static double computeMaxSum(double[] x, int from, int to, double[] y, int shift) {
        double max = Double.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            max = Math.max(max, x[i] + y[i + shift]);
        }
        return max;
    }
}
