package dev.squall.engine.tornado.dense;

import uk.ac.manchester.tornado.api.KernelContext;

/** One tile of {@code Σ weight[k]·M[k][i]·M[k][j]}, by one group: the product behind every blocked kernel. */
public final class TileProduct {
    public static final int TILE = 64;
    public static final int GROUP = 256;

    /** The entries of a tile that one thread computes, four by four. */
    public static final int ENTRIES = 16;

    private static final int SIDE = 16;
    private static final int DEPTH = 16;
    private static final int PASSES = DEPTH * TILE / GROUP;

    private TileProduct() {}

    /** Returns the i, within the tile, of one of this thread's entries. Neighbouring threads have neighbouring ones. */
    public static int across(KernelContext context, int entry) {
        return context.localIdx % SIDE + entry / 4 * SIDE;
    }

    /** Returns its j. */
    public static int down(KernelContext context, int entry) {
        return context.localIdx / SIDE + entry % 4 * SIDE;
    }

    /**
     * Returns this thread's sums over k from 0 to the depth, rounded up to a multiple of 16. Every thread must call it.
     *
     * @param acrossAt where M[0] holds the tile's first i; M[k] lies k pitches on
     * @param downAt the same for j
     * @param weighted whether to weigh by {@code w[weightsAt + k]}, which must be there for k below the depth
     */
    public static double[] multiply(
            KernelContext context,
            double[] m,
            int acrossAt,
            int downAt,
            int pitch,
            int depth,
            boolean weighted,
            double[] w,
            int weightsAt) {
        double[] local = context.allocateDoubleLocalArray(2 * DEPTH * TILE);
        double[] loaded = new double[2 * PASSES];
        // Sixteen variables, since TornadoVM would keep an array in memory.
        double c00 = 0.0;
        double c01 = 0.0;
        double c02 = 0.0;
        double c03 = 0.0;
        double c10 = 0.0;
        double c11 = 0.0;
        double c12 = 0.0;
        double c13 = 0.0;
        double c20 = 0.0;
        double c21 = 0.0;
        double c22 = 0.0;
        double c23 = 0.0;
        double c30 = 0.0;
        double c31 = 0.0;
        double c32 = 0.0;
        double c33 = 0.0;
        int thread = context.localIdx;
        for (int start = 0; start < depth; start += DEPTH) {
            for (int pass = 0; pass < PASSES; pass++) {
                int k = start + pass * (GROUP / TILE) + thread / TILE;
                int at = k * pitch + thread % TILE;
                double weight = weighted ? w[weightsAt + Math.min(k, depth - 1)] : 1.0;
                loaded[pass] = weight * m[acrossAt + at];
                loaded[PASSES + pass] = m[downAt + at];
            }
            for (int pass = 0; pass < 2 * PASSES; pass++) {
                local[pass * GROUP + thread] = loaded[pass];
            }
            context.localBarrier();
            for (int k = 0; k < DEPTH; k++) {
                int across = k * TILE + across(context, 0);
                int down = (DEPTH + k) * TILE + down(context, 0);
                double a0 = local[across];
                double a1 = local[across + SIDE];
                double a2 = local[across + 2 * SIDE];
                double a3 = local[across + 3 * SIDE];
                double b0 = local[down];
                double b1 = local[down + SIDE];
                double b2 = local[down + 2 * SIDE];
                double b3 = local[down + 3 * SIDE];
                c00 += a0 * b0;
                c01 += a0 * b1;
                c02 += a0 * b2;
                c03 += a0 * b3;
                c10 += a1 * b0;
                c11 += a1 * b1;
                c12 += a1 * b2;
                c13 += a1 * b3;
                c20 += a2 * b0;
                c21 += a2 * b1;
                c22 += a2 * b2;
                c23 += a2 * b3;
                c30 += a3 * b0;
                c31 += a3 * b1;
                c32 += a3 * b2;
                c33 += a3 * b3;
            }
            context.localBarrier();
        }
        return new double[] {c00, c01, c02, c03, c10, c11, c12, c13, c20, c21, c22, c23, c30, c31, c32, c33};
    }
}
