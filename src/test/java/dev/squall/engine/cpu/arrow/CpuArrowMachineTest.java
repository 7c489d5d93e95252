package dev.squall.engine.cpu.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.arrow.ArrowMachineContract;

class CpuArrowMachineTest extends ArrowMachineContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }

    @Override
    protected int randomShapes() {
        return 200;
    }
}
