package dev.squall.engine.tornado.dense;

import dev.squall.engine.Device;
import dev.squall.engine.MachineContract;
import dev.squall.engine.tornado.TestDevice;

class TornadoMachineTest extends MachineContract {
    @Override
    protected Device device() {
        return TestDevice.get();
    }
}
