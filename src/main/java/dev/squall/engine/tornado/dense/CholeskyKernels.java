package dev.squall.engine.tornado.dense;

import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.dense.TileProduct.ENTRIES;
import static dev.squall.engine.tornado.dense.TileProduct.TILE;
import static dev.squall.engine.tornado.machine.Sizes.ROWS;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import uk.ac.manchester.tornado.api.KernelContext;

/**
 * {@link Op.Factor}: a right-looking blocked Cholesky factorisation of the top of the tall matrix. Whatever rows a grid
 * covers below K are multiplied by L⁻ᵀ on the way.
 *
 * <p>L replaces the lower triangle of K and L' the upper, but the diagonal blocks go to an array of their own, with
 * reciprocals on the diagonal. The panel's position is kept on the device, so that one compiled pair of kernels serves
 * every panel: each reads one entry of the cursor and writes the other.
 */
final class CholeskyKernels {
    /** The columns of a panel, and the rows of it that one group takes. */
    static final int PANEL = 32;

    static final int GROUP = 256;

    private static final int STACK = 2 * PANEL;
    private static final int PITCH = STACK + 1;
    private static final int COLUMNS_AT_ONCE = GROUP / STACK;
    private static final int SHARE = PANEL / COLUMNS_AT_ONCE;

    private CholeskyKernels() {}

    /** Forms a tile of K's lower triangle. Its padding is an identity. The two flags are 0 or 1. */
    static void assemble(
            KernelContext context,
            double[] w,
            double[] matrices,
            double[] tall,
            int[] cursor,
            int s,
            int pn,
            int pm,
            int withCost,
            int withRows) {
        int n = (int) w[VARIABLES];
        int top = context.groupIdx % (pn / TILE) * TILE;
        int left = context.groupIdx / (pn / TILE) * TILE;
        int depth = top < left ? 0 : withRows * ((int) w[ROWS] - n);
        int c = ORIGIN + pn * pn;
        double[] sums = TileProduct.multiply(context, matrices, c + top, c + left, pn, depth, true, w, PENALTY * s + n);
        for (int entry = 0; entry < ENTRIES; entry++) {
            int i = top + TileProduct.across(context, entry);
            int j = left + TileProduct.down(context, entry);
            double own = w[PENALTY * s + i];
            sums[entry] += withCost * matrices[ORIGIN + j * pn + i] + (i != j ? 0.0 : i < n ? own : 1.0);
        }
        for (int entry = 0; entry < ENTRIES; entry++) {
            tall[entryAt(context, entry, top, left, Layout.height(pn, pm))] = sums[entry];
        }
        if (context.globalIdx == 0) {
            cursor[0] = 0;
            w[Reg.FAILED] = 0.0;
        }
    }

    /** Solves for some rows of the panel. Each group factors the diagonal block for itself, stacked on its own rows. */
    static void factorPanel(
            KernelContext context, double[] w, double[] tall, double[] diagonal, int[] cursor, int pn, int pm) {
        double[] stack = context.allocateDoubleLocalArray(PANEL * PITCH);
        double[] mine = new double[SHARE];
        int height = Layout.height(pn, pm);
        int panel = cursor[0];
        int top = context.groupIdx * PANEL;
        int width = PANEL * reaches(w, panel, top, top + PANEL, pn);
        int r = context.localIdx % STACK;
        int firstColumn = context.localIdx / STACK;
        int row = r < PANEL ? panel + r : top + r - PANEL;
        if (width > 0) {
            for (int k = 0; k < SHARE; k++) {
                mine[k] = tall[ORIGIN + (panel + firstColumn + k * COLUMNS_AT_ONCE) * height + row];
            }
            stack[firstColumn * PITCH + r] = mine[0];
        }
        context.localBarrier();
        for (int j = 0; j < width; j++) {
            double multiplier = stack[j * PITCH + r] / stack[j * PITCH + j];
            for (int k = 0; k < SHARE; k++) {
                mine[k] -= multiplier * stack[j * PITCH + firstColumn + k * COLUMNS_AT_ONCE];
            }
            // A column is published when it is final. What a thread goes on to do to its own copy is never used.
            for (int k = 0; k < SHARE; k++) {
                if (firstColumn + k * COLUMNS_AT_ONCE == j + 1) {
                    stack[(j + 1) * PITCH + r] = mine[k];
                }
            }
            context.localBarrier();
        }
        int own = context.localIdx % PANEL;
        for (int c = context.localIdx / PANEL; c < width; c += GROUP / PANEL) {
            double root = Math.sqrt(stack[c * PITCH + c]);
            double value = stack[c * PITCH + PANEL + own] / root;
            if (top > panel) {
                tall[ORIGIN + (panel + c) * height + top + own] = value;
                if (top < pn) {
                    tall[ORIGIN + (top + own) * height + panel + c] = value;
                }
            } else if (own >= c) {
                keepDiagonal(w, diagonal, panel, own, c, value, root);
            }
        }
        if (context.globalIdx == 0) {
            cursor[1] = panel;
        }
    }

    /** Subtracts the panel's product with itself from a tile to its right. */
    static void update(KernelContext context, double[] w, double[] tall, int[] cursor, int pn, int pm) {
        int height = Layout.height(pn, pm);
        int panel = cursor[1];
        int next = panel + PANEL;
        int top = context.groupIdx / (pn / TILE) * TILE;
        int left = context.groupIdx % (pn / TILE) * TILE;
        int needed = below(next, left + TILE) * below(left, (int) w[VARIABLES]) * below(left, top + TILE);
        int depth = PANEL * needed * reaches(w, panel, top, top + TILE, pn);
        int at = ORIGIN + panel * height;
        double[] sums = TileProduct.multiply(context, tall, at + top, at + left, height, depth, false, w, 0);
        if (depth > 0) {
            for (int entry = 0; entry < ENTRIES; entry++) {
                sums[entry] = tall[entryAt(context, entry, top, left, height)] - sums[entry];
            }
            for (int entry = 0; entry < ENTRIES; entry++) {
                int j = left + TileProduct.down(context, entry);
                if (Math.min(top + TileProduct.across(context, entry) - j, j - next) >= 0) {
                    tall[entryAt(context, entry, top, left, height)] = sums[entry];
                }
            }
        }
        if (context.globalIdx == 0) {
            cursor[0] = next;
        }
    }

    private static int entryAt(KernelContext context, int entry, int top, int left, int height) {
        return ORIGIN + (left + TileProduct.down(context, entry)) * height + top + TileProduct.across(context, entry);
    }

    private static void keepDiagonal(
            double[] w, double[] diagonal, int panel, int row, int column, double value, double root) {
        double kept = row == column ? 1.0 / root : value;
        diagonal[(panel + column) * PANEL + row] = kept;
        diagonal[(panel + row) * PANEL + column] = kept;
        if (!(root > 0.0)) {
            w[Reg.FAILED] = 1.0;
        }
    }

    /** Returns 1 if the panel is not padding and may have nonzeros in some rows, else 0. I L⁻ᵀ is upper triangular. */
    private static int reaches(double[] w, int panel, int top, int bottom, int pn) {
        int inIdentity = below(pn + panel + PANEL - 1, top) * below(top, 2 * pn);
        return below(panel, (int) w[VARIABLES]) * below(panel, bottom) * (1 - inIdentity);
    }

    private static int below(int a, int b) {
        return a < b ? 1 : 0;
    }
}
