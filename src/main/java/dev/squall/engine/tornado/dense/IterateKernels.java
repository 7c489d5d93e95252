package dev.squall.engine.tornado.dense;

import static dev.squall.engine.Vec.GRADIENT;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PULL;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.dense.RowProduct.FEWEST_LANES;
import static dev.squall.engine.tornado.dense.RowProduct.SUM;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.machine.Relaxation;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * {@link Op.Iterate} as a launch or two for each iteration.
 *
 * <p>An iteration reads one array of pulls and writes the other. Each holds PULL − GRADIENT for the padded rows, and then
 * the number of steps left. A graph always holds a whole block; once no steps are left, its launches change nothing.
 */
final class IterateKernels {
    private IterateKernels() {}

    /**
     * Fills both arrays of pulls and a copy that stays, and the vectors of {@link RowStep}.
     *
     * @param skipped pn if iterations will skip the variables' columns, whose part is then added to X here; else 0
     */
    static void begin(
            KernelContext context,
            double[] w,
            double[] bank,
            double[] initial,
            double[] even,
            double[] odd,
            int s,
            int pn,
            int size,
            int first,
            int skipped) {
        int n = (int) w[VARIABLES];
        int row = RowProduct.row(context, FEWEST_LANES);
        int i = Layout.rowOf(row, n, pn);
        int end = Layout.endFor(w, row, pn);
        double gradient = Relaxation.gradient(w, s, i);
        double pull = (row < first ? 0.0 : w[PULL * s + i]) - gradient;
        double offset = w[Vec.OFFSET * s + i] - gradient;
        double outside = w[Y * s + i] / w[PENALTY * s + i];
        double anchor = w[X * s + i];
        double share = 0.0;
        if (i < (row < pn ? 0 : end)) {
            int rowAt = Layout.operatorAt(w, size * size) + row * size;
            share = RowProduct.share(context, FEWEST_LANES, SUM, bank, rowAt, skipped, w, GRADIENT * s, n);
        }
        double product = RowProduct.total(context, FEWEST_LANES, SUM, share);
        if (RowProduct.lane(context, FEWEST_LANES) == 0) {
            initial[row] = i < end ? pull : 0.0;
            even[row] = i < end ? pull : 0.0;
            odd[row] = i < end ? pull : 0.0;
            if (i < end) {
                w[X * s + i] = anchor - product;
                w[RowStep.OUTSIDE * s + i] = outside;
                w[RowStep.NET_OFFSET * s + i] = offset;
            }
        }
        if (context.globalIdx == 0) {
            even[size] = w[Reg.STEPS];
            w[Reg.STEPS_DONE] = w[Reg.STEPS];
        }
    }

    /** One whole iteration over the rows from the first. The last leaves the pulls that it used in both arrays. */
    static void stepAll(
            KernelContext context,
            int lanes,
            double[] w,
            double[] bank,
            double[] from,
            double[] to,
            int s,
            int pn,
            int size,
            int first) {
        int left = (int) from[size];
        int row = first + RowProduct.row(context, lanes);
        int i = Layout.rowOf(row, (int) w[VARIABLES], pn);
        int end = Layout.endFor(w, row, pn) * Math.min(left, 1);
        int rowAt = Layout.operatorAt(w, size * size) + row * size + first;
        double product = RowStep.take(context, lanes, w, s, i, end, bank, rowAt, size - first, from, first, to, row);
        if (i < (RowProduct.lane(context, lanes) == 0 ? end : 0)) {
            w[RowStep.EXACT_PRODUCT * s + i] = product;
        }
        if (i < onLastStep(context, lanes, left, end)) {
            to[row] = from[row];
            w[X * s + i] += product;
        }
        countDown(context, to, size, left);
    }

    /** Gives the variables their values, after iterations that skipped them. */
    static void finish(KernelContext context, double[] w, double[] bank, double[] pulls, int s, int size) {
        int i = RowProduct.row(context, FEWEST_LANES);
        int rowAt = Layout.operatorAt(w, size * size) + i * size;
        double share = RowProduct.share(context, FEWEST_LANES, SUM, bank, rowAt, size, pulls, 0, size);
        double product = RowProduct.total(context, FEWEST_LANES, SUM, share);
        if (i < (RowProduct.lane(context, FEWEST_LANES) == 0 ? (int) w[VARIABLES] : 0)) {
            w[X * s + i] += product;
        }
    }

    /** The first half of an iteration in two kernels: the variables' correction to the anchor, and their update. */
    static void stepVariables(
            KernelContext context,
            int lanes,
            double[] w,
            double[] bank,
            double[] from,
            double[] to,
            double[] correction,
            int s,
            int pn,
            int size,
            int first) {
        int left = (int) from[size];
        int i = RowProduct.row(context, lanes);
        int end = Math.min(left, 1) * (int) w[VARIABLES];
        int rowAt = Layout.operatorAt(w, pn * size) + i * size;
        double product = RowStep.take(context, lanes, w, s, i, first == 0 ? end : 0, bank, rowAt, size, from, 0, to, i);
        if (RowProduct.lane(context, lanes) == 0) {
            correction[i] = product;
        }
        if (i < onLastStep(context, lanes, left, end)) {
            w[X * s + i] += product;
        }
        countDown(context, to, size, left);
    }

    /** The second half: the rows of C, from the variables' correction. */
    static void stepRows(
            KernelContext context,
            int lanes,
            double[] w,
            double[] matrices,
            double[] correction,
            double[] to,
            int s,
            int pn,
            int size) {
        int row = pn + RowProduct.row(context, lanes);
        int i = Layout.rowOf(row, (int) w[VARIABLES], pn);
        int end = Layout.endFor(w, row, pn) * Math.min((int) to[size] + 1, 1);
        RowStep.take(context, lanes, w, s, i, end, matrices, ORIGIN + row * pn, pn, correction, 0, to, row);
    }

    /** Returns the end to lane 0 in the last step, and otherwise 0. */
    private static int onLastStep(KernelContext context, int lanes, int left, int end) {
        return RowProduct.lane(context, lanes) + left == 1 ? end : 0;
    }

    static void countDown(KernelContext context, double[] to, int size, int left) {
        if (context.globalIdx == 0) {
            to[size] = left - 1;
        }
    }
}
