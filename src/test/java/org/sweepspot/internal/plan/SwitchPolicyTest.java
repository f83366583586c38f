package org.sweepspot.internal.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sweepspot.internal.plan.SwitchPolicy.Phase;

class SwitchPolicyTest {
    @ParameterizedTest
    @CsvSource({"1, EVALUATION_SWEEPS", "2, LINEAR_SOLVES"})
    void slowRoundsLeadToLinearSolves(int slowRoundCount, Phase expected) {
        assertEquals(
                expected,
                SwitchPolicy.selectPhase(Phase.EVALUATION_SWEEPS, new SwitchPolicy.RoundHistory(slowRoundCount)));
    }

    @ParameterizedTest
    @CsvSource({
        "TILED_VALUE_ITERATION, 0.9, TILED_VALUE_ITERATION",
        "TILED_VALUE_ITERATION, 0.999, LINEAR_SOLVES",
        "EVALUATION_SWEEPS, 0.9, EVALUATION_SWEEPS",
        "EVALUATION_SWEEPS, 0.999, LINEAR_SOLVES",
        "EVALUATION_SWEEPS, 1.1, LINEAR_SOLVES"
    })
    void sweepsContinueWhileTheyAreProjectedToFinishFirst(Phase phase, double contraction, Phase expected) {
        assertEquals(
                expected, SwitchPolicy.selectPhase(phase, new SwitchPolicy.SweepHistory(1, 1e-9, contraction, 1000)));
    }
}
