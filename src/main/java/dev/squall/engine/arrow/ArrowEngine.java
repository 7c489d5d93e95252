package dev.squall.engine.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.Engine;

/** Makes machines for block-arrow systems. */
public interface ArrowEngine extends Engine {
    /**
     * Opens a machine and allocates all of its workspace. Neither its schedule nor its results depend on the threads.
     *
     * @param rightHandSides the most that one solve takes
     * @throws dev.squall.qp.InvalidProblemException with the size needed, before allocating, if it would not fit
     */
    ArrowMachine open(Device device, ArrowShape shape, Elimination elimination, int rightHandSides, int threads);
}
