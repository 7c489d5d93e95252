package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/**
 * The quick way from a state to an input. It starts from the last step's active limits, shifted by a stage, and inverts
 * nothing. What it cannot settle it leaves to the solver: an infeasible problem, a flat cost, too much round-off and, on
 * a device other than the CPU, a soft limit that is worth exceeding.
 */
interface Search extends AutoCloseable {
    static Search on(Device device, Lowering lowering, Law law, ParametricQp qp, WarmStart iterate, Settings settings) {
        return device.equals(Devices.CPU)
                ? new CpuSearch(qp, law, iterate, settings)
                : new DeviceSearch(device, lowering, law, qp, iterate, settings);
    }

    /**
     * Moves the iterate on by a step, and writes the first input if it solves the problem.
     *
     * @return the status, or null to hand the shifted iterate over
     */
    @Nullable
    Status solve(double[] start, Deadline deadline, double[] input);

    int iterations();

    /** Notes that the stages or the iterate have been changed by someone else. */
    default void changed(Lowering.Extent extent) {}

    /** Makes the solver's answer, which is in the iterate, a start for the search. The bounds must not have moved. */
    default void adoptAnswer() {}

    @Override
    default void close() {}
}
