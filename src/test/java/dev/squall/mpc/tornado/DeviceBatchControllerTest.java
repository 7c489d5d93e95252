package dev.squall.mpc.tornado;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.mpc.BatchControllerContract;

class DeviceBatchControllerTest extends BatchControllerContract {
    @Override
    protected Device device() {
        return TestDevice.get();
    }
}
