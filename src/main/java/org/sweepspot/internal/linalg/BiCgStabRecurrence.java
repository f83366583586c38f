package org.sweepspot.internal.linalg;

/** The recurrence of the stabilized biconjugate gradient method, with its work vectors. It never recomputes a residual. */
public final class BiCgStabRecurrence {
    /** After this many iterations, a run is abandoned if its rate so far would need twice the limit. */
    private static final int MIN_ITERATIONS_FOR_FORECAST = 6;

    /** A matrix and its preconditioner. */
    @FunctionalInterface
    public interface PreconditionedOperator {
        /** Writes a correction of x that approximately cancels {@code residual}, and the part that it does cancel. */
        void apply(double[] residual, double[] correction, double[] image);
    }

    private final double[] shadow;
    private final double[] p;
    private final double[] v;
    private final double[] t;
    private final double[] z;
    private int remainingIterationCount;

    public BiCgStabRecurrence(int size) {
        shadow = new double[size];
        p = new double[size];
        v = new double[size];
        t = new double[size];
        z = new double[size];
    }

    /** What the last run left of its limit; 0 if it was abandoned. */
    int getRemainingIterationCount() {
        return remainingIterationCount;
    }

    /** Updates x and its residual r until that meets the tolerance, or until a breakdown. Returns the max norm of r. */
    public double iterate(
            PreconditionedOperator operator, double[] x, double[] r, double tolerance, int maxIterations) {
        System.arraycopy(r, 0, shadow, 0, r.length);
        System.arraycopy(r, 0, p, 0, r.length);
        double rho = Vectors.computeDot(r, r), initialNorm = Vectors.computeMaxNorm(r);
        double norm = initialNorm, minNorm = initialNorm;
        remainingIterationCount = maxIterations;
        for (int step = 1; remainingIterationCount > 0; step++) {
            remainingIterationCount--;
            operator.apply(p, z, v);
            double alpha = rho / Vectors.computeDot(shadow, v);
            if (!Double.isFinite(alpha)) {
                break;
            }
            norm = takeStep(x, r, alpha, v);
            if (norm <= tolerance) {
                break;
            }
            operator.apply(r, z, t);
            double omega = Vectors.computeDot(t, r) / Vectors.computeDot(t, t);
            if (!Double.isFinite(omega)) {
                break;
            }
            norm = takeStep(x, r, omega, t);
            if (norm <= tolerance) {
                break;
            }
            minNorm = Math.min(minNorm, norm);
            if (step >= Math.max(MIN_ITERATIONS_FOR_FORECAST, maxIterations / 3)
                    && Math.log(initialNorm / minNorm) * 2 * maxIterations < Math.log(initialNorm / tolerance) * step) {
                remainingIterationCount = 0;
            }
            double nextRho = Vectors.computeDot(shadow, r);
            updateDirection(r, nextRho / rho * alpha / omega, omega);
            rho = nextRho;
        }
        return norm;
    }

    private void updateDirection(double[] r, double beta, double omega) {
        for (int i = 0; i < p.length; i++) {
            p[i] = r[i] + beta * (p[i] - omega * v[i]);
        }
    }

    private double takeStep(double[] x, double[] r, double stepSize, double[] image) {
        Vectors.addMultiple(x, stepSize, z);
        Vectors.addMultiple(r, -stepSize, image);
        return Vectors.computeMaxNorm(r);
    }
}
