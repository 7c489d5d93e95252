package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * Runs a controller against its own model so that the JIT compiles what a loop will run. The JIT leaves out branches
 * that it has not seen, so some runs start where no limit is active, and some where the limits cannot be met.
 */
final class WarmUp {
    private static final int STEPS_PER_RUN = 20;
    private static final double NOISE = 0.2;

    /** How far each run starts from the reference, as a multiple of the typical state's distance. */
    private static final double[] DISTANCES = {1, 1, -1, 0.01, 1, 2, 0.5, 100};

    private final SplittableRandom random = new SplittableRandom(0);
    private final Controller controller;
    private final double[] typical;

    WarmUp(Controller controller, double[] typical) {
        this.controller = controller;
        this.typical = typical;
    }

    /** Leaves the controller with a plan, and with any of the problems. */
    void run(Duration time, LinearMpc... problems) {
        double[] input = new double[controller.problem().inputs()];
        Deadline deadline = new Deadline();
        deadline.start(TimeUnit.NANOSECONDS.convert(time));
        for (int run = 0; deadline.nanosLeft() > 0; run = (run + 1) % DISTANCES.length) {
            if (problems.length > 0) {
                controller.update(problems[random.nextInt(problems.length)]);
            }
            offerNaN(input);
            Description description = controller.problem().description;
            double[] state = start(description.stateReference.at(0), DISTANCES[run]);
            for (int step = 0; step < STEPS_PER_RUN && deadline.nanosLeft() > 0; step++) {
                if (hasDiverged(state) || !Planner.succeeded(controller.stepInto(state, input))) {
                    break;
                }
                state = description.dynamics.at(0).next(state, input);
            }
        }
    }

    private void offerNaN(double[] input) {
        double[] state = typical.clone();
        state[random.nextInt(state.length)] = Double.NaN;
        try {
            controller.stepInto(state, input);
        } catch (InvalidProblemException _) {
            // The refusal is what is being warmed up.
        }
    }

    private static boolean hasDiverged(double[] state) {
        return !Arrays.stream(state).allMatch(entry -> Math.abs(entry) < Validation.INFINITE_BOUND);
    }

    private double[] start(double[] reference, double distance) {
        double[] state = new double[typical.length];
        for (int i = 0; i < state.length; i++) {
            state[i] = reference[i] + distance * (1 + NOISE * random.nextGaussian()) * (typical[i] - reference[i]);
        }
        return state;
    }
}
