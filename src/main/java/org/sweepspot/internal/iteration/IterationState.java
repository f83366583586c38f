package org.sweepspot.internal.iteration;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sweepspot.internal.graph.ProperPolicies;
import org.sweepspot.internal.kernel.BellmanOperator;
import org.sweepspot.internal.kernel.PolicyOperator;
import org.sweepspot.internal.kernel.Residual;
import org.sweepspot.internal.linalg.Vectors;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.model.ModelException;

/** Owns the values and the policy of a run of {@link IterationLoop}. Every sweep goes through here and is counted. */
public final class IterationState implements AutoCloseable {
    /** The bound on the magnitude may exceed its last measurement by this factor. */
    private static final double MAX_MAGNITUDE_GROWTH = 1.25;

    public final Model model;
    public final double discount;
    public final BellmanOperator bellman;
    public final WorkCounter counter;
    private final int[] policy;
    private @Nullable PolicyOperator policyOperator;
    private double[] values;
    private double[] previousValues;

    /** Bounds every value that the last sweep read or wrote. It grows by each residual until it is measured again. */
    private double magnitude;

    private double measuredMagnitude;
    private int repairCount;

    /** Starts from zero values and each state's first action. Closing the state closes the operator. */
    public IterationState(Model model, double discount, BellmanOperator bellman, WorkCounter counter) {
        this.model = model;
        this.discount = discount;
        this.bellman = bellman;
        this.counter = counter;
        policy = model.createFirstActionPolicy();
        values = new double[policy.length];
        previousValues = new double[policy.length];
    }

    /** For reading only; see {@link #updateValues}. */
    public double[] getValues() {
        return values;
    }

    /** The input of the last sweep. */
    public double[] getPreviousValues() {
        return previousValues;
    }

    /** The pair of each state. For reading only; see {@link #updatePolicy}. */
    public int[] getPolicy() {
        return policy;
    }

    /** Lets {@code update} modify the values in place. */
    public void updateValues(Consumer<double[]> update) {
        update.accept(values);
        measureMagnitude();
    }

    /** Lets {@code update} modify the policy in place. */
    public void updatePolicy(Consumer<int[]> update) {
        policyOperator = null;
        update.accept(policy);
    }

    /** The largest rounding error of any backup in the last sweep. */
    public double getRoundingError() {
        return bellman.getRoundingError(magnitude);
    }

    /** An improvement sweep that updates the policy. */
    public Residual improvePolicy(double tieTolerance) {
        return completeImprovement(applyGreedy(values, previousValues, tieTolerance));
    }

    /** An improvement sweep of the values alone. */
    public Residual improveValues() {
        return completeImprovement(bellman.applyMax(values, previousValues));
    }

    /** As {@link BellmanOperator#applyMaxToActiveTiles}. */
    public Residual improveActiveTiles(double threshold) {
        return completeImprovement(bellman.applyMaxToActiveTiles(values, previousValues, threshold));
    }

    /** Successive {@link #improveValues} on a stencil model. The residual covers them all, so it proves nothing. */
    public Residual improveValuesRepeatedly(int sweepCount) {
        Residual residual = bellman.applyMaxRepeatedly(values, previousValues, sweepCount);
        for (int i = 0; i < sweepCount; i++) {
            completeImprovement(residual);
        }
        return residual;
    }

    /** Repeats the last {@link #improveValues} to find its policy. Those backups are already counted. */
    public Residual recoverPolicy(double tieTolerance) {
        return applyGreedy(previousValues, values, tieTolerance);
    }

    public Residual sweepPolicy() {
        counter.countEvaluation(policy.length);
        return swapValues(getPolicyOperator().apply(values, previousValues));
    }

    /** At discount 1 an improper policy has a singular system. Repairs it, and returns whether that was needed. */
    public boolean makePolicyProper() {
        boolean wasImproper = discount == 1 && ProperPolicies.makePolicyProper(model, policy);
        if (wasImproper) {
            policyOperator = null;
            repairCount++;
        }
        return wasImproper;
    }

    int getRepairCount() {
        return repairCount;
    }

    private Residual applyGreedy(double[] input, double[] output, double tieTolerance) {
        if (model.isMarkovChain()) {
            return getPolicyOperator().apply(input, output);
        }
        policyOperator = null;
        return bellman.applyGreedy(input, output, policy, tieTolerance);
    }

    private PolicyOperator getPolicyOperator() {
        if (policyOperator == null) {
            policyOperator = bellman.restrictTo(policy);
        }
        return policyOperator;
    }

    private Residual completeImprovement(Residual residual) {
        counter.countImprovement(model.getPairCount() - residual.getSkippedPairCount());
        return swapValues(residual);
    }

    private Residual swapValues(Residual residual) {
        double[] output = previousValues;
        previousValues = values;
        values = output;
        magnitude += residual.getMaxNorm();
        if (!(magnitude <= MAX_MAGNITUDE_GROWTH * measuredMagnitude)) {
            measureMagnitude();
            magnitude += residual.getMaxNorm();
        }
        return residual;
    }

    private void measureMagnitude() {
        measuredMagnitude = Vectors.computeMaxNorm(values);
        magnitude = measuredMagnitude;
        if (!(magnitude < Double.MAX_VALUE / 4)) {
            throw new ModelException("the values overflow double precision (discount=" + discount + ", max |reward|="
                    + Vectors.computeMaxNorm(model.getRewards()) + ")");
        }
    }

    @Override
    public void close() {
        bellman.close();
    }
}
