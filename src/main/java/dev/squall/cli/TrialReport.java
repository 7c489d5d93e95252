package dev.squall.cli;

import dev.squall.demo.BatchRun;
import dev.squall.demo.BatchRun.Trial;
import dev.squall.demo.Spread;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;

/** The ways to print how the runs from many starts have ended. */
final class TrialReport {
    private TrialReport() {}

    static void json(PrintWriter out, List<Trial> trials) {
        for (int k = 0; k < trials.size(); k++) {
            Trial trial = trials.get(k);
            out.println(new JsonLine()
                    .put("run", k)
                    .put("x0", trial.start())
                    .put("x", trial.state())
                    .put("cost", trial.cost())
                    .put("violation", trial.violation())
                    .put("unsolved_steps", trial.unsolvedSteps()));
        }
    }

    static void csv(PrintWriter out, List<Trial> trials) throws IOException {
        List<String> header = new ArrayList<>(List.of("run"));
        for (String state : List.of("x0", "x")) {
            IntStream.range(0, trials.getFirst().start().length).forEach(i -> header.add(state + "[" + i + "]"));
        }
        header.addAll(List.of("cost", "violation", "unsolved_steps"));
        CSVFormat.DEFAULT.printRecord(out, header.toArray());
        for (int k = 0; k < trials.size(); k++) {
            Trial trial = trials.get(k);
            List<Object> row = new ArrayList<>(List.of(k));
            Arrays.stream(trial.start()).forEach(row::add);
            Arrays.stream(trial.state()).forEach(row::add);
            row.addAll(List.of(trial.cost(), trial.violation(), trial.unsolvedSteps()));
            CSVFormat.DEFAULT.printRecord(out, row.toArray());
        }
    }

    static void table(PrintWriter out, BatchRun run) {
        List<Trial> trials = run.trials();
        out.printf("%-14s %10s %10s %10s %10s %10s %10s%n", "", "least", "median", "mean", "95%", "most", "in run");
        row(out, "cost", trials, Trial::cost);
        row(out, "violation", trials, Trial::violation);
        row(out, "unsolved steps", trials, Trial::unsolvedSteps);
        out.printf(
                Locale.ROOT,
                "%d of %d runs solved all %d steps on %s: mean %.3f ms for a step of all runs%n",
                trials.stream().filter(trial -> trial.unsolvedSteps() == 0).count(),
                trials.size(),
                run.steps(),
                run.controller().device().id(),
                run.meanMillis());
    }

    private static void row(PrintWriter out, String name, List<Trial> trials, ToDoubleFunction<Trial> figure) {
        Spread spread = new Spread(trials, figure);
        out.printf(
                Locale.ROOT,
                "%-14s %10.4g %10.4g %10.4g %10.4g %10.4g %10d%n",
                name,
                spread.percentile(0),
                spread.percentile(50),
                spread.mean(),
                spread.percentile(95),
                spread.percentile(100),
                spread.worst());
    }
}
