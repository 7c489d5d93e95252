package dev.squall.demo;

import dev.squall.demo.plot.Panel;
import dev.squall.mpc.Step;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The wall-clock time and the outcome of each step of a controller. */
public final class StepLog {
    private static final double NANOS_PER_MILLI = 1e6;

    private final double[] millis;
    private int steps;
    private int unsolved;
    private long iterations;

    public StepLog(int capacity) {
        millis = new double[capacity];
    }

    /** Takes one step and records it. */
    public Step time(Supplier<Step> controller) {
        long start = System.nanoTime();
        Step step = controller.get();
        millis[steps++] = (System.nanoTime() - start) / NANOS_PER_MILLI;
        unsolved += step.status() == Status.SOLVED ? 0 : 1;
        iterations += step.iterations();
        return step;
    }

    public int steps() {
        return steps;
    }

    public int unsolved() {
        return unsolved;
    }

    public double meanIterations() {
        return (double) iterations / steps;
    }

    public double lastMillis() {
        return millis[steps - 1];
    }

    public double meanMillis() {
        return Arrays.stream(millis, 0, steps).average().orElseThrow();
    }

    /** Returns the least time that this share of the steps, in percent, do not exceed. */
    public double percentileMillis(int percent) {
        return Arrays.stream(millis, 0, steps).sorted().toArray()[(int) Math.ceilDiv((long) percent * steps, 100) - 1];
    }

    /** Returns when each step began, at this time between them. */
    public double[] starts(double period) {
        return IntStream.range(0, steps).mapToDouble(step -> step * period).toArray();
    }

    /** Plots the steps' times against the control period, which is in seconds. */
    Panel panel(double period) {
        return new Panel(Demo.TIME, "step time (ms)")
                .line("step", starts(period), Arrays.copyOf(millis, steps))
                .level("period", Demo.MILLI * period);
    }
}
