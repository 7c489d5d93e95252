package dev.squall.bench.report;

import static dev.squall.bench.harness.Row.rounded;
import static dev.squall.bench.report.Results.SQUALL;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** A suite's results as Markdown tables. */
public final class Tables {
    private static final int DIGITS = 3;

    private Tables() {}

    /** Returns a line for each case: every solver's milliseconds, and how many times faster Squall was. */
    public static List<String> times(Results results) {
        List<String> lines = header(
                Stream.concat(Stream.of("case"), results.solvers().stream()).toList());
        for (String name : results.cases()) {
            List<String> cells = new ArrayList<>(List.of(name));
            results.solvers().forEach(solver -> cells.add(time(results, name, solver)));
            lines.add(line(cells));
        }
        return lines;
    }

    /** Returns a line for each data set and solver. The last two columns count problems that Squall solved too. */
    public static List<String> summary(Results results) {
        List<String> lines =
                header(List.of("set", "solver", "solved", "mean ms", "mean time ÷ Squall's", "faster than Squall on"));
        results.cases().stream()
                .collect(groupingBy(name -> name.replaceFirst("/.*", ""), LinkedHashMap::new, toList()))
                .forEach((set, names) ->
                        results.solvers().forEach(solver -> lines.add(line(summary(results, set, names, solver)))));
        return lines;
    }

    private static List<String> summary(Results results, String set, List<String> names, String solver) {
        List<Double> times = known(names.stream().map(name -> results.ms(name, solver)));
        List<Double> speedUps = known(names.stream().map(name -> results.speedUp(name, solver)));
        long tried = names.stream().filter(name -> results.ran(name, solver)).count();
        long ahead = speedUps.stream().filter(speedUp -> speedUp < 1).count();
        return List.of(
                set,
                solver,
                times.size() + " of " + tried,
                geometricMean(times),
                geometricMean(speedUps),
                solver.equals(SQUALL) ? "" : ahead + " of " + speedUps.size());
    }

    private static String time(Results results, String name, String solver) {
        double ms = results.ms(name, solver);
        if (Double.isNaN(ms)) {
            return results.ran(name, solver) ? "failed" : "";
        }
        double speedUp = results.speedUp(name, solver);
        return rounded(ms, DIGITS)
                + (solver.equals(SQUALL) || Double.isNaN(speedUp) ? "" : " (" + rounded(speedUp, 2) + "×)");
    }

    private static List<Double> known(Stream<Double> values) {
        return values.filter(value -> !value.isNaN()).toList();
    }

    private static String geometricMean(List<Double> values) {
        return rounded(Math.exp(values.stream().mapToDouble(Math::log).average().orElse(Double.NaN)), DIGITS);
    }

    private static List<String> header(List<String> titles) {
        return new ArrayList<>(List.of(line(titles), line(Collections.nCopies(titles.size(), "---"))));
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }
}
