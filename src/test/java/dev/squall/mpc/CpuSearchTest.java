package dev.squall.mpc;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;

class CpuSearchTest extends SearchContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }
}
