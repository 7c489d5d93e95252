package dev.squall.solver;

import dev.squall.engine.arrow.Elimination;
import dev.squall.qp.InvalidProblemException;

/**
 * How an {@link ArrowSolver} is set up.
 *
 * @param device {@code auto}, {@code cpu}, {@code gpu} or a device's id
 * @param threads the most that the CPU uses; results do not depend on it
 * @param rightHandSides the most that one solve takes
 */
public record ArrowSettings(String device, int threads, int rightHandSides, Elimination elimination) {
    /** Refuses a count below 1. */
    public ArrowSettings {
        requirePositive("threads", threads);
        requirePositive("rightHandSides", rightHandSides);
    }

    /** Returns the settings for one right-hand side on every core, with the device and schedule chosen by shape. */
    public static ArrowSettings defaults() {
        return new ArrowSettings("auto", Runtime.getRuntime().availableProcessors(), 1, Elimination.AUTO);
    }

    public ArrowSettings withDevice(String name) {
        return new ArrowSettings(name, threads, rightHandSides, elimination);
    }

    public ArrowSettings withThreads(int count) {
        return new ArrowSettings(device, count, rightHandSides, elimination);
    }

    public ArrowSettings withRightHandSides(int count) {
        return new ArrowSettings(device, threads, count, elimination);
    }

    public ArrowSettings withElimination(Elimination order) {
        return new ArrowSettings(device, threads, rightHandSides, order);
    }

    private static void requirePositive(String name, int value) {
        if (value < 1) {
            throw new InvalidProblemException(name + " must be at least 1, but is " + value);
        }
    }
}
