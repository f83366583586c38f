package org.sweepspot.internal.storage;

import org.sweepspot.model.Labels;
import org.sweepspot.model.ModelException;

/** A model's CSR arrays, whose rows are not yet sorted, merged, rescaled or validated. */
public record RawModel(
        int[] firstPair,
        int[] action,
        double[] reward,
        double[] termination,
        int[] rowStart,
        int[] successor,
        double[] probability) {

    public static final double SUM_TOLERANCE = 1e-5;

    /** Normalizes the rows in place and transfers the arrays to the result. The offset arrays must not decrease. */
    public Model validate(Labels stateLabels, Labels actionLabels) {
        PairIndex pairs = validatePairs(stateLabels, actionLabels);
        RowTable rows = new RowNormalizer(getRows(), pairs.getStateCount())
                .normalizeRows(pair -> describePair(pairs.getState(pair), pair, stateLabels, actionLabels));
        return Model.create(new CsrModel(pairs, rows), reward);
    }

    RowTable getRows() {
        return new RowTable(rowStart, successor, probability, termination, 0);
    }

    /** Validates all but the rows. Only the sole pair of a state may have an infinite reward. */
    PairIndex validatePairs(Labels stateLabels, Labels actionLabels) {
        if (firstPair.length < 2) {
            throw new ModelException("the model has no states");
        }
        for (int s = 0; s + 1 < firstPair.length; s++) {
            validateState(s, stateLabels, actionLabels);
        }
        return new PairIndex(firstPair, action);
    }

    private void validateState(int s, Labels stateLabels, Labels actionLabels) {
        int first = firstPair[s], end = firstPair[s + 1];
        if (first == end) {
            throw new ModelException("state " + stateLabels.get(s) + " has no actions");
        }
        for (int p = first; p < end; p++) {
            if (p > first && action[p] <= action[p - 1]) {
                throw new ModelException(describePair(s, p, stateLabels, actionLabels) + ": the action is given twice");
            }
            if (!Double.isFinite(reward[p]) && (end - first > 1 || Double.isNaN(reward[p]))) {
                throw new ModelException(describePair(s, p, stateLabels, actionLabels) + ": the reward is " + reward[p]
                        + ", not a finite number");
            }
        }
    }

    private String describePair(int state, int pair, Labels stateLabels, Labels actionLabels) {
        return "state " + stateLabels.get(state) + ", action " + actionLabels.get(action[pair]);
    }

    /** Whether probabilities with this sum are accepted, and rescaled. */
    public static boolean isNearOne(double sum) {
        return Math.abs(sum - 1) <= SUM_TOLERANCE * (1 + 1e-9);
    }
}
