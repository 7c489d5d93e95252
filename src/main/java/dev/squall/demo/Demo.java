package dev.squall.demo;

import dev.squall.demo.plot.Figure;
import dev.squall.engine.Device;
import dev.squall.qp.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/** An experiment in closed loop. Only the controller's steps are timed, not the simulation between them. */
public interface Demo {
    /** The title of a plot's time axis. */
    String TIME = "time (s)";

    /** Millimetres in a metre, and milliseconds in a second. */
    double MILLI = 1000;

    /**
     * What came of a run.
     *
     * @param rmsErrorMm the root mean square of how far the robot was from where it should be after each step
     * @param counts what else the experiment has to report
     */
    record Outcome(StepLog log, Device device, double rmsErrorMm, Figure figure, Map<String, Long> counts) {
        Outcome(StepLog log, Device device, double[] errorsMm, Figure figure) {
            this(
                    log,
                    device,
                    Math.sqrt(Arrays.stream(errorsMm)
                            .map(error -> error * error)
                            .average()
                            .orElseThrow()),
                    figure,
                    Map.of());
        }

        Outcome with(String key, long count) {
            Map<String, Long> more = new LinkedHashMap<>(counts);
            more.put(key, count);
            return new Outcome(log, device, rmsErrorMm, figure, more);
        }
    }

    /** Returns the length of the whole experiment. */
    int steps();

    /**
     * Runs the experiment from its start, with a new controller.
     *
     * @param progress is told the number of each step before it is taken
     */
    Outcome run(Settings settings, int steps, IntConsumer progress);

    /** Repeats the experiment's opening until the time is spent, so that the JIT has compiled what a run uses. */
    default void warmUp(Settings settings, int mostSteps, Duration time) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < time.toNanos()) {
            run(settings, Math.min(mostSteps, Math.ceilDiv(steps(), 5)), _ -> {});
        }
    }
}
