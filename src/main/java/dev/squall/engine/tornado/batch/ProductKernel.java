package dev.squall.engine.tornado.batch;

import static dev.squall.engine.batch.MemberRules.CY;
import static dev.squall.engine.batch.MemberRules.PX;
import static dev.squall.engine.batch.MemberRules.X;
import static dev.squall.engine.batch.MemberRules.Y;
import static dev.squall.engine.tornado.batch.BatchLayout.ORIGIN;
import static dev.squall.engine.tornado.batch.BatchLayout.PULL;

import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.OperatorSlots;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * Multiplies a shared symmetric matrix by a vector of every ordered member. A group takes 32 rows of 32 members, and its
 * four quarters share the terms, so that even the last few members of a batch spread over many multiprocessors.
 */
final class ProductKernel {
    static final int TILE = 32;
    static final int GROUP = 256;

    /** The slot of {@code [P A'; A 0]}. */
    static final int PROBLEM = OperatorSlots.COUNT;

    private static final int SIDE = 8;
    private static final int QUARTERS = 4;
    private static final int LINES = GROUP / TILE;
    private static final int PASSES = TILE / LINES;

    // Pitches in local memory that keep a warp's accesses in different banks.
    private static final int VECTOR_PITCH = TILE + 1;
    private static final int SUM_PITCH = TILE + SIDE;

    private ProductKernel() {}

    /**
     * Multiplies the matrix's rows {@code [top, bottom)} and columns {@code [left, right)} by the vector {@code from}. That
     * tells the matrix: X and Y take the problem's, and the pulls an operator.
     *
     * @param to where the product goes: PX, which leaves the rows of A in X; CY; X, to be added; or the next pulls
     */
    static void multiply(
            KernelContext context,
            double[] w,
            double[] table,
            double[] matrices,
            DoubleArray orders,
            int s,
            int n,
            int rows,
            int top,
            int bottom,
            int left,
            int right,
            int from,
            int to) {
        int thread = context.localIdx;
        int group = context.groupIdx;
        int rowTiles = (bottom - top + TILE - 1) / TILE;
        int position = group / rowTiles * TILE;
        int i = top + group % rowTiles * TILE + thread % TILE;
        int pitch = MemberRules.pitch(rows);
        int slot = from <= Y ? PROBLEM : Orders.slot(orders, position);
        double rho = Orders.value(orders, position);
        int[] bases = new int[PASSES];
        for (int pass = 0; pass < PASSES; pass++) {
            bases[pass] = pitch * Orders.member(orders, position + pass * LINES + thread / TILE);
        }
        int end = Orders.member(orders, position) < 0 ? left : right;
        int columnAt = ORIGIN + slot * rows * pitch + Math.min(i, bottom - 1);
        double[] sums = new double[PASSES];
        sum(context, thread, sums, matrices, columnAt, pitch, w, from * s, bases, left, end);
        for (int pass = 0; pass < PASSES; pass++) {
            int at = bases[pass] + i;
            if (Math.min(bases[pass], bottom - 1 - i) >= 0) {
                if (to >= PULL) {
                    w[to * s + at] = MemberKernels.step(w, s, at, table, rows, i, rho, sums[pass]);
                } else if (to == X) {
                    w[X * s + at] += sums[pass];
                } else {
                    w[(to == CY ? CY : i < n ? PX : X) * s + at] = sums[pass];
                }
            }
        }
    }

    /** Finds this thread's row of the product for each of its members. Every thread must call it. */
    private static void sum(
            KernelContext context,
            int thread,
            double[] sums,
            double[] matrices,
            int columnAt,
            int pitch,
            double[] w,
            int vectorAt,
            int[] bases,
            int left,
            int end) {
        double[] local = context.allocateDoubleLocalArray(QUARTERS * TILE * SUM_PITCH);
        double[] loaded = new double[2 * PASSES];
        int lane = thread % TILE;
        int line = thread / TILE;
        int quarter = thread / (GROUP / QUARTERS);
        int row = thread % SIDE;
        int member = thread / SIDE % SIDE;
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
        fetch(thread, loaded, matrices, columnAt, pitch, w, vectorAt, bases, left, end);
        for (int start = left; start < end; start += TILE) {
            for (int pass = 0; pass < PASSES; pass++) {
                double factor = loaded[PASSES + pass];
                local[(pass * LINES + line) * TILE + lane] = loaded[pass];
                local[TILE * TILE + (pass * LINES + line) * VECTOR_PITCH + lane] = start + lane < end ? factor : 0.0;
            }
            context.localBarrier();
            // The next terms are on their way while these are multiplied.
            fetch(thread, loaded, matrices, columnAt, pitch, w, vectorAt, bases, start + TILE, end);
            for (int k = 0; k < TILE / QUARTERS; k++) {
                int term = quarter * (TILE / QUARTERS) + k;
                int entry = term * TILE + row;
                int factor = TILE * TILE + member * VECTOR_PITCH + term;
                double a0 = local[entry];
                double a1 = local[entry + SIDE];
                double a2 = local[entry + 2 * SIDE];
                double a3 = local[entry + 3 * SIDE];
                double b0 = local[factor];
                double b1 = local[factor + SIDE * VECTOR_PITCH];
                double b2 = local[factor + 2 * SIDE * VECTOR_PITCH];
                double b3 = local[factor + 3 * SIDE * VECTOR_PITCH];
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
        int mine = (quarter * TILE + member) * SUM_PITCH + row;
        local[mine] = c00;
        local[mine + SIDE] = c10;
        local[mine + 2 * SIDE] = c20;
        local[mine + 3 * SIDE] = c30;
        local[mine + SIDE * SUM_PITCH] = c01;
        local[mine + SIDE * SUM_PITCH + SIDE] = c11;
        local[mine + SIDE * SUM_PITCH + 2 * SIDE] = c21;
        local[mine + SIDE * SUM_PITCH + 3 * SIDE] = c31;
        local[mine + 2 * SIDE * SUM_PITCH] = c02;
        local[mine + 2 * SIDE * SUM_PITCH + SIDE] = c12;
        local[mine + 2 * SIDE * SUM_PITCH + 2 * SIDE] = c22;
        local[mine + 2 * SIDE * SUM_PITCH + 3 * SIDE] = c32;
        local[mine + 3 * SIDE * SUM_PITCH] = c03;
        local[mine + 3 * SIDE * SUM_PITCH + SIDE] = c13;
        local[mine + 3 * SIDE * SUM_PITCH + 2 * SIDE] = c23;
        local[mine + 3 * SIDE * SUM_PITCH + 3 * SIDE] = c33;
        context.localBarrier();
        for (int pass = 0; pass < PASSES; pass++) {
            int at = (pass * LINES + line) * SUM_PITCH + lane;
            int next = TILE * SUM_PITCH;
            sums[pass] = (local[at] + local[at + next]) + (local[at + 2 * next] + local[at + 3 * next]);
        }
    }

    /** Loads this thread's share of 32 terms: entries of the matrix, then of the vectors. Past the end it repeats the last. */
    private static void fetch(
            int thread,
            double[] loaded,
            double[] matrices,
            int columnAt,
            int pitch,
            double[] w,
            int vectorAt,
            int[] bases,
            int start,
            int end) {
        int last = Math.max(end - 1, 0);
        for (int pass = 0; pass < PASSES; pass++) {
            loaded[pass] = matrices[columnAt + Math.min(start + pass * LINES + thread / TILE, last) * pitch];
            loaded[PASSES + pass] = w[vectorAt + bases[pass] + Math.min(start + thread % TILE, last)];
        }
    }
}
