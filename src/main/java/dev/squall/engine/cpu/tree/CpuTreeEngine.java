package dev.squall.engine.cpu.tree;

import dev.squall.engine.Device;
import dev.squall.engine.Vec;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.cpu.arrow.AssembledArrow;
import dev.squall.engine.tree.TreeEngine;
import dev.squall.engine.tree.TreeMachine;
import dev.squall.qp.Memory;

/** Tree machines on the JVM's own processor. */
public final class CpuTreeEngine implements TreeEngine {
    /** The numbers that each row has outside the state: the slots, the row update's copies and the products. */
    private static final int WORKING_VECTORS = 20;

    @Override
    public boolean drives(Device device) {
        return device.backend() == Device.Backend.JAVA;
    }

    @Override
    public TreeMachine open(Device device, ArrowShape shape, int rows, int threads) {
        String what = "a tree of " + shape;
        double all = (double) shape.unknowns() + rows;
        // P, C and C', if their blocks are dense.
        double panels = (shape.unknowns() + 4.0 * rows) * shape.blockSize();
        AssembledArrow.requireMemory(what, shape, panels + (Vec.COUNT + WORKING_VECTORS) * all);
        Memory.requireMatrices(what, Vec.COUNT, all + 16, 1);
        return new CpuTreeMachine(shape, rows, threads);
    }
}
