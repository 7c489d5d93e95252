package dev.squall.engine.tornado.dense;

import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Mode;

/** Dense machines on TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoDenseEngine implements DenseEngine {
    /** Up to this many rows, the operator stays in the cache of one multiprocessor. */
    private static final int PERSISTENT_ROWS = 160;

    /** How many entries of an operator a GPU reads in the time of a launch. */
    private static final double ENTRIES_PER_LAUNCH = 1.5e6;

    private final WorkspacePool<Workspace> pool = new WorkspacePool<>();

    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public DenseMachine open(Device device, DenseShape shape, int threads) {
        Layout layout = Layout.of(shape, modeFor(shape));
        double largest = Math.max(layout.bankLength(), Math.max(layout.matricesLength(), layout.tallLength()));
        layout.requireRoom(device, shape.toString(), largest);
        return new TornadoDenseMachine(device, shape, layout, pool);
    }

    static Mode modeFor(DenseShape shape) {
        int iterated = shape.rows() - shape.firstRow(Mode.PERSISTENT);
        if (shape.mode() == Mode.PERSISTENT && iterated > PersistentKernel.GROUP) {
            throw new InvalidProblemException("the persistent mode iterates on at most " + PersistentKernel.GROUP
                    + " rows, but " + shape + " has " + iterated + "; use another mode");
        }
        if (shape.mode() != Mode.AUTO) {
            return shape.mode();
        }
        if (iterated <= PERSISTENT_ROWS) {
            return Mode.PERSISTENT;
        }
        if (shape.entries(Mode.TWO_KERNELS) + ENTRIES_PER_LAUNCH < shape.entries(Mode.CONSTRAINT_SPACE)) {
            return Mode.TWO_KERNELS;
        }
        return Mode.CONSTRAINT_SPACE;
    }
}
