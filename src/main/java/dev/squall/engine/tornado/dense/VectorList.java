package dev.squall.engine.tornado.dense;

import java.util.List;

/** A few vectors of the state, packed into a long so that a kernel can take them as one constant. */
final class VectorList {
    static final int BITS = 7;
    static final int MOST = Long.SIZE / BITS;

    private VectorList() {}

    static long pack(List<Integer> vectors) {
        long packed = 0;
        for (int vector : vectors.reversed()) {
            packed = Math.multiplyExact(packed, 1L << BITS) + vector;
        }
        return packed;
    }

    static int get(long packed, int index) {
        return (int) (packed >> (BITS * index)) & ((1 << BITS) - 1);
    }
}
