package dev.squall.cli;

import static java.util.stream.Collectors.joining;

import dev.squall.demo.ModelRun;
import dev.squall.demo.ModelRun.Sample;
import dev.squall.demo.StepLog;
import dev.squall.mpc.Violation;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table for people: evenly spaced steps and the last, with the first few states and inputs, then a summary. */
final class StepTable implements StepReport {
    private static final int MOST_ROWS = 10;
    private static final int MOST_ENTRIES = 4;

    private final PrintWriter out;
    private final int steps;

    /** The bound that any step's path has exceeded most, and that step. */
    private @Nullable Violation worst;

    private int worstStep;

    StepTable(PrintWriter out, int steps) {
        this.out = out;
        this.steps = steps;
    }

    @Override
    public void add(Sample sample) {
        double[] x = sample.state();
        double[] u = sample.step().input();
        for (Violation violation : sample.exceeded()) {
            if (worst == null || violation.amount() > worst.amount()) {
                worst = violation;
                worstStep = sample.index();
            }
        }
        if (sample.index() == 0) {
            row(
                    "step",
                    cells(x, i -> "x[" + i + "]"),
                    cells(u, j -> "u[" + j + "]"),
                    "status",
                    "iterations",
                    "step_ms");
        }
        if (sample.index() % Math.ceilDiv(steps, MOST_ROWS) == 0 || sample.index() == steps - 1) {
            row(
                    sample.index(),
                    cells(x, i -> String.format(Locale.ROOT, "%.4g", x[i])),
                    cells(u, j -> String.format(Locale.ROOT, "%.4g", u[j])),
                    Words.of(sample.step().status()),
                    sample.step().iterations(),
                    String.format(Locale.ROOT, "%.3f", sample.millis()));
        }
    }

    @Override
    public void end(ModelRun run) {
        if (worst != null) {
            out.printf(
                    Locale.ROOT, "largest excess: %.4g over %s of step %d%n", worst.amount(), worst.bound(), worstStep);
        }
        StepLog log = run.log();
        out.printf(
                Locale.ROOT,
                "%d of %d steps solved on %s: mean %.3f ms, 99th percentile %.3f ms%n",
                log.steps() - log.unsolved(),
                log.steps(),
                run.controller().device().id(),
                log.meanMillis(),
                log.percentileMillis(99));
    }

    private void row(Object... cells) {
        out.printf(Locale.ROOT, "%6s%s%s  %-17s %10s %9s%n", cells);
    }

    private static String cells(double[] signal, IntFunction<String> cell) {
        return IntStream.range(0, Math.min(signal.length, MOST_ENTRIES))
                .mapToObj(i -> String.format(" %11s", cell.apply(i)))
                .collect(joining("", "", signal.length > MOST_ENTRIES ? " ..." : ""));
    }
}
