package dev.squall.engine.tornado.step;

import dev.squall.engine.Device;
import dev.squall.engine.step.StepShape;
import dev.squall.engine.tornado.dense.TileProduct;
import dev.squall.engine.tornado.machine.WorkspacePool;
import java.util.Collections;

/**
 * Where everything lies on the device. One array holds the columns of S, then of G, then of {@code H = GG' / scale}, each
 * a stride long. The stages arrive as the scale, a table of their sizes, and their matrices by rows.
 *
 * @param depth the variables, padded
 * @param stride the rows, padded
 * @param height the states, and the most rows of a stage
 */
record StepLayout(int states, int inputs, int stages, int depth, int stride, int height)
        implements WorkspacePool.Blueprint<StepWorkspace> {
    /** Where the columns start in their array: past its header, on a cache line. */
    static final int ORIGIN = 14;

    /** The table has a stage's first variable and first row, for each stage and one more. */
    static final int TABLE_AT = 1;

    static StepLayout of(StepShape shape) {
        return new StepLayout(
                shape.states(),
                shape.inputs(),
                shape.stages(),
                pad(shape.variables(), TileProduct.TILE),
                pad(shape.rows(), SearchKernels.GROUP),
                shape.states() + Collections.max(shape.rowsAt()));
    }

    /** Returns where a stage's matrix starts. */
    static int stageAt(int stage, int stages, int entries) {
        return TABLE_AT + 2 * (stages + 1) + stage * entries;
    }

    int causes() {
        return states + depth;
    }

    int width() {
        return states + inputs;
    }

    int stageEntries() {
        return (inputs + height) * width();
    }

    // The lengths of the large arrays, which may be more than an array can hold.

    double stagesLength() {
        return TABLE_AT + 2.0 * (stages + 1) + (double) stages * stageEntries();
    }

    double columnsLength() {
        return ORIGIN + ((double) causes() + stride) * stride;
    }

    /** Returns the memory of a machine. TornadoVM keeps as much again on the host. */
    @Override
    public double bytes() {
        return Double.BYTES
                * (2 * stagesLength() + columnsLength() + 2.0 * states * causes() + 2.0 * State.START * stride);
    }

    @Override
    public StepWorkspace build(Device device) {
        return new StepWorkspace(device, this);
    }

    private static int pad(int size, int unit) {
        return Math.ceilDiv(size, unit) * unit;
    }
}
