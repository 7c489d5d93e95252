package dev.squall.engine.tornado.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowEngine;
import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;

/** Solves block-arrow systems on TornadoVM's devices. It names no TornadoVM type, so it loads where that is absent. */
public final class TornadoArrowEngine implements ArrowEngine {
    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public ArrowMachine open(
            Device device, ArrowShape shape, Elimination elimination, int rightHandSides, int threads) {
        return new TornadoArrowMachine(device, new DeviceArrow(device, shape, elimination, rightHandSides));
    }
}
