package dev.squall.engine;

import dev.squall.qp.Execution;

/** Timing tests on a device whose speed cannot be told from a problem's shape. They take seconds, mostly to compile. */
public interface DenseTrials extends Engine {
    /** An execution, and its time for a block of the usual length, or of the length that was asked for. */
    record Timed(Execution execution, double blockNanos) {}

    /** Names the device, its driver and its runtime. Results hold while this stays the same. */
    String signature(Device device);

    Calibration calibrate(Device device);

    /** Times the executions that the shape allows and the calibration finds promising. */
    Timed fastest(Device device, DenseShape shape, Calibration calibration);
}
