package org.sweepspot.internal.plan;

import java.util.SplittableRandom;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.internal.storage.RowCursor;

/**
 * Statistics of a fixed random sample of pairs. The first two are shares of the probability of moving to another
 * nonterminal state.
 *
 * @param lowerShare leads to a lower index
 * @param localShare changes the index by at most an eighth of the states, as a quarter of random transitions do
 * @param terminatingShare the pairs of nonterminal states that can end the episode at once
 */
record TransitionSample(double lowerShare, double localShare, double terminatingShare) {
    private static final int SAMPLE_SIZE = 256;
    private static final Tuning.GaussSeidel TUNING = Tuning.DEFAULT.gaussSeidel();

    static TransitionSample create(Model model) {
        int stateCount = model.getStateCount(), sampleSize = Math.min(SAMPLE_SIZE, stateCount), terminatingCount = 0;
        double total = Double.MIN_NORMAL, lower = 0, local = 0;
        RowCursor row = model.createCursor();
        SplittableRandom random = new SplittableRandom(0);
        for (int i = 0; i < sampleSize; i++) {
            int s = random.nextInt(stateCount);
            row.seek(s, random.nextInt(model.getFirstPair(s), model.getFirstPair(s + 1)));
            boolean terminates = row.getTerminationProbability() > 0;
            while (row.next()) {
                int offset = row.getSuccessor() - s;
                if (offset != 0 && model.isTerminal(row.getSuccessor())) {
                    terminates = true;
                } else if (offset != 0) {
                    total += row.getProbability();
                    lower += offset < 0 ? row.getProbability() : 0;
                    local += Math.abs(offset) <= stateCount / 8 ? row.getProbability() : 0;
                }
            }
            terminatingCount += terminates ? 1 : 0;
        }
        return new TransitionSample(lower / total, local / total, (double) terminatingCount / sampleSize);
    }

    boolean isNearlyTriangular() {
        return Math.min(lowerShare, 1 - lowerShare) <= TUNING.maxOpposingShare();
    }

    boolean isLocal() {
        return localShare >= TUNING.minLocalShare();
    }

    /** Whether most states are several transitions from termination, so that values must spread from there. */
    boolean hasDistantTermination() {
        return terminatingShare <= TUNING.maxTerminatingShare();
    }
}
