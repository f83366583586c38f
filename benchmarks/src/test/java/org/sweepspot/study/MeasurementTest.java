package org.sweepspot.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sweepspot.bench.Family;
import org.sweepspot.bench.Instance;
import org.sweepspot.bench.Instance.Start;
import org.sweepspot.bench.Methods;

class MeasurementTest {
    private static BackupCounter.Result countModel(String name, String discount) {
        Instance instance = PlanTest.createPlan("model", name, "discount", discount)
                .createInstances()
                .getFirst();
        return BackupCounter.countInstance(instance, List.of(5));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "MODEL")
    void everyFamilyIsNontrivialAndCountsEveryPair(Family family) {
        var result = BackupCounter.countInstance(Instance.createBase(family, 64, 1, Start.FIRST), List.of(5));
        assertFalse(result.profile().isTrivial());
        assertEquals(64 * family.getDefaultActionCount(), result.profile().pairs(), family.getDefaultActionCount() - 1);
        assertEquals(
                List.of("1", "5", "m-auto", "frontal-lu", "krylov"),
                result.counts().stream().map(Count::method).toList());
        for (Count count : result.counts()) {
            assertEquals(count.improvements() * result.profile().pairs(), count.improvementBackups(), count.method());
        }
    }

    @Test
    void builtInQueueHasNoDecision() {
        assertEquals(0, countModel("queue:size=8", "0.99").profile().decisionShare());
        Instance queue = Instance.createBase(Family.QUEUE, 64, 1, Start.FIRST).withDiscount(Instance.BASE, 0.5);
        assertTrue(BackupCounter.countInstance(queue, List.of()).profile().isTrivial());
    }

    @Test
    void gridOfMExtendsPastTheOptimum() {
        assertEquals(List.of(2, 3, 4, 6, 8, 11, 16, 23), BackupCounter.M_GRID.subList(0, 8));
        List<Count> finite =
                BackupCounter.countInstance(Instance.createBase(Family.LAKE, 64, 1, Start.FIRST), List.of())
                        .counts()
                        .stream()
                        .filter(count -> Methods.isFiniteM(count.method()))
                        .sorted(Comparator.comparingInt(count -> Integer.parseInt(count.method())))
                        .toList();
        long fewestBackups =
                finite.stream().mapToLong(Count::getTotalBackups).min().orElseThrow();
        assertTrue(finite.getLast().getTotalBackups() > 1.5 * fewestBackups);
    }

    @Test
    void fullStudyTimesTheHeadlineSeriesInDedicatedForks() {
        var result = BackupCounter.countInstance(Instance.createBase(Family.LAKE, 64, 1, Start.FIRST), List.of());
        var other = BackupCounter.countInstance(Instance.createBase(Family.MAZE, 64, 1, Start.FIRST), List.of());
        Function<String, List<Schedule.Run>> schedule = preset -> new Schedule(PlanTest.createPlan("study", preset))
                .createRuns(List.of(result.profile()), result.counts());
        assertEquals(
                List.of("csr-1-1", "vector-1-1"),
                schedule.apply("default").stream().map(Schedule.Run::name).toList());
        assertEquals(
                List.of("csr-1-1", "vector-1-1"),
                new Schedule(PlanTest.createPlan("study", "full"))
                                .createRuns(
                                        List.of(other.profile(), result.profile()),
                                        Stream.concat(other.counts().stream(), result.counts().stream())
                                                .toList())
                                .stream()
                                .limit(2)
                                .map(Schedule.Run::name)
                                .toList());
        List<String> dedicated = schedule.apply("full").stream()
                .filter(Schedule.DedicatedRun.class::isInstance)
                .map(Schedule.Run::name)
                .toList();
        assertEquals(dedicated.size(), Set.copyOf(dedicated).size());
        assertTrue(
                dedicated.containsAll(List.of(
                        "policy-sweep-vector-64",
                        "evaluation-csr-64-sweeps",
                        "solve-csr-64-1",
                        "solve-csr-64-commons-lu",
                        "solve-csr-64-krylov",
                        "solve-vector-64-m-auto")),
                dedicated::toString);
    }

    @Test
    void publishedJsonContainsNoPath() {
        String json =
                "{\n  \"jvm\" : \"/opt/jdk/java\",\n  \"jvmArgs\" : [\n  \"-Xms1g\",\n  \"-Dfile=/tmp/x\"\n  ]\n}";
        assertEquals("{\"jvm\" : \"java\",\"jvmArgs\" : [\"-Xms1g\"]}\n", JmhRunner.removePaths(json));
    }

    @Test
    void buildChecksumCoversAnyLibraryPackageButNotTheReport(@TempDir Path directory) throws IOException {
        Path library = Files.createDirectories(directory.resolve("library"));
        Path benchmarks = Files.createDirectories(directory.resolve("benchmarks"));
        List<String> checksums = new ArrayList<>();
        for (Path file : List.of(
                benchmarks.resolve("org/sweepspot/study/Plan.class"),
                library.resolve("any/Kernel.class"),
                benchmarks.resolve("org/sweepspot/bench/Job.class"),
                benchmarks.resolve("org/sweepspot/study/report/Report.class"))) {
            Table.writeAtomically(file, "bytes");
            checksums.add(Environment.computeBuildChecksum(library, benchmarks));
        }
        assertEquals(3, Set.copyOf(checksums).size());
        assertEquals(checksums.get(2), checksums.get(3));
    }
}
