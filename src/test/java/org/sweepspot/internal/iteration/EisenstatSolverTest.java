package org.sweepspot.internal.iteration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sweepspot.internal.access.MdpAccess;
import org.sweepspot.internal.kernel.MarkovChain;
import org.sweepspot.model.Mdp;
import org.sweepspot.model.MdpBuilder;

class EisenstatSolverTest {
    private static final int STATE_COUNT = 300;
    private static final double DISCOUNT = 0.999;
    private static final double TOLERANCE = 1e-9;

    /** A chain whose states move by each offset from {@code minOffset} to {@code maxOffset}. */
    private static MarkovChain createBandedChain(int minOffset, int maxOffset, double terminationProbability) {
        SplittableRandom random = new SplittableRandom(1);
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < STATE_COUNT; s++) {
            double reward = random.nextDouble(),
                    probability = (1 - terminationProbability) / (maxOffset - minOffset + 1);
            for (int offset = minOffset; offset <= maxOffset; offset++) {
                builder.add(s, 0, Math.clamp(s + offset, 0, STATE_COUNT - 1), probability, reward);
            }
            builder.add(s, 0, s, terminationProbability, reward, true);
        }
        return MarkovChain.create(MdpAccess.getModel(builder.build()));
    }

    private static EisenstatSolver createSolver(boolean deflates) {
        return new EisenstatSolver(STATE_COUNT, DISCOUNT, deflates, new WorkCounter(WorkCounter.Limits.NONE, null));
    }

    /** The preconditioner is exact on triangular and tridiagonal chains, which therefore get one step. */
    @ParameterizedTest
    @CsvSource({"0, 5, 0, 0.1", "-5, 0, 0, 0.1", "-1, 1, 0, 0.1", "-1, 1, 0.01, 0.1", "-9, 12, 0, 4", "-9, 12, 0.01, 4"
    })
    void meetsTheToleranceWithinTheLimit(
            int minOffset, int maxOffset, double terminationProbability, double stepsPerDigit) {
        MarkovChain chain = createBandedChain(minOffset, maxOffset, terminationProbability);
        double[] values =
                new SplittableRandom(2).doubles(STATE_COUNT, -100, 100).toArray();
        assertTrue(createSolver(terminationProbability == 0).solve(chain, values, TOLERANCE, stepsPerDigit));
        double[] backups = new double[STATE_COUNT];
        for (int s = 0; s < STATE_COUNT; s++) {
            backups[s] = chain.reward()[s] + DISCOUNT * chain.computeExpectation(s, values);
        }
        assertArrayEquals(backups, values, 2 * TOLERANCE);
    }

    @Test
    void reportsTheLimit() {
        assertFalse(createSolver(true).solve(createBandedChain(-9, 9, 0), new double[STATE_COUNT], TOLERANCE, 0.2));
    }
}
