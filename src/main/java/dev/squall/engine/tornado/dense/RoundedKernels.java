package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The iterations between a block's first and last, on a copy of the operator's iterated rows in single precision. */
final class RoundedKernels {
    /** Where the copy starts in its array: past the array's header, on a cache line. */
    static final int ROUNDED_ORIGIN = 2 * ORIGIN;

    private RoundedKernels() {}

    /** Copies one entry of a slot. One that is out of range becomes 0: the block then fails to gain, but stays finite. */
    static void roundEntry(
            KernelContext context, DoubleArray slot, double[] bank, float[] rounded, int size, int first) {
        int row = first + context.globalIdx / (size - first);
        int column = first + context.globalIdx % (size - first);
        int chosen = (int) slot.get(0);
        double entry = bank[ORIGIN + (chosen * size + row) * size + column];
        rounded[ROUNDED_ORIGIN + context.globalIdx] = (float) (Math.abs(entry) < Float.MAX_VALUE ? entry : 0.0);
    }

    /** Like {@link IterateKernels#stepAll}, but corrects that step's product for the change in the pulls since. */
    static void stepRounded(
            KernelContext context,
            int lanes,
            double[] w,
            float[] rounded,
            double[] initial,
            double[] from,
            double[] to,
            int s,
            int pn,
            int size,
            int first) {
        int left = (int) from[size];
        int row = first + RowProduct.row(context, lanes);
        int lane = RowProduct.lane(context, lanes);
        int i = Layout.rowOf(row, (int) w[VARIABLES], pn);
        int end = Layout.endFor(w, row, pn);
        double input = RowStep.fetch(context, lanes, w, s, i);
        double exact = w[RowStep.EXACT_PRODUCT * s + i];
        int rowAt = ROUNDED_ORIGIN + (row - first) * (size - first);
        double share = 0.0;
        for (int k = 0; k < (size - first) / lanes; k++) {
            int j = k * lanes + lane;
            share += rounded[rowAt + j] * (from[first + j] - initial[first + j]);
        }
        RowStep.update(context, lanes, w, s, i, end, input, lane == 0 ? share + exact : share, to, row);
        IterateKernels.countDown(context, to, size, left);
    }
}
