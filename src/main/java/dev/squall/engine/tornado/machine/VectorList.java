package dev.squall.engine.tornado.machine;

import java.util.List;

/** A few vectors of the state, packed into a long so that a kernel can take them as one constant. */
public final class VectorList {
    public static final int BITS = 7;
    public static final int MOST = Long.SIZE / BITS;

    private VectorList() {}

    public static long pack(List<Integer> vectors) {
        long packed = 0;
        for (int vector : vectors.reversed()) {
            packed = Math.multiplyExact(packed, 1L << BITS) + vector;
        }
        return packed;
    }

    public static int get(long packed, int index) {
        return (int) (packed >> (BITS * index)) & ((1 << BITS) - 1);
    }
}
