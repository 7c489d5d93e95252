package dev.squall.engine.tornado.batch;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.solver.BatchContract;

class TornadoBatchTest extends BatchContract {
    @Override
    protected Device device() {
        return TestDevice.get();
    }
}
