package dev.squall.engine.tornado.dense;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.solver.SolverContract;

class TornadoSolverTest extends SolverContract {
    @Override
    protected Device device() {
        return TestDevice.get();
    }
}
