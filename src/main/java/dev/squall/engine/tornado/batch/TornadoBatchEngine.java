package dev.squall.engine.tornado.batch;

import dev.squall.engine.Device;
import dev.squall.engine.batch.BatchEngine;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.tornado.Accelerators;
import dev.squall.qp.Memory;

/** Batch machines on TornadoVM's devices. It names no TornadoVM type, so it loads where TornadoVM is absent. */
public final class TornadoBatchEngine implements BatchEngine {
    /** More members than this much holds gain nothing by running together. */
    private static final double MOST_BYTES = 4e9;

    @Override
    public boolean drives(Device device) {
        return device.backend() != Device.Backend.JAVA;
    }

    @Override
    public boolean takes(BatchShape shape) {
        return !shape.ownMatrices()
                || (shape.variables() <= OwnKernels.GROUP && shape.denseRows() <= OwnKernels.MOST_ROWS);
    }

    @Override
    public BatchMachine open(Device device, BatchShape shape, int members, int threads) {
        BatchLayout one = new BatchLayout(shape, 1);
        double largestArray = (double) Accelerators.largestArray(device);
        Memory.require(shape.toString(), one.bytes(), (double) device.memory(), "device " + device.id());
        Memory.require(
                "the largest array of " + shape,
                one.matricesLength() * Double.BYTES,
                largestArray,
                "one array on device " + device.id());
        Memory.requireHeap(shape.toString(), 1.5 * one.bytes());
        // TornadoVM keeps a copy of each array on the heap.
        double spare = (Math.min(device.memory(), Runtime.getRuntime().maxMemory()) - one.bytes()) / 4;
        double each = new BatchLayout(shape, 2).bytes() - one.bytes();
        int most = (int) Math.clamp(Math.min(spare, Math.min(MOST_BYTES, largestArray)) / each, 1, members);
        BatchLayout layout = new BatchLayout(shape, Math.ceilDiv(members, Math.ceilDiv(members, most)));
        return shape.ownMatrices() ? new OwnBatch(device, layout) : new SharedBatch(device, layout);
    }
}
