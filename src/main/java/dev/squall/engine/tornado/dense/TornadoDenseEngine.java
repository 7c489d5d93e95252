package dev.squall.engine.tornado.dense;

import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.Execution;

/** Dense machines on TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoDenseEngine implements DenseEngine {
    private final WorkspacePool<Workspace> pool = new WorkspacePool<>();

    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public Execution usual(DenseShape shape) {
        return Executions.usual(shape);
    }

    @Override
    public DenseMachine open(Device device, DenseShape shape, int threads) {
        Layout layout = Layout.of(shape, usual(shape));
        requireRoom(device, shape, layout);
        return new TornadoDenseMachine(device, shape, layout, pool);
    }

    static void requireRoom(Device device, DenseShape shape, Layout layout) {
        double largest = Math.max(layout.bankLength(), Math.max(layout.matricesLength(), layout.tallLength()));
        layout.requireRoom(device, shape.toString(), largest);
    }
}
