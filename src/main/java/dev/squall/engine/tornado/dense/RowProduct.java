package dev.squall.engine.tornado.dense;

import uk.ac.manchester.tornado.api.KernelContext;

/** The product of a matrix's row and a vector, shared between some threads of a group: the row's lanes. */
final class RowProduct {
    static final int GROUP = 256;

    /** The fewest lanes. Their number is a power of two that divides the padded columns. */
    static final int FEWEST_LANES = 64;

    // Op.Fold, as the constants that kernels need.
    static final int SUM = 0;
    static final int SUM_OF_MAGNITUDES = 1;
    static final int LARGEST_MAGNITUDE = 2;

    /** About as many threads as a large GPU runs at once. */
    private static final int RESIDENT_THREADS = 140_000;

    /** How many loads a thread waits for at once. */
    private static final int OVERLAPPING_LOADS = 4;

    private static final int GATHERERS = 8;

    private RowProduct() {}

    /** Returns the lanes for a product whose time is spent waiting for loads, not streaming them. */
    static int lanesFor(int rows, int columns) {
        int lanes = FEWEST_LANES;
        while (lanes < GROUP
                && columns % (2 * lanes) == 0
                && columns / lanes > OVERLAPPING_LOADS
                && 2 * lanes * rows <= RESIDENT_THREADS) {
            lanes *= 2;
        }
        return lanes;
    }

    static int row(KernelContext context, int lanes) {
        return context.globalIdx / lanes;
    }

    static int lane(KernelContext context, int lanes) {
        return context.localIdx & (lanes - 1);
    }

    /**
     * Folds one lane's share of a row's terms. The number of padded columns is a constant, so the loop unrolls and its
     * loads overlap. The row's padding meets the vector's last entry, so nothing past that is read.
     */
    static double share(
            KernelContext context,
            int lanes,
            int fold,
            double[] matrix,
            int rowAt,
            int columns,
            double[] vector,
            int vectorAt,
            int length) {
        double result = 0.0;
        for (int k = 0; k < columns / lanes; k++) {
            int j = k * lanes + lane(context, lanes);
            double term = matrix[rowAt + j] * vector[vectorAt + Math.min(j, length - 1)];
            result = combine(fold, result, fold == SUM ? term : Math.abs(term));
        }
        return result;
    }

    /** Combines the lanes' shares in a fixed order. Every thread must call it; only lane 0 gets the result. */
    static double total(KernelContext context, int lanes, int fold, double share) {
        double[] shares = context.allocateDoubleLocalArray(GROUP);
        int thread = context.localIdx;
        int gatherers = lanes > FEWEST_LANES ? 2 * GATHERERS : GATHERERS;
        shares[thread] = share;
        context.localBarrier();
        double result = share;
        if (lane(context, lanes) < gatherers) {
            for (int k = 1; k < lanes / gatherers; k++) {
                result = combine(fold, result, shares[thread + k * gatherers]);
            }
            shares[thread] = result;
        }
        context.localBarrier();
        if (lane(context, lanes) == 0) {
            for (int k = 1; k < gatherers; k++) {
                result = combine(fold, result, shares[thread + k]);
            }
        }
        return result;
    }

    private static double combine(int fold, double a, double b) {
        return fold == LARGEST_MAGNITUDE ? Math.max(a, b) : a + b;
    }
}
