package dev.squall.engine.cpu;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.solver.SolverContract;

class CpuSolverTest extends SolverContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }
}
