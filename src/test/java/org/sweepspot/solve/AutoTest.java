package org.sweepspot.solve;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Named.named;
import static org.sweepspot.solve.Solvers.EPSILON;
import static org.sweepspot.solve.Solvers.assertBoundHolds;
import static org.sweepspot.solve.Solvers.assertSolved;
import static org.sweepspot.solve.StructuredModels.createClusters;
import static org.sweepspot.solve.StructuredModels.createCorridor;
import static org.sweepspot.solve.StructuredModels.createDepletion;
import static org.sweepspot.solve.StructuredModels.createRing;
import static org.sweepspot.solve.StructuredModels.createSavings;
import static org.sweepspot.solve.StructuredModels.createTerrain;
import static org.sweepspot.solve.StructuredModels.shuffleStates;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sweepspot.model.Mdp;
import org.sweepspot.problems.Problems;

/** Every phase of the automatic method, against exact policy iteration on the plain kernel. */
class AutoTest {
    private static final double[] DISCOUNTS = {0.6, 0.95, 0.999, 0.9999};
    private static final Solver EXACT =
            Solver.policyIteration().kernel(KernelChoice.CSR).epsilon(1e-9);

    static Stream<Named<LongFunction<Mdp>>> kinds() {
        return Stream.of(
                named("lake", seed -> Problems.named("lake:size=45,seed=" + seed)),
                named("maze", seed -> Problems.named("maze:size=50,walls=0.25,seed=" + seed)),
                named("queue", seed -> Problems.named("queue:size=36,seed=" + seed)),
                named("garnet", seed -> Problems.named("garnet:states=300,actions=8,seed=" + seed)),
                named("shuffled maze", seed -> shuffleStates(Problems.named("maze:size=30,seed=" + seed), seed)),
                named("shuffled queue", seed -> shuffleStates(Problems.named("queue:size=24,seed=" + seed), seed)),
                named(
                        "shuffled lake",
                        seed -> shuffleStates(Problems.named("lake:size=20,holes=0.1,seed=" + seed), seed)),
                named("post-decision states", seed -> StructuredModels.createPostDecisionModel(600, seed)),
                named("terrain", seed -> createTerrain(25, 0, seed)),
                named("terrain whose goal pays", seed -> createTerrain(25, 1, seed)),
                named("depletion", seed -> createDepletion(901, seed)),
                named("shuffled depletion", seed -> shuffleStates(createDepletion(901, seed), seed)),
                named("corridor", seed -> createCorridor(1500, seed)),
                named("ring", seed -> createRing(1201, seed)),
                named("shuffled ring", seed -> shuffleStates(createRing(701, seed), seed)),
                named("clusters", seed -> createClusters(500, seed)),
                named("savings", seed -> createSavings(260, 0, seed)),
                named("savings that can end", seed -> createSavings(150, 0.01, seed)));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void findsTheOptimumAndItsBoundHoldsAtAnyStop(LongFunction<Mdp> kind) {
        for (int seed = 0; seed < 2 * DISCOUNTS.length; seed++) {
            Mdp mdp = kind.apply(seed).withDiscount(DISCOUNTS[seed / 2]);
            double[] expected = EXACT.solve(mdp).values();
            Solver auto = seed % 2 == 0
                    ? Solver.auto()
                    : Solver.auto()
                            .initialPolicy(InitialPolicy.random(seed))
                            .initialValues(new SplittableRandom(seed)
                                    .doubles(mdp.states(), -1e3, 1e3)
                                    .toArray());
            Solution solution = auto.solve(mdp);
            assertSolved(expected, solution, "seed " + seed);
            Solution policyValues = EXACT.initialPolicy(InitialPolicy.of(solution.policy()))
                    .maxIterations(1)
                    .solve(mdp);
            assertArrayEquals(expected, policyValues.values(), EPSILON, "seed " + seed);
            for (long cap = 1; cap < solution.improvements(); cap *= 5) {
                Solution capped = auto.maxIterations(cap).solve(mdp);
                assertTrue(capped.improvements() <= cap);
                assertBoundHolds(expected, capped, "seed " + seed + ", cap " + cap);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void plansAHorizonAsThePlainKernelDoes(LongFunction<Mdp> kind) {
        Mdp mdp = kind.apply(1);
        Solver horizon = Solver.auto().horizon(40);
        assertSolved(horizon.kernel(KernelChoice.CSR).solve(mdp).values(), horizon.solve(mdp), "");
    }

    @Test
    void givesTheSameBitsOnAnyNumberOfThreads() {
        for (Mdp model : List.of(
                Problems.named("maze:size=200"),
                Problems.named("queue:size=130"),
                Problems.named("garnet:states=5000,actions=8"),
                createTerrain(90, 0, 1),
                createClusters(5000, 1),
                createSavings(600, 0, 1))) {
            Mdp mdp = model.withDiscount(0.98);
            String name = mdp.toString();
            Solution singleThreaded = Solver.auto().threads(1).solve(mdp);
            Solution shared = Solver.auto().threads(3).solve(mdp);
            assertArrayEquals(singleThreaded.values(), shared.values(), name);
            assertArrayEquals(singleThreaded.policy(), shared.policy(), name);
            assertEquals(singleThreaded.backups(), shared.backups(), name);
        }
    }

    @Test
    void usesSweepsAndActionEliminationOnARapidlyMixingChain() {
        Mdp mdp = Problems.named("garnet:states=2000,actions=20,successors=10").withDiscount(0.999);
        Solution solution = Solver.auto().solve(mdp);
        assertEquals(0, solution.backups().multiplyAdds());
        assertTrue(solution.backups().improvement() < mdp.pairs());
    }

    @Test
    void keepsSweepingWhereASolveWouldSpanMostOfTheModel() {
        Solution solution = Solver.auto().solve(Problems.named("garnet:states=10000,successors=2"));
        assertTrue(solution.converged());
        assertEquals(0, solution.backups().multiplyAdds());
    }

    @Test
    void switchesToLinearSolvesOnALongCorridor() {
        Solution solution = Solver.auto().discount(0.9999).solve(createCorridor(20_000, 1));
        assertTrue(solution.converged() && solution.backups().multiplyAdds() > 0);
        assertTrue(solution.improvements() < 200, "value iteration would need 200,000");
    }

    @Test
    void orderedSweepsSolveAShuffledMazeInFewerSweepsThanItsWidth() {
        Solution solution = Solver.auto().discount(0.999).solve(shuffleStates(Problems.named("maze:size=100"), 1));
        assertTrue(solution.converged() && solution.improvements() < 100);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1})
    void gaussSeidelSweepsCrossATerrainInAFewRounds(double goalReward) {
        Solution solution = Solver.auto().discount(0.999).solve(createTerrain(100, goalReward, 1));
        assertTrue(solution.converged() && solution.improvements() < 20, solution.toString());
        assertEquals(0, solution.backups().multiplyAdds());
    }

    @Test
    void gaussSeidelSweepsFollowATriangularModel() {
        Solution solution = Solver.auto().discount(0.9999).solve(createDepletion(10_000, 1));
        assertTrue(solution.converged() && solution.improvements() <= 5, solution.toString());
        assertEquals(0, solution.backups().multiplyAdds());
    }

    @Test
    void shuffledAcyclicModelConvergesInTwoImprovements() {
        Solution solution = Solver.auto().discount(0.99).solve(shuffleStates(createDepletion(10_000, 1), 1));
        assertTrue(solution.converged());
        assertEquals(2, solution.improvements());
        assertEquals(0, solution.backups().evaluation() + solution.backups().multiplyAdds());
    }

    @Test
    void temporalTilingStopsAtTheIterationLimitWithTheValuesOfValueIteration() {
        Mdp queue = Problems.named("queue:size=730");
        Solution expected = Solver.valueIteration().maxIterations(30).solve(queue);
        Solution actual = Solver.auto().maxIterations(30).solve(queue);
        assumeTrue(actual.kernel().startsWith("vector"));
        assertEquals(expected.backups(), actual.backups());
        assertArrayEquals(expected.values(), actual.values());
    }

    @Test
    void extrapolationReducesSweepCount() {
        Mdp queue = Problems.named("queue:size=64").withDiscount(0.999);
        long plain = Solver.valueIteration().solve(queue).improvements();
        assertTrue(Solver.auto().solve(queue).improvements() < 0.8 * plain);
    }
}
