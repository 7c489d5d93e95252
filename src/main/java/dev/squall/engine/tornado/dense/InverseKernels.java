package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.dense.TileProduct.ENTRIES;
import static dev.squall.engine.tornado.dense.TileProduct.TILE;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;
import uk.ac.manchester.tornado.api.KernelContext;

/** {@link Op.Invert}: factoring K with G below it turns G into {@code Z = G L⁻ᵀ}, and the operator is {@code Z Z'}. */
final class InverseKernels {
    static final int GROUP = 256;

    private InverseKernels() {}

    /** Puts one entry of G below K. */
    static void stack(KernelContext context, double[] w, double[] matrices, double[] tall, int pn, int pm) {
        int row = context.globalIdx % (pn + pm);
        int column = context.globalIdx / (pn + pm);
        double value = 0.0;
        if (row >= pn) {
            value = matrices[Layout.transposeAt(pn, pm) + column * pm + row - pn];
        } else if (row == column) {
            value = row < (int) w[VARIABLES] ? 1.0 : 0.0;
        }
        tall[ORIGIN + column * Layout.height(pn, pm) + pn + row] = value;
    }

    /** Stores a tile of the operator's upper triangle, and its mirror image if that is among the stored rows. */
    static void square(KernelContext context, double[] w, double[] tall, double[] bank, int pn, int pm, int stored) {
        int size = pn + pm;
        int height = Layout.height(pn, pm);
        int left = context.groupIdx % (size / TILE) * TILE;
        int top = context.groupIdx / (size / TILE) * TILE;
        // A variable's row of Z is zero before its own column.
        int zeros = left < pn ? left : top < pn ? top : 0;
        int depth = left < top ? 0 : (int) w[VARIABLES] - zeros;
        int at = ORIGIN + zeros * height + pn;
        double[] sums = TileProduct.multiply(context, tall, at + left, at + top, height, depth, false, w, 0);
        int operator = Layout.operatorAt(w, stored * size);
        for (int entry = 0; entry < ENTRIES; entry++) {
            int column = left + TileProduct.across(context, entry);
            int row = top + TileProduct.down(context, entry);
            if (column >= row) {
                bank[operator + row * size + column] = sums[entry];
                if (column < stored) {
                    bank[operator + column * size + row] = sums[entry];
                }
            }
        }
    }
}
