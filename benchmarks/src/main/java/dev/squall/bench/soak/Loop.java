package dev.squall.bench.soak;

import dev.squall.engine.Device;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import java.time.Duration;

/** A user's control loop, on data whose right answers are known. */
interface Loop extends AutoCloseable {
    Device device();

    void warmUp(Duration time);

    /** Makes the next step's data. */
    void stage(Event event);

    /**
     * Hands Squall the data and solves. Only this is timed.
     *
     * @throws InvalidProblemException if the data is refused
     */
    Status step(Event event);

    /** Returns how far the last answer is from the right one. */
    double error();

    @Override
    void close();
}
