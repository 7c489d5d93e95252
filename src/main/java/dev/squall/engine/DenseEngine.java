package dev.squall.engine;

import dev.squall.qp.Execution;

/** Makes machines for dense problems. */
public interface DenseEngine extends Engine {
    /** Returns how a machine for this shape runs: as asked, and otherwise by rules that read no clock. */
    Execution usual(DenseShape shape);

    /**
     * Opens a machine.
     *
     * @throws dev.squall.qp.InvalidProblemException with the size needed, before allocating, if it would not fit
     */
    DenseMachine open(Device device, DenseShape shape, int threads);
}
