package dev.squall.engine;

/** Makes machines for dense problems. */
public interface DenseEngine extends Engine {
    /**
     * Opens a machine.
     *
     * @throws dev.squall.qp.InvalidProblemException with the size needed, before allocating, if it would not fit
     */
    DenseMachine open(Device device, DenseShape shape, int threads);
}
