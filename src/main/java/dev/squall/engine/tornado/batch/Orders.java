package dev.squall.engine.tornado.batch;

import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The list of members that a routine works on. A position holds a member or none, a value and an operator's slot. */
final class Orders {
    private static final int FIELDS = 3;
    private static final int NONE = -1;

    final DoubleArray array;

    private int used;
    private int filled;

    Orders(int positions) {
        array = new DoubleArray(FIELDS * positions);
        filled = positions;
    }

    /** Returns the member at a position, which is negative if there is none. */
    static int member(DoubleArray orders, int position) {
        return (int) orders.get(FIELDS * position);
    }

    /** Returns a block's penalty, or whether a start is warm. */
    static double value(DoubleArray orders, int position) {
        return orders.get(FIELDS * position + 1);
    }

    static int slot(DoubleArray orders, int position) {
        return (int) orders.get(FIELDS * position + 2);
    }

    /** Appends members, and leaves the rest of their last tile empty. */
    void add(int[] members, double value, int slot, int width) {
        for (int k = 0; k < Math.ceilDiv(members.length, width) * width; k++, used++) {
            array.set(FIELDS * used, k < members.length ? members[k] : NONE);
            array.set(FIELDS * used + 1, value);
            array.set(FIELDS * used + 2, slot);
        }
    }

    /** Ends the list. The next member starts another. */
    void end() {
        for (int position = used; position < filled; position++) {
            array.set(FIELDS * position, NONE);
        }
        filled = used;
        used = 0;
    }
}
