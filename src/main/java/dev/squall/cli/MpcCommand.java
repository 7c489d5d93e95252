package dev.squall.cli;

import dev.squall.demo.ModelPlot;
import dev.squall.demo.ModelRun;
import dev.squall.demo.ModelRun.Sample;
import dev.squall.demo.SpreadPlot;
import dev.squall.io.ModelFile;
import dev.squall.io.StartsFile;
import dev.squall.mpc.Bound;
import dev.squall.mpc.Terminal;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "mpc",
        description = "Simulates a linear model under its controller.",
        footer = "%nExit status: 0 every step solved, 1 some step not solved, 2 bad input or usage.")
final class MpcCommand implements Callable<Integer> {
    static final String FINITE_PASS =
            "the Riccati equation has no solution, so the terminal weight comes from a finite backward pass";

    private static final int MOST_STEPS = 10_000_000;
    private static final int PLOTTED_BYTES_PER_VALUE = 128;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "MODEL.json", description = "The model, its cost, its limits and its start.")
    private Path file;

    @Option(names = "--steps", paramLabel = "N", description = "The steps to simulate (default: ${DEFAULT-VALUE}).")
    private int steps = 100;

    @Option(
            names = "--starts",
            paramLabel = "FILE.csv",
            description = "Run from each row's state in place of x0, and report on each run in place of each step.")
    private @Nullable Path starts;

    @Mixin
    private SolverOptions options;

    @Option(names = "--json", description = "Print one JSON object for each step in place of the table.")
    private boolean json;

    @Option(names = "--log", paramLabel = "FILE.csv", description = "Also write every step to this CSV file.")
    private @Nullable Path log;

    @Mixin
    private PlotOption plot;

    @Override
    public Integer call() throws IOException {
        Words.requireRange(spec, "--steps", steps, 1, MOST_STEPS);
        Settings settings = options.settings();
        ModelFile model = ModelFile.read(file);
        List<String> inputs = Stream.concat(model.sources().stream(), Stream.ofNullable(starts))
                .map(Path::toString)
                .toList();
        plot.check(inputs);
        if (log != null && PlotOption.isImage(log)) {
            throw new IOException(log + ": a log is CSV, so its name must not end in .png");
        }
        if (starts != null) {
            return tryStarts(model, StartsFile.read(starts, model.problem().states()), settings, inputs);
        }
        List<StepReport> reports = new ArrayList<>();
        reports.add(
                json
                        ? StepReport.json(spec.commandLine().getOut())
                        : new StepTable(spec.commandLine().getOut(), steps));
        List<Sample> samples = new ArrayList<>();
        if (plot.isGiven()) {
            double signals = model.problem().states() + model.problem().inputs();
            Memory.requireHeap("a plot of " + steps + " steps", PLOTTED_BYTES_PER_VALUE * signals * steps);
            reports.add(samples::add);
        }
        Exit exit;
        try (OutputFile csv = log == null ? null : new OutputFile(log, inputs)) {
            if (csv != null) {
                reports.add(StepReport.csv(csv.writer()));
            }
            exit = simulate(model, settings, reports);
            if (csv != null) {
                csv.commit();
            }
        } catch (InvalidProblemException fault) {
            return Failure.of(fault).in(file.toString()).tell(spec.commandLine().getErr());
        }
        plot.draw(() -> ModelPlot.of(Words.printable(file.toString()), model, samples));
        return exit.status();
    }

    private int tryStarts(ModelFile model, List<double[]> states, Settings settings, List<String> inputs)
            throws IOException {
        SpreadPlot spread = new SpreadPlot(model);
        Exit exit;
        try (OutputFile csv = log == null ? null : new OutputFile(log, inputs)) {
            exit = new Trials(spec.commandLine(), model, states, steps, this::tell)
                    .run(settings, json, csv == null ? null : csv.writer(), plot.isGiven() ? spread : null);
            if (csv != null) {
                csv.commit();
            }
        } catch (InvalidProblemException fault) {
            return Failure.of(fault).in(file.toString()).tell(spec.commandLine().getErr());
        }
        plot.draw(() -> spread.figure(Words.printable(file + " from " + states.size() + " starts")));
        return exit.status();
    }

    private Exit simulate(ModelFile model, Settings settings, List<StepReport> reports) throws IOException {
        try (Progress progress = new Progress(spec.commandLine().getErr(), Progress.INTERVAL);
                ModelRun run = new ModelRun(model, settings, steps)) {
            if (run.controller().terminal() == Terminal.Kind.FINITE_PASS) {
                tell(FINITE_PASS);
            }
            do {
                progress.begin("step " + run.log().steps() + " of " + steps);
                Sample sample = run.step();
                for (StepReport report : reports) {
                    report.add(sample);
                }
                if (sample.step().status() != Status.SOLVED && run.log().unsolved() == 1) {
                    explain(sample, run.controller().conflict());
                }
            } while (run.log().steps() < steps && !run.hasDiverged());
            reports.forEach(report -> report.end(run));
            if (run.log().steps() < steps) {
                tell("the state has diverged after " + run.log().steps() + " steps");
            }
            return Exit.of(run.log().steps() - run.log().unsolved() == steps);
        }
    }

    private void explain(Sample sample, List<Bound> conflict) {
        String cause = conflict.isEmpty() ? "" : ": " + ConflictWords.of(conflict);
        tell("step " + sample.index() + " is the first that is not solved ("
                + Words.of(sample.step().status()) + ")" + cause);
    }

    private void tell(String message) {
        Words.tell(spec.commandLine().getErr(), file + ": " + message);
    }
}
