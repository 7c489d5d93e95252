package dev.squall.engine.cpu.tree;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.TreeMachineContract;

class CpuTreeMachineTest extends TreeMachineContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }
}
