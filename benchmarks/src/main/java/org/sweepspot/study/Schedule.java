package org.sweepspot.study;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.sweepspot.bench.Batch;
import org.sweepspot.bench.Family;
import org.sweepspot.bench.Instance;
import org.sweepspot.bench.Instance.Start;
import org.sweepspot.bench.Job;
import org.sweepspot.bench.Methods;
import org.sweepspot.bench.Task;
import org.sweepspot.solve.KernelChoice;

/** Chooses from the counts which jobs to time, and groups them into JMH runs. It never reads the clock. */
final class Schedule {
    /** A unit of measurement, saved under its name when it ends. */
    sealed interface Run {
        String name();
    }

    record SharedRun(String name, Batch batch) implements Run {}

    record DedicatedRun(String name, Job job) implements Run {}

    private record EstimatedJob(Job job, double nanos) {}

    private static final double MIN_TIMING_NANOS = 3e6;
    private static final double MAX_WARM_UP_JOB_NANOS = 2e6;
    private static final int MODEL_ROUNDS = 3;

    /** Policy iteration may take this multiple of the preset's limit on a solve. */
    private static final int POLICY_ITERATION_FACTOR = 4;

    private final Plan plan;
    private final Preset preset;

    Schedule(Plan plan) {
        this.plan = plan;
        preset = plan.options().preset();
    }

    List<Run> createRuns(List<InstanceProfile> profiles, List<Count> counts) {
        Map<Instance, List<Count>> converged =
                counts.stream().filter(Count::isConverged).collect(groupingBy(Count::instance));
        List<Run> dedicatedRuns = new ArrayList<>();
        List<Run> sharedRuns = new ArrayList<>();
        for (int seed : plan.getTimedSeeds()) {
            for (KernelChoice kernel : List.of(KernelChoice.CSR, KernelChoice.VECTOR)) {
                List<List<EstimatedJob>> jobsByInstance = new ArrayList<>();
                for (InstanceProfile profile : profiles) {
                    Instance instance = profile.instance();
                    if (instance.seed() != seed
                            || !isTimed(instance, kernel)
                            || profile.isTrivial()
                            || !converged.containsKey(instance)) {
                        continue;
                    }
                    List<EstimatedJob> jobs = createJobs(profile, converged.get(instance), kernel);
                    if (!isDedicated(instance)) {
                        jobsByInstance.add(jobs);
                    } else if (seed == plan.getSeeds().getFirst()) {
                        jobs.forEach(job -> dedicatedRuns.add(createDedicatedRun(job.job())));
                    }
                }
                int roundCount = plan.options().models().isEmpty() || preset == Preset.SMOKE ? 1 : MODEL_ROUNDS;
                for (int round = 1; round <= roundCount && !jobsByInstance.isEmpty(); round++) {
                    sharedRuns.add(createSharedRun(Names.format(kernel) + "-" + seed + "-" + round, jobsByInstance));
                }
            }
        }
        // A time limit then cuts off part of one series, not every other family.
        return Stream.concat(sharedRuns.stream(), dedicatedRuns.stream()).toList();
    }

    private boolean isTimed(Instance instance, KernelChoice kernel) {
        Family family = instance.family();
        boolean hasKernel = kernel == KernelChoice.CSR || family.isGrid() || family == Family.MODEL;
        return hasKernel
                && switch (instance.variant()) {
                    case Instance.BASE ->
                        instance.start() == Start.FIRST || (isHeadlineFamily(instance) && family != Family.MODEL);
                    case Instance.DISCOUNT_MAP -> true;
                    default -> false;
                };
    }

    private boolean isHeadlineFamily(Instance instance) {
        return instance.family() == plan.getFamilies().getFirst();
    }

    /** Whether the full study times the instance's series with the ordinary benchmarks. */
    private boolean isDedicated(Instance instance) {
        return preset == Preset.FULL
                && isHeadlineFamily(instance)
                && instance.equals(
                        Instance.createBase(instance.family(), instance.states(), instance.seed(), Start.FIRST));
    }

    private List<EstimatedJob> createJobs(InstanceProfile profile, List<Count> counts, KernelChoice kernel) {
        Instance instance = profile.instance();
        TimeEstimator estimator = new TimeEstimator(profile, kernel);
        List<EstimatedJob> jobs = new ArrayList<>();
        for (Task task : List.of(Task.VALUE_SWEEP, Task.POLICY_SWEEP, Task.EVALUATION_SWEEP)) {
            jobs.add(createJob(task, instance, kernel, "", estimator.estimateSweep(task)));
        }
        List<Count> finite = counts.stream()
                .filter(count -> Methods.isFiniteM(count.method()))
                .toList();
        Count best = Collections.min(finite, comparingDouble(Count::getTotalBackups));
        double bestNanos = estimator.estimateSolve(best, best.method());
        if (bestNanos > preset.maxSolveNanos && !plan.options().isCustom()) {
            return jobs;
        }
        for (Count count : plan.options().ms().isEmpty() ? selectNearOptimum(finite, best) : finite) {
            jobs.add(createJob(
                    Task.SOLVE, instance, kernel, count.method(), estimator.estimateSolve(count, count.method())));
        }
        if (instance.start() == Start.RANDOM) {
            return jobs;
        }
        jobs.add(createJob(Task.SOLVE, instance, kernel, Methods.AUTO, bestNanos / 2));
        double maxNanos = POLICY_ITERATION_FACTOR * Math.max(preset.maxSolveNanos, bestNanos);
        for (Count count : counts) {
            for (String method : selectAdaptiveAndInfinite(count, kernel)) {
                double nanos = estimator.estimateSolve(count, method);
                if (nanos <= maxNanos) {
                    jobs.add(createJob(Task.SOLVE, instance, kernel, method, nanos));
                }
            }
        }
        if (kernel == KernelChoice.CSR
                && isHeadlineFamily(instance)
                && instance.variant().equals(Instance.BASE)) {
            Count exact = counts.stream()
                    .filter(count -> count.method().equals(Methods.FRONTAL_LU))
                    .findFirst()
                    .orElse(null);
            for (String method : exact == null ? List.<String>of() : Methods.EVALUATORS) {
                double nanos = estimator.estimateEvaluation(exact, finite.getFirst(), method);
                if (nanos <= maxNanos) {
                    jobs.add(createJob(Task.EVALUATION, instance, kernel, method, nanos));
                }
            }
        }
        return jobs;
    }

    /** m = 1 and 2, and the counted m nearest to each power of 2 from a quarter to 4 times the best by backups. */
    private static List<Count> selectNearOptimum(List<Count> finite, Count best) {
        double bestM = Integer.parseInt(best.method());
        return DoubleStream.of(1, 2, bestM / 4, bestM / 2, bestM, 2 * bestM, 4 * bestM)
                .mapToObj(m -> Collections.min(
                        finite, comparingDouble(count -> Math.abs(Math.log(Integer.parseInt(count.method()) / m)))))
                .distinct()
                .toList();
    }

    /** Every LU takes the same steps, so one count stands for all. The slower ones are timed on one kernel. */
    private static List<String> selectAdaptiveAndInfinite(Count count, KernelChoice kernel) {
        if (count.method().equals(Methods.FRONTAL_LU)
                && kernel == KernelChoice.CSR
                && count.instance().variant().equals(Instance.BASE)) {
            return List.of(Methods.FRONTAL_LU, Methods.SPARSE_LU, Methods.DENSE_LU, Methods.COMMONS_LU);
        }
        return Methods.isFiniteM(count.method()) ? List.of() : List.of(count.method());
    }

    private static EstimatedJob createJob(
            Task task, Instance instance, KernelChoice kernel, String method, double nanos) {
        return new EstimatedJob(
                new Job(task, instance, kernel, method, 1, (int) Math.ceil(MIN_TIMING_NANOS / nanos)), nanos);
    }

    private static Run createDedicatedRun(Job job) {
        String name = String.join(
                "-",
                Names.format(job.task()),
                Names.format(job.kernel()),
                Integer.toString(job.instance().states()));
        return new DedicatedRun(
                job.method().isEmpty() ? name : name + "-" + job.method(),
                new Job(job.task(), job.instance(), job.kernel(), job.method(), 1, 1));
    }

    /** The jobs of an instance run together, so that drift in the machine's speed cancels in their ratios. */
    private Run createSharedRun(String name, List<List<EstimatedJob>> jobsByInstance) {
        Random random = new Random(name.hashCode());
        List<EstimatedJob> jobs = shuffle(jobsByInstance, random).stream()
                .flatMap(group -> shuffle(group, random).stream())
                .toList();
        // Warm up each code path on its longest short job, or failing that its shortest.
        Map<List<?>, EstimatedJob> warmUpJobs = new LinkedHashMap<>();
        for (EstimatedJob candidate :
                jobs.stream().sorted(comparingDouble(EstimatedJob::nanos)).toList()) {
            Job job = candidate.job();
            String method = Methods.isFiniteM(job.method()) && !job.method().equals(Methods.VALUE_ITERATION)
                    ? "m"
                    : job.method();
            warmUpJobs.merge(
                    List.of(job.instance().family(), job.task(), method),
                    candidate,
                    (shorter, longer) -> longer.nanos() <= MAX_WARM_UP_JOB_NANOS ? longer : shorter);
        }
        return new SharedRun(
                name,
                new Batch(
                        warmUpJobs.values().stream().map(EstimatedJob::job).toList(),
                        preset.warmUpMillis,
                        jobs.stream().map(EstimatedJob::job).toList(),
                        List.of()));
    }

    private static <T> List<T> shuffle(List<T> items, Random random) {
        List<T> shuffled = new ArrayList<>(items);
        Collections.shuffle(shuffled, random);
        return shuffled;
    }
}
