package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.dense.RowProduct.FEWEST_LANES;
import static dev.squall.engine.tornado.machine.Sizes.ROWS;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;
import uk.ac.manchester.tornado.api.KernelContext;

/** {@link Op.Multiply} in one launch, over the rows of P, C and C'. */
final class MultiplyKernel {
    private MultiplyKernel() {}

    static void multiply(
            KernelContext context,
            double[] w,
            double[] matrices,
            int s,
            int pn,
            int pm,
            int fold,
            int x,
            int y,
            int px,
            int cx,
            int cy) {
        int n = (int) w[VARIABLES];
        int m = (int) w[ROWS] - n;
        int row = RowProduct.row(context, FEWEST_LANES);
        int lane = RowProduct.lane(context, FEWEST_LANES);
        int column = row - pn - pm;
        int target = row < pn ? px : column < 0 ? cx : cy;
        int i = column < 0 ? Layout.rowOf(row, n, pn) : column;
        int end = target == Op.NONE ? 0 : Layout.endFor(w, column < 0 ? row : 0, pn);
        double share = 0.0;
        if (i < (column < 0 ? end : 0)) {
            share = RowProduct.share(context, FEWEST_LANES, fold, matrices, ORIGIN + row * pn, pn, w, x * s, n);
        }
        if (i < (column < 0 ? 0 : end * Math.min(m, 1))) {
            int columnAt = Layout.transposeAt(pn, pm) + column * pm;
            share = RowProduct.share(context, FEWEST_LANES, fold, matrices, columnAt, pm, w, y * s + n, m);
        }
        double total = RowProduct.total(context, FEWEST_LANES, fold, share);
        if (i < (lane == 0 ? end : 0)) {
            w[target * s + i] = total;
        }
    }
}
