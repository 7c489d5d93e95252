package dev.squall.engine.tornado.batch;

import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.OperatorSlots;
import dev.squall.engine.batch.RowTable;

/** Where the members of a batch lie in a device's arrays. */
record BatchLayout(BatchShape shape, int capacity) {
    /** The vector that holds each row's {@link MemberRules#offset}. */
    static final int OFFSET = MemberRules.COUNT;

    /** The first of two vectors of pulls: an iteration reads one while it writes the other. */
    static final int PULL = OFFSET + 1;

    static final int VECTORS = PULL + 2;

    /** Where the matrices start in their array: past the array's header, on a cache line. */
    static final int ORIGIN = 14;

    /** Returns the distance between members in a vector of the state. */
    int pitch() {
        return MemberRules.pitch(shape.rows());
    }

    /** Returns the distance between vectors of the state. */
    int stride() {
        return capacity * pitch();
    }

    /** Returns the distance between members in a column of the table. */
    int tablePitch() {
        return shape.ownMatrices() ? pitch() : 0;
    }

    int tableStride() {
        return shape.ownMatrices() ? stride() : shape.rows();
    }

    /** Returns how many members one work-group iterates on. */
    int width() {
        return shape.ownMatrices() ? 1 : ProductKernel.TILE;
    }

    /** Returns the length of the list of members to work on. Each penalty's members are filled up to whole tiles. */
    int positions() {
        return shape.ownMatrices() ? capacity : (Math.ceilDiv(capacity, width()) + OperatorSlots.COUNT - 1) * width();
    }

    /** Returns the entries of one member's P, A and A', or of one shared operator. */
    long matrixEntries() {
        long n = shape.variables();
        return shape.ownMatrices() ? n * (n + 2L * shape.denseRows()) : (long) shape.rows() * pitch();
    }

    /** Returns the length of the array of matrices. The last shared one is {@code [P A'; A 0]}. */
    double matricesLength() {
        return ORIGIN + (double) matrixEntries() * (shape.ownMatrices() ? capacity : OperatorSlots.COUNT + 1);
    }

    /** Returns about how much the arrays take, those that travel included. */
    double bytes() {
        double vectors = (VECTORS + 7.0) * capacity * pitch();
        double table = shape.ownMatrices() ? (double) RowTable.COUNT * capacity * pitch() : 0;
        double travelling = (double) matrixEntries() * (shape.ownMatrices() ? capacity : 1);
        return Double.BYTES * (vectors + table + matricesLength() + travelling);
    }
}
