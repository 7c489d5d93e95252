package dev.squall.engine.tree;

import dev.squall.engine.Device;
import dev.squall.engine.Engine;
import dev.squall.engine.arrow.ArrowShape;

/** Makes machines for problems on a scenario tree. */
public interface TreeEngine extends Engine {
    /**
     * Opens a machine whose variables are the shape's unknowns. Its results do not depend on the threads.
     *
     * @param rows m, the rows of C; may be 0
     * @throws dev.squall.qp.InvalidProblemException with the size needed, before allocating, if it would not fit
     */
    TreeMachine open(Device device, ArrowShape shape, int rows, int threads);
}
