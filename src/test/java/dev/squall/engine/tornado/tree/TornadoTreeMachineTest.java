package dev.squall.engine.tornado.tree;

import dev.squall.engine.Device;
import dev.squall.engine.TreeMachineContract;
import dev.squall.engine.tornado.TestDevice;

class TornadoTreeMachineTest extends TreeMachineContract {
    @Override
    protected Device device() {
        return TestDevice.get();
    }
}
