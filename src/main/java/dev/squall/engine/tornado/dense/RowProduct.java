package dev.squall.engine.tornado.dense;

import uk.ac.manchester.tornado.api.KernelContext;

/** The product of a matrix's row and a vector, shared between the lanes of a group. */
final class RowProduct {
    static final int GROUP = 256;

    private static final int LANE_BITS = 6;

    /** The threads of one row. */
    private static final int LANES = 1 << LANE_BITS;

    static final int ROWS_PER_GROUP = GROUP / LANES;

    // Op.Fold, as the constants that kernels need.
    static final int SUM = 0;
    static final int SUM_OF_MAGNITUDES = 1;
    static final int LARGEST_MAGNITUDE = 2;

    private static final int GATHERERS = 8;

    private RowProduct() {}

    static int row(KernelContext context) {
        return context.globalIdx >> LANE_BITS;
    }

    static int lane(KernelContext context) {
        return context.localIdx & (LANES - 1);
    }

    /**
     * Folds one lane's share of a row's terms. The number of padded columns is a constant, so the loop unrolls and its
     * loads overlap. The row's padding meets the vector's last entry, so nothing past that is read.
     */
    static double share(
            int fold, int lane, double[] matrix, int rowAt, int columns, double[] vector, int vectorAt, int length) {
        double result = 0.0;
        for (int k = 0; k < columns / LANES; k++) {
            int j = k * LANES + lane;
            double term = matrix[rowAt + j] * vector[vectorAt + Math.min(j, length - 1)];
            result = combine(fold, result, fold == SUM ? term : Math.abs(term));
        }
        return result;
    }

    /** Combines the lanes' shares in a fixed order. Every thread must call it; only lane 0 gets the result. */
    static double total(KernelContext context, int fold, double share) {
        double[] shares = context.allocateDoubleLocalArray(GROUP);
        int thread = context.localIdx;
        shares[thread] = share;
        context.localBarrier();
        double result = share;
        if (lane(context) < GATHERERS) {
            for (int k = 1; k < LANES / GATHERERS; k++) {
                result = combine(fold, result, shares[thread + k * GATHERERS]);
            }
            shares[thread] = result;
        }
        context.localBarrier();
        if (lane(context) == 0) {
            for (int k = 1; k < GATHERERS; k++) {
                result = combine(fold, result, shares[thread + k]);
            }
        }
        return result;
    }

    private static double combine(int fold, double a, double b) {
        return fold == LARGEST_MAGNITUDE ? Math.max(a, b) : a + b;
    }
}
