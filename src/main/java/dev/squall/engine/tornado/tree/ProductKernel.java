package dev.squall.engine.tornado.tree;

import dev.squall.engine.tornado.machine.VectorList;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * Sparse products, a batch of rows at a time. A work-group first forms all of a batch's terms, reading its entries in
 * the order in which they lie, and then each row's lanes add up that row's. So short and long rows stream alike.
 */
final class ProductKernel {
    static final int GROUP = 256;

    /** The terms that a thread forms at once. */
    static final int DEPTH = 4;

    /** The most entries of a batch. A longer row is a batch of its own, padded to a multiple of this. */
    static final int SPAN = DEPTH * GROUP;

    // The matrices, in an order that keeps those together that are used together.
    static final int COST = 0;
    static final int TRANSPOSE = 1;
    static final int ROWS = 2;
    static final int PARTS = 3;

    // What is folded. The last gives the sum and the summed magnitudes in one pass.
    static final int SUM = 0;
    static final int SUM_OF_MAGNITUDES = 1;
    static final int LARGEST_MAGNITUDE = 2;
    static final int SUM_AND_MAGNITUDES = 3;

    // A batch's record.
    static final int PART = 0;
    static final int FROM = 1;
    static final int TO = 2;
    static final int STARTS_AT = 3;
    static final int COUNT = 4;
    static final int FIRST_ROW = 5;
    static final int LOG_LANES = 6;
    static final int RECORD = 7;

    private ProductKernel() {}

    /**
     * Multiplies by the parts from {@code firstPart} to before {@code endPart}.
     *
     * @param sources a {@link VectorList} with the vector that each part multiplies
     * @param targets one with the vector for each part's result, and then for each part's magnitudes
     */
    static void multiply(
            KernelContext context,
            double[] w,
            int[] table,
            double[] values,
            int s,
            int groups,
            int firstPart,
            int endPart,
            int fold,
            long sources,
            long targets) {
        int kinds = fold == SUM_AND_MAGNITUDES ? 2 : 1;
        double[] terms = context.allocateDoubleLocalArray(kinds * SPAN);
        double[] shares = context.allocateDoubleLocalArray(kinds * GROUP);
        double[] folded = new double[2 * DEPTH];
        int thread = context.localIdx;
        int end = table[Image.BATCHES + endPart];
        for (int batch = table[Image.BATCHES + firstPart] + context.groupIdx * RECORD;
                batch < end;
                batch += groups * RECORD) {
            int part = table[batch + PART];
            int from = table[batch + FROM];
            int to = table[batch + TO];
            int startsAt = table[batch + STARTS_AT];
            int count = table[batch + COUNT];
            int logLanes = table[batch + LOG_LANES];
            int row = thread >> logLanes;
            int lanes = 1 << logLanes;
            int lane = thread & (lanes - 1);
            int i = table[batch + FIRST_ROW] + row;
            int first = table[startsAt + Math.min(row, count)] - from;
            int last = Math.min(table[startsAt + Math.min(row + 1, count)] - from, SPAN);
            int source = VectorList.get(sources, part) * s;
            for (int k = 0; k < kinds * DEPTH; k++) {
                folded[k] = 0.0;
            }
            for (int at = from + thread; at < to; at += SPAN) {
                for (int k = 0; k < DEPTH; k++) {
                    int entry = Math.min(at + k * GROUP, to - 1);
                    double term = values[entry] * w[source + table[entry]];
                    folded[k] = combine(fold, folded[k], signed(fold) ? term : Math.abs(term));
                    if (kinds > 1) {
                        folded[DEPTH + k] += Math.abs(term);
                    }
                }
            }
            for (int k = 0; k < kinds * DEPTH; k++) {
                terms[k * GROUP + thread] = folded[k];
            }
            context.localBarrier();
            double result = 0.0;
            double magnitudes = 0.0;
            for (int k = first + lane; k < last; k += lanes) {
                result = combine(fold, result, terms[k]);
                magnitudes += terms[(kinds - 1) * SPAN + k];
            }
            shares[thread] = result;
            if (kinds > 1) {
                shares[GROUP + thread] = magnitudes;
            }
            context.localBarrier();
            int gathered = lane == 0 ? lanes : 0;
            for (int k = 1; k < gathered; k++) {
                result = combine(fold, result, shares[thread + k]);
                magnitudes += shares[(kinds - 1) * GROUP + thread + k];
            }
            if (row < Math.min(gathered, 1) * count) {
                w[VectorList.get(targets, part) * s + i] = result;
                if (kinds > 1) {
                    w[VectorList.get(targets, PARTS + part) * s + i] = magnitudes;
                }
            }
            context.localBarrier();
        }
    }

    private static boolean signed(int fold) {
        return fold % SUM_AND_MAGNITUDES == SUM;
    }

    private static double combine(int fold, double a, double b) {
        return fold == LARGEST_MAGNITUDE ? Math.max(a, b) : a + b;
    }
}
