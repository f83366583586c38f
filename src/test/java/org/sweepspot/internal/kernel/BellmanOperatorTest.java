package org.sweepspot.internal.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.sweepspot.internal.access.MdpAccess;
import org.sweepspot.internal.kernel.vector.VectorSupport;
import org.sweepspot.internal.plan.Method;
import org.sweepspot.internal.plan.ModelProfile;
import org.sweepspot.internal.plan.Planner;
import org.sweepspot.internal.plan.SolveOptions;
import org.sweepspot.internal.storage.Model;
import org.sweepspot.model.Mdp;
import org.sweepspot.model.MdpBuilder;
import org.sweepspot.problems.Problems;
import org.sweepspot.solve.KernelChoice;
import org.sweepspot.solve.Solution;
import org.sweepspot.solve.Solver;

/** One contract for every kernel: the sweeps of the plain one, on any number of threads. */
class BellmanOperatorTest {
    private static final double DISCOUNT = 0.97;

    static Stream<Arguments> listModels() {
        return Stream.of(
                arguments(Problems.named("lake:size=171,holes=0.1"), "vector-compass"),
                arguments(Problems.named("lake:size=13,success=1"), "vector-compass"),
                arguments(Problems.named("maze:size=67,walls=0.3"), "vector-compass"),
                arguments(Problems.named("tiled-lake:size=72,tile=4"), "vector-stencil"),
                arguments(Problems.named("queue:size=125"), "vector-stencil"),
                arguments(createRandomStencil(1, 1003, 1, 2), "vector-stencil"),
                arguments(createRandomStencil(2, 2999, 7, 8), "vector-stencil"),
                arguments(createRandomStencil(3, 2000, 4, 4), "vector-stencil"),
                arguments(Problems.named("garnet:states=3001,actions=5,successors=4"), "csr-pruned"),
                arguments(Problems.named("garnet:states=61,actions=9,successors=61"), "csr-pruned"),
                arguments(Problems.named("garnet:states=203,actions=75,successors=2"), "csr-pruned"),
                arguments(createBandedModel(1e-4), "csr-pruned"),
                arguments(createBandedModel(0), "shared-rows"),
                arguments(createSavingsModel(), "shared-rows"));
    }

    /** Random weights and offsets, with blocked offsets, terminal states and a few irregular states. */
    private static Mdp createRandomStencil(long seed, int states, int actions, int offsetCount) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] offsets = random.ints(-40, 41)
                .filter(o -> o != 0)
                .distinct()
                .limit(offsetCount)
                .toArray();
        double[] weights = random.doubles((long) actions * offsetCount, 0, 1.0 / offsetCount)
                .toArray();
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < states; s++) {
            int irregularity = random.nextInt(100);
            if (irregularity < 4) {
                builder.add(s, 0, irregularity == 0 ? random.nextInt(states) : s, 1, 0);
                continue;
            }
            for (int a = 0; a < actions; a++) {
                double reward = random.nextDouble();
                double stayProbability = 1;
                for (int k = 0; k < offsetCount; k++) {
                    int next = s + offsets[k];
                    if (next >= 0 && next < states && irregularity != 10 + k) {
                        builder.add(s, a, next, weights[a * offsetCount + k], reward);
                        stayProbability -= weights[a * offsetCount + k];
                    }
                }
                builder.add(s, a, s, stayProbability, reward);
            }
        }
        return builder.build();
    }

    /** Many actions, whose rows depend on the action and on the state modulo 3. */
    private static Mdp createSavingsModel() {
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < 600; s++) {
            for (int a = 0; a <= s / 3; a++) {
                for (int income = 0; income < 3; income++) {
                    builder.add(s, a, 3 * a + income, income == s % 3 ? 0.5 : 0.25, Math.log(s / 3.0 - a + 0.5));
                }
            }
        }
        return builder.build();
    }

    /** With a {@code perturbation} of 0, pairs share rows. */
    private static Mdp createBandedModel(double perturbation) {
        SplittableRandom random = new SplittableRandom(4);
        MdpBuilder builder = Mdp.builder();
        for (int s = 0; s < 500; s++) {
            for (int a = 0; a < 12; a++) {
                double reward = random.nextDouble(-4, 4);
                for (int i = 0; i < 19; i++) {
                    builder.add(
                            s,
                            a,
                            Math.max(0, Math.min(499, s + 3 * a - i)),
                            1.0 / 19 + (i - 9) * perturbation * (a + 1) / 12,
                            reward);
                }
            }
        }
        return builder.build();
    }

    @ParameterizedTest
    @MethodSource("listModels")
    void sweepsAsThePlainKernelDoes(Mdp mdp, String name) {
        Model model = MdpAccess.getModel(mdp);
        double[] values = new SplittableRandom(9).doubles(mdp.states(), -1, 1).toArray();
        model.getTerminalStates().stream().forEach(s -> values[s] = 0);
        double[] expected = new double[values.length];
        double[] actual = new double[values.length];
        double[] threadedValues = new double[values.length];
        try (Fixture plain = new Fixture(new ScalarKernel(model.withCsrStorage(), DISCOUNT), model, 1);
                Fixture tuned = Fixture.createTuned(model, 1);
                Fixture threaded = Fixture.createTuned(model, 3)) {
            assertEquals(
                    VectorSupport.getFallbackReason().isPresent() && name.startsWith("vector") ? "csr" : name,
                    tuned.bellman.getKernel().getName());
            // Enough sweeps for the JIT to take over, since compiled vector code is other code than interpreted.
            for (int i = 0; i < 90; i++) {
                Residual expectedResidual = runSweep(plain, i, values, expected);
                Residual actualResidual = runSweep(tuned, i, values, actual);
                Residual threadedResidual = runSweep(threaded, i, values, threadedValues);
                double rounding = tuned.bellman.getRoundingError(
                        Arrays.stream(values).map(Math::abs).max().orElseThrow() + expectedResidual.getMaxNorm());
                assertArrayEquals(expected, actual, rounding);
                assertEquals(expectedResidual.getMin(), actualResidual.getMin(), rounding);
                assertEquals(expectedResidual.getMax(), actualResidual.getMax(), rounding);
                assertEquals(expectedResidual.getChangedActionCount(), actualResidual.getChangedActionCount());
                assertArrayEquals(plain.policy(), tuned.policy());
                assertArrayEquals(actual, threadedValues);
                assertEquals(actualResidual.getSpan(), threadedResidual.getSpan());
                assertEquals(actualResidual.getSkippedPairCount(), threadedResidual.getSkippedPairCount());
                System.arraycopy(expected, 0, values, 0, values.length);
            }
        }
    }

    private record Fixture(BellmanOperator bellman, int[] policy) implements AutoCloseable {
        Fixture(SweepKernel kernel, Model model, int threadCount) {
            this(new BellmanOperator(model, DISCOUNT, kernel, threadCount), model.createFirstActionPolicy());
        }

        static Fixture createTuned(Model model, int threadCount) {
            return new Fixture(
                    Planner.createPlan(
                                    ModelProfile.create(model),
                                    new SolveOptions(new Method.Automatic())
                                            .with(options -> options.kernel = KernelChoice.VECTOR))
                            .createKernel(model, DISCOUNT),
                    model,
                    threadCount);
        }

        @Override
        public void close() {
            bellman.close();
        }
    }

    private static Residual runSweep(Fixture fixture, int round, double[] values, double[] next) {
        return switch (round % 3) {
            case 0 -> fixture.bellman.applyGreedy(values, next, fixture.policy, round % 2 == 0 ? 1e-9 : 0.0123);
            case 1 -> fixture.bellman.restrictTo(fixture.policy).apply(values, next);
            default -> fixture.bellman.applyMax(values, next);
        };
    }

    @ParameterizedTest
    @MethodSource("listModels")
    void skipsOnlyStatesThatWouldNotChange(Mdp mdp, String name) {
        Model model = MdpAccess.getModel(mdp).withRewards(new double[mdp.pairs()]);
        double[][] expected = new double[2][mdp.states()];
        double[][] tiledValues = new double[2][mdp.states()];
        int source = model.getTerminalStates().nextClearBit(mdp.states() / 2);
        expected[0][source] = tiledValues[0][source] = 1;
        long skipped = 0;
        try (Fixture untiled = Fixture.createTuned(model, 1);
                Fixture tiled = Fixture.createTuned(model, 3)) {
            for (int i = 0; i < 40; i++) {
                untiled.bellman.applyMax(expected[i % 2], expected[1 - i % 2]);
                skipped += tiled.bellman
                        .applyMaxToActiveTiles(tiledValues[i % 2], tiledValues[1 - i % 2], Double.MIN_VALUE)
                        .getSkippedPairCount();
                assertArrayEquals(expected[1 - i % 2], tiledValues[1 - i % 2], name);
            }
            assertTrue(skipped > 0 || tiled.bellman.getKernel().getBandwidth() == 0 || mdp.states() < 10_000, name);
        }
    }

    static Stream<Arguments> listStencilModels() {
        return listModels().filter(model -> model.get()[1].toString().startsWith("vector"));
    }

    @ParameterizedTest
    @MethodSource("listStencilModels")
    void temporalTilingGivesTheBitsOfSeparateSweeps(Mdp mdp, String name) {
        Model model = MdpAccess.getModel(mdp);
        for (int sweepCount : new int[] {2, 5, 16}) {
            double[] start =
                    new SplittableRandom(9).doubles(mdp.states(), -1, 1).toArray();
            double[][] expected = {start.clone(), new double[start.length]};
            double[][] actual = {start, new double[start.length]};
            try (Fixture separate = Fixture.createTuned(model, 1);
                    Fixture tiled = Fixture.createTuned(model, 3)) {
                double maxNorm = 0;
                for (int i = 0; i < sweepCount; i++) {
                    maxNorm = Math.max(
                            maxNorm,
                            separate.bellman
                                    .applyMax(expected[i % 2], expected[1 - i % 2])
                                    .getMaxNorm());
                }
                assertEquals(
                        maxNorm,
                        tiled.bellman
                                .applyMaxRepeatedly(actual[0], actual[1], sweepCount)
                                .getMaxNorm(),
                        name);
                assertArrayEquals(expected, actual, name);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("listModels")
    void writesNoSubnormalValue(Mdp mdp, String name) {
        Model model = MdpAccess.getModel(mdp).withRewards(new double[mdp.pairs()]);
        double[] values = new double[mdp.states()];
        Arrays.fill(values, Double.MIN_NORMAL);
        try (Fixture kernel = Fixture.createTuned(model, 1)) {
            for (int round = 0; round < 4; round++) {
                double[] next = new double[values.length];
                runSweep(kernel, round, values, next);
                assertArrayEquals(new double[values.length], next, name);
            }
        }
    }

    @Test
    void interleavedRowsGiveTheValuesOfPlainOnes() {
        for (Mdp mdp : List.of(
                Problems.named("garnet:states=9001,actions=4,successors=5"),
                Problems.named("garnet:states=9003,actions=5,successors=4").withTerminals(0, 17, 9002))) {
            double[] rewards =
                    new SplittableRandom(1).doubles(mdp.pairs(), -1, 1).toArray();
            Arrays.setAll(
                    rewards,
                    p -> mdp.isTerminal(p / mdp.actions(0).length)
                            ? 0
                            : p % 11 == 3 ? Double.NEGATIVE_INFINITY : rewards[p]);
            Mdp restricted = mdp.withRewards(rewards).withDiscount(0.8);
            Solver solver = Solver.valueIteration().theta(1e-9);
            Solution expected = solver.kernel(KernelChoice.CSR).solve(restricted),
                    actual = solver.threads(1).solve(restricted);
            assertEquals(VectorSupport.getFallbackReason().isEmpty() ? "vector-interleaved" : "csr", actual.kernel());
            assertArrayEquals(expected.values(), actual.values(), 1e-12);
            assertEquals(expected.backups(), actual.backups());
            assertArrayEquals(
                    actual.values(), solver.threads(3).solve(restricted).values());
        }
    }

    @Test
    void aScalarSweepAllocatesNothing() {
        Model model = MdpAccess.getModel(Problems.named("garnet:states=500"));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] values = new double[500];
        double[] next = new double[500];
        try (Fixture kernel = Fixture.createTuned(model, 1)) {
            long least = Long.MAX_VALUE;
            for (int attempt = 0; attempt < 5; attempt++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int round = 0; round < 30; round++) {
                    runSweep(kernel, round, values, next);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertEquals(0, least);
            assertTrue(next[0] != 0);
        }
    }
}
