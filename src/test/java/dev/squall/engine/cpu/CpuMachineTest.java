package dev.squall.engine.cpu;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.MachineContract;

class CpuMachineTest extends MachineContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }
}
