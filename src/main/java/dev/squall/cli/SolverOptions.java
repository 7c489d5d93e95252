package dev.squall.cli;

import dev.squall.engine.Devices;
import dev.squall.qp.Execution;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that make up the solver's settings, for any command that solves. */
final class SolverOptions {
    private static final Settings DEFAULTS = Settings.defaults();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--tol", paramLabel = "E", description = "The tolerance (default: ${DEFAULT-VALUE}).")
    private double tolerance = DEFAULTS.tolerance();

    @Option(names = "--method", paramLabel = "M", description = "auto (default), admm or ipm.")
    private Method method = DEFAULTS.method();

    @Option(
            names = "--device",
            paramLabel = "D",
            description = "auto (default), cpu, gpu or an id from 'squall devices'.")
    private String device = DEFAULTS.device();

    @Option(names = "--threads", paramLabel = "T", description = "The most CPU threads (default: every core).")
    private int threads = DEFAULTS.threads();

    @Option(
            names = "--max-iterations",
            paramLabel = "N",
            description = "The most iterations of a solve (default: ${DEFAULT-VALUE}).")
    private int iterationLimit = DEFAULTS.iterationLimit();

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "The most time for a solve, setup aside (default: none).")
    private double seconds = Double.POSITIVE_INFINITY;

    @Option(
            names = "--execution",
            paramLabel = "CHOICE",
            description = "Pin how ADMM runs: MODE,PRECISION,LANES,BLOCK, as --tune reports it (default: auto).")
    private String execution = "auto";

    /** Returns the settings, or throws if one is out of range or names a device that is not there. */
    Settings settings() {
        try {
            Settings settings = DEFAULTS.withTolerance(tolerance)
                    .withMethod(method)
                    .withDevice(device.toLowerCase(Locale.ROOT))
                    .withThreads(threads)
                    .withIterationLimit(iterationLimit)
                    .withTimeLimit(timeLimit())
                    .withExecution(Execution.parse(execution));
            Devices.choose(settings.device(), false);
            return settings;
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    private Duration timeLimit() {
        if (!(seconds >= 0)) {
            throw new IllegalArgumentException("the time limit must be 0 or more seconds, but is " + seconds);
        }
        long nanos = Math.round(seconds * 1e9);
        return nanos == Long.MAX_VALUE ? DEFAULTS.timeLimit() : Duration.ofNanos(nanos);
    }
}
