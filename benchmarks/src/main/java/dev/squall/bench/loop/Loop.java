package dev.squall.bench.loop;

import dev.squall.mpc.Condensed;
import dev.squall.qp.Status;

/** A plant under one of Squall's controllers. A step is a measurement, the control, and the plant's response. */
interface Loop extends AutoCloseable {
    int steps();

    /** Puts the plant and the controller back at the start, and returns an array for the input. */
    double[] restart();

    void measure(int step);

    /** Does all that the controller has to between a measurement and its input. This is what is timed. */
    Status control(double[] input);

    /** Simulates a step, and returns its cost. */
    double apply(int step, double[] input);

    /** Returns the problem that the controller has just solved. */
    Condensed condensed();

    String device();

    @Override
    void close();
}
