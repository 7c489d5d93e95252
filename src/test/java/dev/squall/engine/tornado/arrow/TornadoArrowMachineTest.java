package dev.squall.engine.tornado.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowMachineContract;
import dev.squall.engine.tornado.TestDevice;

class TornadoArrowMachineTest extends ArrowMachineContract {
    @Override
    protected Device device() {
        return TestDevice.get();
    }

    @Override
    protected int randomShapes() {
        return 4;
    }
}
