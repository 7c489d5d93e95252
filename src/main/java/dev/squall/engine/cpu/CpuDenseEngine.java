package dev.squall.engine.cpu;

import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.qp.Memory;
import dev.squall.qp.Mode;

/** Dense machines on the JVM's own processor. With no launches to save, the persistent mode is the constraint-space one. */
public final class CpuDenseEngine implements DenseEngine {
    @Override
    public boolean drives(Device device) {
        return device.backend() == Device.Backend.JAVA;
    }

    @Override
    public DenseMachine open(Device device, DenseShape shape, int threads) {
        Mode smallest = shape.entries(Mode.TWO_KERNELS) < shape.entries(Mode.CONSTRAINT_SPACE)
                ? Mode.TWO_KERNELS
                : Mode.CONSTRAINT_SPACE;
        Mode mode = shape.mode() == Mode.AUTO ? smallest : shape.mode();
        double n = shape.variables();
        double operator = (double) CpuDenseMachine.storedRows(shape, mode) * shape.rows();
        // The caller's P and A, their panels, the factor, the weighted rows and Z; then the bank.
        double entries = 4 * n * n + 5 * n * shape.denseRows() + DenseShape.SLOTS * operator;
        Memory.requireHeap(shape.toString(), entries * Double.BYTES);
        Memory.requireMatrices(shape.toString(), operator / shape.rows() + 32, shape.rows() + 32.0, 1);
        return new CpuDenseMachine(shape, mode, threads);
    }
}
