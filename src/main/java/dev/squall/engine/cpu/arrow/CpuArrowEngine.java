package dev.squall.engine.cpu.arrow;

import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowEngine;
import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;

/** Solves block-arrow systems on the JVM's own processor. */
public final class CpuArrowEngine implements ArrowEngine {
    @Override
    public boolean drives(Device device) {
        return device.backend() == Device.Backend.JAVA;
    }

    /** Plans for one worker, and so sweeps unless told otherwise: the results must not depend on the threads. */
    @Override
    public ArrowMachine open(
            Device device, ArrowShape shape, Elimination elimination, int rightHandSides, int threads) {
        return new CpuArrowMachine(
                elimination.schedule(shape, 1), Tiling.of(shape, rightHandSides), rightHandSides, threads);
    }
}
