package dev.squall.engine.batch;

import dev.squall.engine.Device;
import dev.squall.engine.Engine;

/** Makes machines for batches. */
public interface BatchEngine extends Engine {
    /** Tells whether there is a machine for this shape. */
    boolean takes(BatchShape shape);

    /**
     * Opens a machine for as many members as fit the device, but no more than are asked for.
     *
     * @throws dev.squall.qp.InvalidProblemException before allocating, if not even the matrices would fit
     */
    BatchMachine open(Device device, BatchShape shape, int members, int threads);
}
