package org.sweepspot.internal.linalg;

import java.util.Arrays;

/**
 * The stabilized biconjugate gradient method, preconditioned on the right. The preconditioner is followed by a correction
 * along the constant vector, which is the slowest mode of a discounted chain and which an incomplete LU misses.
 */
public record BiCgStab(LinearOperator preconditioner, int maxIterations, ParallelExecutor executor)
        implements LinearSolver {
    /** A residual floor above this share of b means that x is too large for its residual to say anything. */
    private static final double MAX_RELATIVE_FLOOR = 1e-3;

    private static final int MIN_PARALLEL_ENTRIES = 1 << 15;

    public BiCgStab(LinearOperator preconditioner, int maxIterations) {
        this(preconditioner, maxIterations, ParallelExecutor.SERIAL);
    }

    @Override
    public Result solve(SparseMatrix matrix, double[] b, double[] x, double tolerance, Runnable checkpoint) {
        double rightNorm = Vectors.computeMaxNorm(b);
        if (rightNorm == 0) {
            Arrays.fill(x, 0);
            return new Result(Status.CONVERGED, 0, 0);
        }
        Operator operator = new Operator(matrix, checkpoint);
        double[] residual = new double[x.length];
        double norm = operator.computeResidual(b, x, residual), floor = matrix.estimateResidualFloor(x);
        double maxFloor = matrix.isStronglyDominant() ? Double.POSITIVE_INFINITY : MAX_RELATIVE_FLOOR * rightNorm;
        if (floor > maxFloor) {
            return new Result(Status.FAILED, norm, operator.multiplyAdds);
        }
        double target = Math.max(tolerance, floor);
        BiCgStabRecurrence recurrence = new BiCgStabRecurrence(x.length);
        // The recurrence drifts from the true residual, so each run is checked, and restarted while that helps.
        for (int limit = maxIterations;
                !(norm <= target) && limit > 0;
                limit = recurrence.getRemainingIterationCount()) {
            double[] trial = x.clone();
            recurrence.iterate(operator, trial, residual, target / 2, limit);
            double trialNorm = operator.computeResidual(b, trial, residual);
            floor = matrix.estimateResidualFloor(trial);
            if (!(trialNorm < norm && floor <= maxFloor)) {
                break;
            }
            System.arraycopy(trial, 0, x, 0, x.length);
            norm = trialNorm;
            target = Math.max(tolerance, floor);
        }
        return new Result(norm <= target ? Status.CONVERGED : Status.ITERATION_LIMIT, norm, operator.multiplyAdds);
    }

    private final class Operator implements BiCgStabRecurrence.PreconditionedOperator {
        private final SparseMatrix matrix;
        private final Runnable checkpoint;
        private final ParallelExecutor productExecutor;
        private final double totalRowSum;
        long multiplyAdds;

        Operator(SparseMatrix matrix, Runnable checkpoint) {
            this.matrix = matrix;
            this.checkpoint = checkpoint;
            productExecutor = matrix.getEntryCount() < MIN_PARALLEL_ENTRIES ? ParallelExecutor.SERIAL : executor;
            totalRowSum =
                    matrix.isStronglyDominant() ? Vectors.computeTotal(matrix.rowSum()) : Double.POSITIVE_INFINITY;
        }

        double computeResidual(double[] b, double[] x, double[] residual) {
            multiplyAdds += matrix.getEntryCount();
            return matrix.computeResidual(b, x, residual, productExecutor);
        }

        @Override
        public void apply(double[] input, double[] preconditioned, double[] image) {
            checkpoint.run();
            multiplyAdds += preconditioner.apply(input, preconditioned) + matrix.getEntryCount() + 8L * input.length;
            matrix.multiplyVector(preconditioned, image, productExecutor);
            // The constant that makes the remaining residual sum to 0.
            double correction = (Vectors.computeTotal(input) - Vectors.computeTotal(image)) / totalRowSum;
            Vectors.addScalar(preconditioned, correction);
            Vectors.addMultiple(image, correction, matrix.rowSum());
        }
    }
}
