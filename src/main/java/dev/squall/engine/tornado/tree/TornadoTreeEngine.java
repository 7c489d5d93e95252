package dev.squall.engine.tornado.tree;

import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.engine.tree.TreeEngine;
import dev.squall.engine.tree.TreeMachine;

/** Tree machines on TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoTreeEngine implements TreeEngine {
    private final WorkspacePool<Workspace> pool = new WorkspacePool<>();

    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public TreeMachine open(Device device, ArrowShape shape, int rows, int threads) {
        Layout.bare(shape, rows).requireRoom(device);
        return new TornadoTreeMachine(device, shape, rows, threads, pool);
    }
}
