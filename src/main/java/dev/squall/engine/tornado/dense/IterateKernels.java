package dev.squall.engine.tornado.dense;

import static dev.squall.engine.Vec.CAP;
import static dev.squall.engine.Vec.GIVE;
import static dev.squall.engine.Vec.GRADIENT;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.OFFSET;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PULL;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.dense.Layout.VARIABLES;
import static dev.squall.engine.tornado.dense.RowProduct.SUM;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * {@link Op.Iterate} as a launch or two for each iteration.
 *
 * <p>An iteration reads one array of pulls and writes the other. Each holds PULL − GRADIENT for the padded rows, and then
 * the number of steps left. A graph always holds a whole block; once no steps are left, its launches only count down.
 */
final class IterateKernels {
    /** The vector that holds Y/ρ during a block, to keep a division out of every iteration. */
    private static final int OUTSIDE = Vec.TALLY;

    private IterateKernels() {}

    /**
     * Fills both arrays of pulls.
     *
     * @param skipped pn if iterations will skip the variables' columns, whose part is then added to X here; else 0
     */
    static void begin(
            KernelContext context,
            double[] w,
            double[] bank,
            double[] even,
            double[] odd,
            int s,
            int pn,
            int pm,
            int first,
            int skipped) {
        int size = pn + pm;
        int n = (int) w[VARIABLES];
        int row = RowProduct.row(context);
        int lane = RowProduct.lane(context);
        int i = Layout.rowOf(row, n, pn);
        int end = Layout.endFor(w, row, pn);
        double pull = (row < first ? 0.0 : w[PULL * s + i]) - Relaxation.gradient(w, s, i);
        double outside = w[Y * s + i] / w[PENALTY * s + i];
        double anchor = w[X * s + i];
        double share = 0.0;
        if (i < (row < pn ? 0 : end)) {
            int rowAt = Layout.operatorAt(w, size * size) + row * size;
            share = RowProduct.share(SUM, lane, bank, rowAt, skipped, w, GRADIENT * s, n);
        }
        double product = RowProduct.total(context, SUM, share);
        if (lane == 0) {
            even[row] = i < end ? pull : 0.0;
            odd[row] = i < end ? pull : 0.0;
            if (i < end) {
                w[X * s + i] = anchor - product;
                w[OUTSIDE * s + i] = outside;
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
            double[] w,
            double[] bank,
            double[] from,
            double[] to,
            int s,
            int pn,
            int pm,
            int first) {
        int size = pn + pm;
        int left = (int) from[size];
        int row = first + RowProduct.row(context);
        int i = Layout.rowOf(row, (int) w[VARIABLES], pn);
        int end = Layout.endFor(w, row, pn) * Math.min(left, 1);
        int rowAt = Layout.operatorAt(w, size * size) + row * size + first;
        double product = advance(context, w, s, i, end, end, bank, rowAt, size - first, from, first, to, row);
        if (i < onLastStep(context, left, end)) {
            to[row] = from[row];
            w[X * s + i] += product;
        }
        countDown(context, to, size, left);
    }

    /** Gives the variables their values, after iterations that skipped them. */
    static void finish(KernelContext context, double[] w, double[] bank, double[] pulls, int s, int pn, int pm) {
        int size = pn + pm;
        int n = (int) w[VARIABLES];
        int i = RowProduct.row(context);
        int rowAt = Layout.operatorAt(w, size * size) + i * size;
        double product = product(context, i, n, bank, rowAt, size, pulls, 0);
        if (i < (RowProduct.lane(context) == 0 ? n : 0)) {
            w[X * s + i] += product;
        }
    }

    /** The first half of an iteration in two kernels: the variables' correction to the anchor, and their update. */
    static void stepVariables(
            KernelContext context,
            double[] w,
            double[] bank,
            double[] from,
            double[] to,
            double[] correction,
            int s,
            int pn,
            int pm,
            int first) {
        int size = pn + pm;
        int left = (int) from[size];
        int n = (int) w[VARIABLES];
        int i = RowProduct.row(context);
        int end = n * Math.min(left, 1);
        int rowAt = Layout.operatorAt(w, pn * size) + i * size;
        double product = advance(context, w, s, i, end, first == 0 ? end : 0, bank, rowAt, size, from, 0, to, i);
        if (RowProduct.lane(context) == 0) {
            correction[i] = product;
        }
        if (i < onLastStep(context, left, end)) {
            w[X * s + i] += product;
        }
        countDown(context, to, size, left);
    }

    /** The second half: the rows of C, from the variables' correction. */
    static void stepRows(
            KernelContext context,
            double[] w,
            double[] matrices,
            double[] correction,
            double[] to,
            int s,
            int pn,
            int pm) {
        int n = (int) w[VARIABLES];
        int row = pn + RowProduct.row(context);
        int i = Layout.rowOf(row, n, pn);
        int end = Layout.endFor(w, row, pn) * Math.min((int) to[pn + pm] + 1, 1);
        advance(context, w, s, i, end, end, matrices, ORIGIN + row * pn, pn, correction, 0, to, row);
    }

    /**
     * Returns the {@link #product} of row i, and if i is below {@code updatedEnd} updates the row and stores its next
     * pull. The row's state is loaded first, so that it arrives while the product is formed.
     */
    private static double advance(
            KernelContext context,
            double[] w,
            int s,
            int i,
            int end,
            int updatedEnd,
            double[] matrix,
            int rowAt,
            int columns,
            double[] vector,
            int vectorAt,
            double[] pulls,
            int row) {
        double base = w[X * s + i];
        double inside = w[S * s + i];
        double outside = w[OUTSIDE * s + i];
        double rho = w[PENALTY * s + i];
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double cap = w[CAP * s + i];
        double give = w[GIVE * s + i];
        double offset = w[OFFSET * s + i];
        double gradient = Relaxation.gradient(w, s, i);
        double product = product(context, i, end, matrix, rowAt, columns, vector, vectorAt);
        if (i < (RowProduct.lane(context) == 0 ? updatedEnd : 0)) {
            double zeta = Relaxation.zeta(base + product, inside, outside);
            double next = Relaxation.project(zeta, lower, upper, cap, give);
            pulls[row] = Relaxation.pull(rho, zeta, next, offset - gradient);
            w[S * s + i] = next;
            w[OUTSIDE * s + i] = zeta - next;
            w[Y * s + i] = rho * (zeta - next);
        }
        return product;
    }

    /** Returns the end to lane 0 in the last step, and otherwise 0. */
    private static int onLastStep(KernelContext context, int left, int end) {
        return RowProduct.lane(context) + left == 1 ? end : 0;
    }

    /** Returns a row times a vector that is padded like it, or 0 unless i is below the end. */
    private static double product(
            KernelContext context,
            int i,
            int end,
            double[] matrix,
            int rowAt,
            int columns,
            double[] vector,
            int vectorAt) {
        double share = 0.0;
        if (i < end) {
            share = RowProduct.share(SUM, RowProduct.lane(context), matrix, rowAt, columns, vector, vectorAt, columns);
        }
        return RowProduct.total(context, SUM, share);
    }

    private static void countDown(KernelContext context, double[] to, int size, int left) {
        if (context.globalIdx == 0) {
            to[size] = left - 1;
        }
    }
}
