package dev.squall.engine.tornado.dense;

import dev.squall.engine.Calibration;
import dev.squall.engine.DenseShape;
import dev.squall.engine.DenseTrials;
import dev.squall.engine.Device;
import dev.squall.engine.tornado.Accelerators;

/** Timing tests on TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoDenseTrials implements DenseTrials {
    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public String signature(Device device) {
        return Accelerators.signature(device);
    }

    @Override
    public Calibration calibrate(Device device) {
        return Calibrator.measure(device);
    }

    @Override
    public Timed fastest(Device device, DenseShape shape, Calibration calibration) {
        return new Race(shape, calibration).run(device);
    }
}
