package dev.squall.bench.report;

import dev.squall.bench.harness.Csv;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVRecord;

/** The times in one suite's output, by case and solver, in the file's order. */
public final class Results {
    static final String SQUALL = "squall";

    private final Map<String, Map<String, Double>> times = new LinkedHashMap<>();
    private final List<String> solvers;

    /** Reads a suite's output, without the solvers that were missing. */
    public Results(Path file) {
        List<CSVRecord> rows = Csv.read(file).stream()
                .filter(row -> !row.get("time_ms").isEmpty())
                .toList();
        for (CSVRecord row : rows) {
            double ms = row.get("error").matches("[0-9.e+-]+") ? Double.parseDouble(row.get("time_ms")) : Double.NaN;
            if (times.computeIfAbsent(row.get("case"), _ -> new LinkedHashMap<>())
                            .put(row.get("solver"), ms)
                    != null) {
                throw new IllegalArgumentException(file + " has " + row.get("solver") + " twice on " + row.get("case"));
            }
        }
        solvers = rows.stream().map(row -> row.get("solver")).distinct().toList();
    }

    List<String> cases() {
        return List.copyOf(times.keySet());
    }

    List<String> solvers() {
        return solvers;
    }

    /** Lists the solvers without their variants, whose names add a hyphen and a suffix. */
    List<String> families() {
        return solvers.stream().map(Results::family).distinct().toList();
    }

    boolean ran(String name, String solver) {
        return times.getOrDefault(name, Map.of()).containsKey(solver);
    }

    /** Returns a time in milliseconds, or NaN if the solver did not run or its answer was refused. */
    double ms(String name, String solver) {
        return times.getOrDefault(name, Map.of()).getOrDefault(solver, Double.NaN);
    }

    /** Returns how many times faster Squall was, or NaN if either time is lacking. */
    double speedUp(String name, String peer) {
        return ms(name, peer) / ms(name, SQUALL);
    }

    /** Like {@link #speedUp}, against the fastest variant of a peer. */
    double speedUpOverBest(String name, String family) {
        return solvers.stream()
                .filter(solver -> family(solver).equals(family))
                .mapToDouble(solver -> speedUp(name, solver))
                .filter(Double::isFinite)
                .min()
                .orElse(Double.NaN);
    }

    private static String family(String solver) {
        return solver.replaceFirst("-.*", "");
    }
}
