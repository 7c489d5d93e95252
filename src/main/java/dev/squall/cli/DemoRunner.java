package dev.squall.cli;

import dev.squall.demo.Demo;
import dev.squall.demo.Demo.Outcome;
import dev.squall.demo.StepLog;
import dev.squall.demo.mujoco.Mujoco;
import dev.squall.demo.mujoco.MujocoException;
import dev.squall.demo.mujoco.Simulation;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that the demos share, and their run from the warm-up to the report. */
final class DemoRunner {
    private static final Duration WARM_UP = Duration.ofSeconds(4);
    private static final int LONGEST_HORIZON = 1000;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(names = "--horizon", paramLabel = "N", description = "The stages to predict (default: ${DEFAULT-VALUE}).")
    private int horizon;

    @Option(names = "--steps", paramLabel = "N", description = "Stop after this many steps, and warm up for less.")
    private int mostSteps = Integer.MAX_VALUE;

    @Mixin
    private SolverOptions options;

    @Option(names = "--json", description = "Print one JSON object in place of the table.")
    private boolean json;

    @Mixin
    private PlotOption plot;

    private final String errorKey;

    DemoRunner(int horizon, String errorKey) {
        this.horizon = horizon;
        this.errorKey = errorKey;
    }

    int horizon() {
        Words.requireRange(spec, "--horizon", horizon, 2, LONGEST_HORIZON);
        return horizon;
    }

    /** Runs a demo in MuJoCo, which is loaded before any device's driver. */
    int run(Path model, Function<Simulation, Demo> demo) throws IOException {
        Mujoco mujoco = Mujoco.load();
        try (Simulation simulation = mujoco.open(model)) {
            return run(demo.apply(simulation));
        } catch (MujocoException | InvalidProblemException fault) {
            return Failure.of(fault)
                    .in(model.toString())
                    .tell(spec.commandLine().getErr());
        }
    }

    int run(Demo demo) throws IOException {
        Words.requireRange(spec, "--steps", mostSteps, 1, Integer.MAX_VALUE);
        Settings settings = options.settings();
        plot.check(List.of());
        int steps = Math.min(mostSteps, demo.steps());
        Outcome outcome;
        try (Progress progress = new Progress(spec.commandLine().getErr(), Progress.INTERVAL)) {
            progress.begin("warming up");
            demo.warmUp(settings, steps, WARM_UP.multipliedBy(steps).dividedBy(demo.steps()));
            outcome = demo.run(settings, steps, step -> progress.begin("step " + step + " of " + steps));
        }
        report(outcome);
        plot.draw(outcome::figure);
        return Exit.of(outcome.log().unsolved() == 0).status();
    }

    private void report(Outcome outcome) {
        StepLog log = outcome.log();
        Map<String, Object> values = new LinkedHashMap<>();
        values.put("steps", log.steps());
        values.put("mean_step_ms", log.meanMillis());
        values.put("p99_step_ms", log.percentileMillis(99));
        values.put("max_step_ms", log.percentileMillis(100));
        values.put("mean_iterations", log.meanIterations());
        values.put("unsolved_steps", log.unsolved());
        values.put(errorKey, outcome.rmsErrorMm());
        values.putAll(outcome.counts());
        values.put("device", outcome.device().id());
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            JsonLine line = new JsonLine();
            values.forEach(line::put);
            out.println(line);
        } else {
            values.forEach((key, value) -> out.printf(
                    "%-18s %10s%n",
                    key, value instanceof Double number ? String.format(Locale.ROOT, "%.3f", number) : value));
        }
    }
}
