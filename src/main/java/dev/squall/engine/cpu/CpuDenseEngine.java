package dev.squall.engine.cpu;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.qp.Execution;
import dev.squall.qp.Memory;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;

/** Dense machines on the JVM's own processor. With no launches to save, the persistent mode is the constraint-space one. */
public final class CpuDenseEngine implements DenseEngine {
    /** A smaller operator is read from the nearest caches, faster than its vector is rounded. */
    private static final double ENTRIES_WORTH_ROUNDING = 192 * 192;

    /** A block here ends once its rows settle, so a long one wastes nothing and saves tests. */
    private static final int BLOCK_LENGTH = Execution.LONGEST_BLOCK;

    /** The bytes of a {@link RoundedOperator}, as a share of the operator's. */
    private static final double ROUNDED_SIZE = 0.25;

    /** The same for the bytes that a block reads, since it also makes two passes over the operator itself. */
    private static final double ROUNDED_COST = ROUNDED_SIZE + 2.0 / AdmmBlock.LENGTH;

    @Override
    public boolean drives(Device device) {
        return device.backend() == Device.Backend.JAVA;
    }

    @Override
    public DenseMachine open(Device device, DenseShape shape, int threads) {
        Execution execution = usual(shape);
        double n = shape.variables();
        double operator = (double) CpuDenseMachine.storedRows(shape, execution.mode()) * shape.rows();
        // The caller's P and A, their panels, the factor, the weighted rows and Z; then the bank.
        double entries = 4 * n * n + 5 * n * shape.denseRows() + (DenseShape.SLOTS + ROUNDED_SIZE) * operator;
        Memory.requireHeap(shape.toString(), entries * Double.BYTES);
        Memory.requireMatrices(shape.toString(), operator / shape.rows() + 32, shape.rows() + 32.0, 1);
        return new CpuDenseMachine(shape, execution, threads);
    }

    /** Chooses what reads the fewest bytes. */
    @Override
    public Execution usual(DenseShape shape) {
        double square = shape.entries(Mode.CONSTRAINT_SPACE);
        Precision precision = square >= ENTRIES_WORTH_ROUNDING ? Precision.SINGLE : Precision.DOUBLE;
        Execution chosen = shape.asked().orElse(new Execution(Mode.AUTO, precision, 0, BLOCK_LENGTH));
        double read = chosen.precision() == Precision.SINGLE ? ROUNDED_COST * square : square;
        Mode smallest = shape.entries(Mode.TWO_KERNELS) < read ? Mode.TWO_KERNELS : Mode.CONSTRAINT_SPACE;
        chosen = chosen.orElse(Execution.AUTO.withMode(smallest)).withLanes(0);
        return chosen.mode() == Mode.TWO_KERNELS ? chosen.withPrecision(Precision.DOUBLE) : chosen;
    }
}
