package dev.squall.engine.tornado.tree;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Vec;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tornado.Accelerators;
import dev.squall.engine.tornado.arrow.DeviceArrow;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.Memory;

/**
 * The sizes that are compiled into a tree's kernels.
 *
 * @param assemblyGroups the work-groups of {@link AssemblyKernel}
 * @param table the room for an {@link Image}'s table
 * @param values the room for its values
 */
record Layout(ArrowShape shape, int rowsOfC, int assemblyGroups, long table, long values)
        implements WorkspacePool.Blueprint<Workspace> {
    /** The work-group of every kernel that has a thread for each row. */
    static final int GROUP = 256;

    /** The state's vectors, and then the penalties of each slot. */
    static final int VECTORS = Vec.COUNT + DenseShape.SLOTS;

    /** Returns a layout with no room for matrices, which tells the least that a tree needs. */
    static Layout bare(ArrowShape shape, int rowsOfC) {
        return new Layout(shape, rowsOfC, 0, 0, 0);
    }

    int variables() {
        return shape.unknowns();
    }

    int rows() {
        return variables() + rowsOfC;
    }

    /** Returns N, filled up to whole work-groups. */
    int capacity() {
        return Math.ceilDiv(rows(), GROUP) * GROUP;
    }

    int stride() {
        return Vec.stride(capacity());
    }

    /** Throws, with the size needed, unless a device and the host both have room. */
    void requireRoom(Device device) {
        String what = "a tree of " + shape;
        Memory.require(what, bytes(), (double) device.memory(), "device " + device.id());
        Memory.require(
                "one array for " + what,
                Double.BYTES * Math.max(stateLength(), (double) Math.max(table, values)),
                (double) Accelerators.largestArray(device),
                "an array on device " + device.id());
        Memory.requireHeap(what, bytes());
    }

    /** TornadoVM keeps as much again on the host. */
    @Override
    public double bytes() {
        return Double.BYTES * (stateLength() + (double) values + table / 2.0) + DeviceArrow.usualBytes(shape);
    }

    @Override
    public Workspace build(Device device) {
        return new Workspace(device, this);
    }

    private double stateLength() {
        return VECTORS * ((double) variables() + rowsOfC + 2 * GROUP);
    }
}
