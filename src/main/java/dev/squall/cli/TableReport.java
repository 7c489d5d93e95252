package dev.squall.cli;

import static java.util.stream.Collectors.joining;

import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A table for people, with a row for each file. The solution of a lone file follows it. */
final class TableReport implements Report {
    private static final int MOST_ENTRIES_SHOWN = 10;

    private final PrintWriter out;
    private final int fileWidth;
    private final boolean loneFile;
    private boolean hasHeader;

    TableReport(PrintWriter out, List<String> files) {
        this.out = out;
        fileWidth = files.stream().mapToInt(String::length).reduce("file".length(), Math::max);
        loneFile = files.size() == 1;
    }

    @Override
    public void answered(String file, Answer answer) {
        Solution solution = answer.solution();
        row(
                file,
                Words.of(solution.status()),
                format("%.8g", answer.objective()),
                solution.iterations(),
                Words.of(solution.summary().method()),
                answer.device().id(),
                format("%.3f", answer.setupMillis()),
                format("%.3f", answer.solveMillis()));
        if (answer.tuned() != null) {
            out.println("execution = " + answer.tuned());
        }
        if (loneFile && solution.status() == Status.SOLVED) {
            double[] x = solution.x();
            String shown = Arrays.stream(x)
                    .limit(MOST_ENTRIES_SHOWN)
                    .mapToObj(entry -> format("%.6g", entry))
                    .collect(joining(", "));
            out.println("x = " + shown
                    + (x.length > MOST_ENTRIES_SHOWN ? ", ... (--json lists all " + x.length + ")" : ""));
        }
    }

    @Override
    public void failed(String file, Failure failure) {
        if (!loneFile) {
            row(file, "error", "", "", "", "", "", "");
        }
    }

    private void row(String file, Object... cells) {
        if (!hasHeader) {
            hasHeader = true;
            row("file", "status", "objective", "iterations", "method", "device", "setup_ms", "solve_ms");
        }
        String name = Words.printable(file);
        String padding = " ".repeat(fileWidth - name.length());
        out.println(name
                + padding
                + String.format("  %-17s %15s %10s  %-6s %-8s %10s %10s", cells).stripTrailing());
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
