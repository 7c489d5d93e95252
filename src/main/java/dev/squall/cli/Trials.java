package dev.squall.cli;

import dev.squall.demo.BatchRun;
import dev.squall.demo.BatchRun.Trial;
import dev.squall.demo.SpreadPlot;
import dev.squall.io.ModelFile;
import dev.squall.mpc.Terminal;
import dev.squall.qp.Memory;
import dev.squall.qp.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What {@code squall mpc} does when it is given many starts. */
record Trials(CommandLine command, ModelFile model, List<double[]> starts, int steps, Consumer<String> warn) {
    private static final int PLOTTED_BYTES_PER_STEP = 3 * 128 * SpreadPlot.MOST_STATES;

    /** Simulates every start, and prints the table or JSON, and a CSV file if there is a writer for one. */
    Exit run(Settings settings, boolean json, @Nullable PrintWriter csv, @Nullable SpreadPlot plot) throws IOException {
        Memory.requireHeap("a plot of " + steps + " steps", plot == null ? 0 : (double) PLOTTED_BYTES_PER_STEP * steps);
        try (Progress progress = new Progress(command.getErr(), Progress.INTERVAL);
                BatchRun run = new BatchRun(model, settings, starts)) {
            if (run.controller().terminal() == Terminal.Kind.FINITE_PASS) {
                warn.accept(MpcCommand.FINITE_PASS);
            }
            for (int step = 0; step <= steps; step++) {
                if (plot != null) {
                    plot.add(run.trials());
                }
                if (step < steps) {
                    progress.begin("step " + step + " of " + steps + ", in " + starts.size() + " runs");
                    run.step();
                }
            }
            if (json) {
                TrialReport.json(command.getOut(), run.trials());
            } else {
                TrialReport.table(command.getOut(), run);
            }
            if (csv != null) {
                TrialReport.csv(csv, run.trials());
            }
            long diverged = run.trials().stream().filter(Trial::hasDiverged).count();
            if (diverged > 0) {
                warn.accept("the state has diverged in " + diverged + " of " + starts.size() + " runs");
            }
            return Exit.of(diverged == 0 && run.trials().stream().allMatch(trial -> trial.unsolvedSteps() == 0));
        }
    }
}
