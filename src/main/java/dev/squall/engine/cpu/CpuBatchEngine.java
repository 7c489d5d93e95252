package dev.squall.engine.cpu;

import dev.squall.engine.Device;
import dev.squall.engine.batch.BatchEngine;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.OperatorSlots;
import dev.squall.qp.Memory;

/** Batches that share their matrices, on the JVM's own processor. With nothing shared, a solver per thread does as well. */
public final class CpuBatchEngine implements BatchEngine {
    private static final double MOST_STATE_BYTES =
            Math.min(1e9, Runtime.getRuntime().maxMemory() / 8.0);

    @Override
    public boolean drives(Device device) {
        return device.backend() == Device.Backend.JAVA;
    }

    @Override
    public boolean takes(BatchShape shape) {
        return !shape.ownMatrices();
    }

    @Override
    public BatchMachine open(Device device, BatchShape shape, int members, int threads) {
        Memory.requireMatrices(
                shape.toString(), shape.rows() + 32.0, shape.rows() + 32.0, 3 * OperatorSlots.COUNT / 2 + 8);
        double each = (double) MemberRules.COUNT * MemberRules.pitch(shape.rows()) * Double.BYTES;
        return new CpuBatchMachine(shape, (int) Math.clamp(MOST_STATE_BYTES / each, 1, members), threads);
    }
}
