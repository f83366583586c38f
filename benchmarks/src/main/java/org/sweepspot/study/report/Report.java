package org.sweepspot.study.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.sweepspot.bench.Instance;
import org.sweepspot.study.InstanceProfile;
import org.sweepspot.study.Results;
import org.sweepspot.study.Table;
import org.sweepspot.study.Timing;

/** Writes REPORT.md, APPENDIX.md and the derived tables from a run's measured tables alone. */
public final class Report {
    public static final String FILE = "REPORT.md";

    private static final String APPENDIX_FILE = "APPENDIX.md";
    private static final int MAX_SUMMARY_ROWS = 16;

    private final Results results;
    private final Dataset dataset;
    private final CrossoverAnalysis crossovers;
    private final TrendAnalysis trends;
    private final LawAnalysis law;
    private final ModelAdvice advice;
    private final TimingTables timings;
    private final StringJoiner appendix = new StringJoiner("\n\n", "", "\n");

    private Report(Results results) {
        this.results = results;
        dataset = new Dataset(results);
        crossovers = new CrossoverAnalysis(dataset);
        trends = new TrendAnalysis(dataset);
        law = new LawAnalysis(dataset);
        advice = new ModelAdvice(dataset);
        timings = new TimingTables(results.timings());
    }

    /** Returns the answer as plain text, for the terminal. */
    public static String writeAll(Results results) throws IOException {
        Report report = new Report(results);
        report.preserveFormat1Report();
        String answer = report.formatAnswer();
        report.writeAppendix();
        report.writeSummary(answer);
        return answer.replace("**", "");
    }

    /** Copies the report of release 0.1.0, which had no appendix, since this release cannot write it again. */
    private void preserveFormat1Report() throws IOException {
        Path directory = results.directory();
        if (!Files.exists(directory.resolve(FILE)) || Files.exists(directory.resolve(APPENDIX_FILE))) {
            return;
        }
        try (Stream<Path> files = Files.walk(directory, 2)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .map(directory::relativize)
                    .toList()) {
                Path copy = directory.resolve("report-0.1.0").resolve(file);
                if (Stream.of(FILE, "derived", "figures").anyMatch(file::startsWith) && !Files.exists(copy)) {
                    Files.createDirectories(copy.getParent());
                    Files.copy(directory.resolve(file), copy);
                }
            }
        }
    }

    private String formatAnswer() {
        if (dataset.getCurves(Cost.BACKUPS).isEmpty()) {
            return "**No instance qualifies.** " + formatInstanceCounts();
        }
        Answer answer = new Answer(crossovers, trends, law);
        List<String> paragraphs = new ArrayList<>(advice.formatParagraphs());
        if (advice.isEmpty()) {
            paragraphs.addAll(
                    List.of(answer.formatCrossoverVerdict(), answer.formatTrendVerdict(), answer.formatLawVerdict()));
        } else if (results.profiles().stream()
                        .map(profile -> profile.instance().states())
                        .distinct()
                        .count()
                > 1) {
            // The advice on the largest model leaves room for the verdicts on the series.
            paragraphs.subList(2, paragraphs.size()).clear();
            paragraphs.addAll(List.of(answer.formatCrossoverVerdict(), answer.formatTrendVerdict()));
        }
        return String.join("\n\n", paragraphs);
    }

    private void writeSummary(String answer) throws IOException {
        Map<String, String> metadata = results.metadata();
        Table.writeAtomically(results.directory().resolve(FILE), """
            # Does the best m shift toward small values as S grows?

            **The claim.** As the number of states S grows, the best number of sweeps per improvement, m, shifts from
            m = ∞ (policy iteration) toward small values (m = 1 is value iteration).

            ## The answer

            %s

            ![The cost of each m, up to ∞, as S grows](figures/headline.png)

            ## Terms

            | term | meaning |
            |---|---|
            | backup | one expectation over the successors of a state and action. An exact evaluation is priced at S²/3 backups |
            | multiply-adds | the arithmetic actually counted, which replaces that price |
            | scalar time, tuned time | JMH time on one thread, on the scalar CSR kernel and on the tuned kernel (vectorized on grids) |
            | textbook start, random start | zero values, with action 0 or a random action in every state |
            | K, I∞ | the sweeps of value iteration, and the improvements of policy iteration |
            | r | the cost of an improvement sweep in evaluation sweeps: the actions per state, or the ratio of their times |
            | regret | the cost of a choice of m over that of the best fixed m |
            | band | the values of m within 10%% of the best |
            | held out | a family that had no part in formulating the law or `--m auto` |

            Square brackets hold 95%% intervals. [The appendix](APPENDIX.md) has the full tables, and docs/study.md the method.
            `analysis/run` draws the figures.

            ## 1. Where does exact policy iteration stop winning?

            The crossover is the size beyond which policy iteration costs more than the best finite m. With `<` it wins at no
            measured size; with `>` it still wins at the largest. `krylov` evaluates inexactly.

            %s

            ![Policy iteration over the best finite m](figures/crossover.png)

            The time of one policy evaluation grows as S to this exponent; the S²/3 price assumes 2:

            %s

            ![The cheapest method over S and the discount](figures/winners.png)

            ## 2. Does the best finite m keep falling?

            The best finite m at the smallest and the largest size, and its trend over the three largest (the tail) where established:

            %s

            %s

            ![The best finite m against S](figures/best-m.png)

            ## 3. What sets the best m?

            The law, best m ≈ ((K/I∞)²·(r − 1))^(1/3), was fixed before the run and has no fitted constant. Its target is a median
            regret of at most 1.05 on held-out families. The fitted rules and the fixed m come from the other families.
            "law or m = 1" allows for value iteration's cheaper sweep, which records no policy. `m-auto` is `--m auto`, and `auto` the
            default method. Where no held-out family runs on a kernel, its rows cover the others. The regret of each choice:

            %s

            %s

            ![The measured best m against the law](figures/law.png)

            ![Backups against nanoseconds](figures/counts-against-time.png)

            ## This run

            %s
            """.formatted(
                        answer + (advice.isEmpty() ? "" : "\n\nThe appendix begins with the advice for every model."),
                        Markdown.formatTable(crossovers.tabulateSummary(), MAX_SUMMARY_ROWS),
                        Markdown.formatTable(timings.tabulateExponents(), MAX_SUMMARY_ROWS),
                        Markdown.formatTable(trends.tabulateSummary(), MAX_SUMMARY_ROWS),
                        law.formatCostRatioRanges(),
                        Markdown.formatTable(law.tabulateRules(), 2 * MAX_SUMMARY_ROWS),
                        law.formatWeakestFamilies(),
                        "The %s study, on %s with %s-bit vectors and %s. %s"
                                .formatted(
                                        metadata.get("study"),
                                        metadata.get("cpu"),
                                        metadata.get("vector_bits"),
                                        metadata.get("jdk"),
                                        formatInstanceCounts())));
    }

    private String formatInstanceCounts() {
        return Markdown.format(
                "Of %s instances, %s were rejected as trivial and %s enter the analysis; any others are duplicates or beyond double precision. Seeds of the size series: %s counted, %s timed.",
                results.profiles().size(),
                results.profiles().stream().filter(InstanceProfile::isTrivial).count(),
                dataset.getCurves(Cost.BACKUPS).size(),
                countSeeds(results.profiles().stream().map(InstanceProfile::instance)),
                countSeeds(results.timings().stream().map(Timing::instance)));
    }

    private static long countSeeds(Stream<Instance> instances) {
        return instances
                .filter(instance -> instance.variant().equals(Instance.BASE))
                .map(Instance::seed)
                .distinct()
                .count();
    }

    private void writeAppendix() throws IOException {
        appendix.add("# Appendix")
                .add(
                        "The tables behind [the report](REPORT.md), also in `derived/`. docs/results-format.md defines their columns.");
        if (!advice.isEmpty()) {
            addTable("advice", "Advice for each model", advice.tabulateAdvice());
        }
        addTable("crossovers", "Crossovers and exponents", crossovers.tabulateCrossovers());
        addTable("duels", "Policy iteration over the best finite m", crossovers.tabulateRatios());
        addTable("winners", "The cheapest method", crossovers.tabulateWinners());
        addTable("trends", "Trends of the best finite m", trends.tabulateTrends());
        addTable("best", "The best finite m at each size", trends.tabulateBestM());
        addTable("choices", "Regret of each choice of m", law.tabulateRules());
        addTable("factors", "Regret by factor", law.tabulateFactors());
        addTable("exponents", "Exponents of one evaluation", timings.tabulateExponents());
        addTable("evaluations", "Time of one evaluation", timings.tabulateEvaluations());
        addTable("sweeps", "Time of one sweep", timings.tabulateSweeps());
        writeDerived("law", law.tabulateObservations(Cost.BACKUPS));
        writeDerived("law-by-time", law.tabulateObservations(Cost.TIME_CSR, Cost.TIME_TUNED));
        writeDerived("dial", trends.tabulateCostByM());
        writeDerived("solves", timings.tabulateSolves());
        appendix.add("![Time per backup](figures/ns-per-backup.png)")
                .add("![Time of one evaluation](figures/lu-scaling.png)")
                .add("## FrozenLake 8×8")
                .add("![Error against backups and against time](figures/convergence.png)")
                .add("## This run")
                .add(Markdown.formatTable(
                        Table.create(
                                "key,value",
                                results.metadata().entrySet(),
                                entry -> List.of(entry.getKey(), entry.getValue())),
                        Integer.MAX_VALUE));
        Table.writeAtomically(results.directory().resolve(APPENDIX_FILE), appendix.toString());
    }

    private void addTable(String name, String title, Table table) throws IOException {
        writeDerived(name, table);
        appendix.add("## " + title).add(Markdown.formatTable(table, Integer.MAX_VALUE));
    }

    private void writeDerived(String name, Table table) throws IOException {
        table.writeCsv(results.directory().resolve("derived").resolve(name + ".csv"));
    }
}
