package dev.squall.engine.step;

import dev.squall.engine.Device;
import dev.squall.engine.Engine;

/** Makes machines for controllers. */
public interface StepEngine extends Engine {
    /**
     * Opens a machine, with its kernels compiled.
     *
     * @throws dev.squall.qp.InvalidProblemException with the size needed, before allocating, if it would not fit
     */
    StepMachine open(Device device, StepShape shape);
}
