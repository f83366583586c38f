package org.sweepspot.solve;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.sweepspot.solve.Solvers.EPSILON;
import static org.sweepspot.solve.Solvers.assertBoundHolds;
import static org.sweepspot.solve.Solvers.assertSolved;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.sweepspot.internal.storage.Objective;
import org.sweepspot.model.Mdp;
import org.sweepspot.model.ModelException;
import org.sweepspot.problems.FrozenLake;
import org.sweepspot.problems.Problems;
import org.sweepspot.solve.RandomModels.Rewards;

class DiscountedTest {
    private static final double[] DISCOUNTS = {0, 0.5, 0.9, 0.99, 0.999};

    @ParameterizedTest
    @MethodSource(Solvers.ALL)
    void agreesWithTheLinearProgramFromAnyStart(Solver method) {
        for (int seed = 0; seed < 200; seed++) {
            Mdp mdp = RandomModels.of(seed, 9);
            double discount = DISCOUNTS[seed % 5];
            Solver solver = method.discount(discount)
                    .kernel(List.of(KernelChoice.values()).get(seed % 3));
            if (seed % 7 < 2) {
                solver = solver.initialPolicy(InitialPolicy.random(seed));
            }
            if (seed % 7 % 3 == 1) {
                solver = solver.initialValues(new SplittableRandom(seed)
                        .doubles(mdp.states(), -50, 50)
                        .toArray());
            }
            double[] expected = Oracle.solveLinearProgram(mdp, discount);
            Solution solution = solver.solve(mdp);
            assertSolved(expected, solution, "seed " + seed);
            assertArrayEquals(
                    expected,
                    Oracle.computeDiscountedValues(mdp, solution.policy(), discount),
                    EPSILON,
                    "seed " + seed);
        }
    }

    @ParameterizedTest
    @MethodSource(Solvers.ALL)
    void boundHoldsHoweverEarlyItStops(Solver method) {
        for (int seed = 0; seed < 150; seed++) {
            Mdp mdp = RandomModels.of(seed, 9, Rewards.REAL).withDiscount(DISCOUNTS[seed % 5]);
            double[] expected = Oracle.solveLinearProgram(mdp, DISCOUNTS[seed % 5]);
            Solution capped = method.maxIterations(1 + seed % 3).solve(mdp);
            assertTrue(capped.improvements() <= 1 + seed % 3);
            assertBoundHolds(expected, capped, "capped, seed " + seed);
            assertBoundHolds(expected, method.theta(0.1).solve(mdp), "theta, seed " + seed);
            Solution coarse = method.epsilon(0.5).solve(mdp);
            assertBoundHolds(expected, coarse, "rough, seed " + seed);
            assertArrayEquals(expected, Oracle.computeDiscountedValues(mdp, coarse.policy(), DISCOUNTS[seed % 5]), 0.5);
        }
    }

    @ParameterizedTest
    @MethodSource(Solvers.ALL)
    void minimizingFindsTheCheapestPolicy(Solver method) {
        for (int seed = 0; seed < 30; seed++) {
            Mdp mdp = RandomModels.of(seed, 4, Rewards.MIXED);
            double[] minCosts = Objective.MINIMIZE.applySign(Oracle.maximizeOverPolicies(
                    mdp, policy -> Objective.MINIMIZE.applySign(Oracle.computeDiscountedValues(mdp, policy, 0.9))));
            assertSolved(minCosts, method.discount(0.9).minimize().solve(mdp), "seed " + seed);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 662, 169472", "2, 332, 106176", "5, 134, 68352", "20, 36, 51776", "0, 11, 17831"})
    void countsTheTextbookWorkOnEveryKernel(int m, long improvements, long backups) {
        Solver method = m == 0 ? Solver.policyIteration() : Solver.modifiedPolicyIteration(m);
        for (KernelChoice kernel : KernelChoice.values()) {
            Solution solution = method.theta(1e-10).kernel(kernel).solve(FrozenLake.eightByEight());
            assertEquals(improvements, solution.improvements());
            assertEquals(backups, solution.backups().total());
            assertEquals(0.414640361800, solution.value(0), 1e-8);
        }
    }

    @ParameterizedTest
    @MethodSource(Solvers.ALL)
    void anAccuracyBeyondDoublesEndsWithATrueBound(Solver method) {
        Solution solution = method.epsilon(1e-25).solve(FrozenLake.eightByEight());
        assertEquals(Outcome.PRECISION, solution.outcome());
        assertTrue(solution.errorBound().orElseThrow() < 1e-10);
        assertEquals(0.414640361800, solution.value(0), 1e-11);
    }

    @ParameterizedTest
    @MethodSource(Solvers.ALL)
    void largeValuesAreRefinedToEpsilon(Solver method) {
        double discount = 1 - 0x1p-10;
        Mdp mdp = Mdp.builder()
                .add(0, 0, 1, 1, 0x1p16)
                .add(1, 0, 0, 1, 0x1p16 + 2)
                .add(2, 0, 2, 1, 0)
                .build();
        double[] expected = {
            0x1p26 + 2 * discount / (1 - discount * discount), 0x1p26 + 2 / (1 - discount * discount), 0
        };
        Solution solution = method.discount(discount).solve(mdp);
        assertTrue(solution.converged());
        assertArrayEquals(expected, solution.values(), EPSILON);
    }

    /** A current action that nearly ties with the best, on a cycle of period m, makes a sweep that mixes the two oscillate. */
    @Test
    void convergesWithANearTieOnAPeriodicChain() {
        Mdp mdp = Mdp.builder()
                .add(0, 0, 1, 1, 1)
                .add(0, 1, 1, 1, 1 + 1e-10)
                .add(1, 0, 0, 1, 0)
                .build();
        Solution solution = Solver.modifiedPolicyIteration(2).discount(0.999).solve(mdp);
        assertSolved(Oracle.computeDiscountedValues(mdp, new int[] {1, 0}, 0.999), solution, "near tie");
    }

    @ParameterizedTest
    @MethodSource(Solvers.ALL)
    void aWarmStartSavesTheWork(Solver method) {
        Mdp lake = FrozenLake.eightByEight();
        Solution exact = Solver.policyIteration().epsilon(1e-10).solve(lake);
        Solution again = method.initialValues(exact.values())
                .initialPolicy(InitialPolicy.of(exact.policy()))
                .solve(lake);
        assertEquals(1, again.improvements());
        assertArrayEquals(exact.policy(), again.policy());
        assertEquals(1, method.initialValues(exact.values()).solve(lake).improvements());
    }

    @Test
    void rejectsOversizedLuMissingDiscountAndOverflow() {
        Mdp large = Problems.named("lake:size=400");
        for (Evaluation dense : Arrays.asList(Evaluation.DENSE_LU, Evaluation.COMMONS_LU)) {
            assertTrue(assertThrows(
                            ModelException.class,
                            () -> Solver.policyIteration(dense).solve(large))
                    .getMessage()
                    .contains("dense LU of 160000 states"));
        }
        Mdp huge = Mdp.builder().add(0, 0, 0, 1, 1e308).build();
        assertTrue(assertThrows(ModelException.class, () -> Solver.auto().solve(huge))
                .getMessage()
                .contains("discount"));
        assertTrue(assertThrows(
                        ModelException.class, () -> Solver.auto().discount(0.99).solve(huge))
                .getMessage()
                .contains("overflow"));
    }
}
