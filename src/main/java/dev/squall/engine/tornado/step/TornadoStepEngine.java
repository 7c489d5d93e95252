package dev.squall.engine.tornado.step;

import dev.squall.engine.Device;
import dev.squall.engine.step.StepEngine;
import dev.squall.engine.step.StepMachine;
import dev.squall.engine.step.StepShape;
import dev.squall.engine.tornado.machine.WorkspacePool;

/** Controllers' steps on TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoStepEngine implements StepEngine {
    private final WorkspacePool<StepWorkspace> pool = new WorkspacePool<>();

    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public StepMachine open(Device device, StepShape shape) {
        StepLayout layout = StepLayout.of(shape);
        layout.requireRoom(device, shape.toString(), Math.max(layout.columnsLength(), layout.stagesLength()));
        return new TornadoStepMachine(shape, pool.borrow(device, layout), pool);
    }
}
