package dev.squall.engine.tornado.batch;

import static dev.squall.engine.batch.MemberRules.BEST_X;
import static dev.squall.engine.batch.MemberRules.BEST_Y;
import static dev.squall.engine.batch.MemberRules.FIGURES;
import static dev.squall.engine.batch.MemberRules.X;
import static dev.squall.engine.batch.MemberRules.Y;
import static dev.squall.engine.tornado.batch.BatchLayout.OFFSET;
import static dev.squall.engine.tornado.batch.BatchLayout.PULL;

import dev.squall.engine.Vec;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.RowTable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * The loops that call {@link MemberRules}, with a work-group for each member. The table's stride is ts, and its members lie
 * tp apart: 0 if they share it.
 */
final class MemberKernels {
    static final int GROUP = 64;

    private static final int LANE_PITCH = GROUP + 1;

    private MemberKernels() {}

    /** Gives every member the shared table, which is followed by the registers LARGEST and CONSTANT. */
    static void share(KernelContext context, double[] w, double[] table, DoubleArray shared, int rows, int ts, int tp) {
        int member = context.groupIdx;
        int count = member * (1 - Math.min(tp, 1)) == 0 ? RowTable.COUNT * rows : 0;
        for (int k = context.localIdx; k < count; k += GROUP) {
            table[k / rows * ts + member * tp + k % rows] = shared.get(k);
        }
        if (context.localIdx == 0) {
            w[member * MemberRules.pitch(rows) + MemberRules.LARGEST] = shared.get(RowTable.COUNT * rows);
            w[member * MemberRules.pitch(rows) + MemberRules.CONSTANT] = shared.get(RowTable.COUNT * rows + 1);
        }
    }

    /** Loads a member. One with its own table also classifies its rows. */
    static void load(
            KernelContext context,
            double[] w,
            double[] table,
            DoubleArray orders,
            int s,
            int n,
            int rows,
            int first,
            int tp) {
        double[] mosts = context.allocateDoubleLocalArray(GROUP);
        int member = Orders.member(orders, context.groupIdx);
        double warm = Orders.value(orders, context.groupIdx);
        int base = member * MemberRules.pitch(rows);
        int count = rowsOf(member, rows);
        double most = 0.0;
        for (int i = context.localIdx; i < count; i += GROUP) {
            most = Math.max(most, MemberRules.load(w, s, base + i, n, first, i, warm));
            if (tp > 0) {
                int kind = RowTable.kind(w[MemberRules.LOWER * s + base + i], w[MemberRules.UPPER * s + base + i]);
                RowTable.classify(table, s, base + i, kind);
            }
        }
        mosts[context.localIdx] = most;
        context.localBarrier();
        if (context.localIdx < Math.min(count, 1)) {
            for (int lane = 1; lane < GROUP; lane++) {
                most = Math.max(most, mosts[lane]);
            }
            MemberRules.open(w, base, most);
        }
    }

    /** Anchors a member's block. Both vectors of pulls get the first, since rows that are not iterated on keep it. */
    static void begin(
            KernelContext context,
            double[] w,
            double[] table,
            DoubleArray orders,
            int s,
            int n,
            int rows,
            int first,
            int ts,
            int tp) {
        int member = Orders.member(orders, context.groupIdx);
        double rho = Orders.value(orders, context.groupIdx);
        int count = rowsOf(member, rows);
        for (int i = context.localIdx; i < count; i += GROUP) {
            int at = member * MemberRules.pitch(rows) + i;
            double metric = table[RowTable.METRIC * ts + member * tp + i];
            double penalty = i < first ? 0.0 : rho * metric;
            double offset = MemberRules.offset(w, s, at, n, i, penalty);
            double pull = MemberRules.pull(w, s, at, penalty, offset);
            w[OFFSET * s + at] = offset;
            w[PULL * s + at] = pull;
            w[(PULL + 1) * s + at] = pull;
        }
    }

    /** Ends an iteration in a row whose value has moved this far from its anchor, and returns the next pull. */
    static double step(double[] w, int s, int at, double[] table, int ts, int c, double rho, double moved) {
        double penalty = rho * table[RowTable.METRIC * ts + c];
        double offset = w[OFFSET * s + at];
        MemberRules.relax(w, s, at, table, ts, c, penalty, w[X * s + at] + moved);
        return MemberRules.pull(w, s, at, penalty, offset);
    }

    /** Judges a member whose products are up to date, writes its figures, and keeps its point if that is its best. */
    static void judge(
            KernelContext context,
            double[] w,
            double[] table,
            DoubleArray orders,
            DoubleArray figures,
            int s,
            int n,
            int rows,
            int ts,
            int tp) {
        double[] shares = context.allocateDoubleLocalArray(Vec.TALLIES * LANE_PITCH + 1);
        double[] row = new double[Vec.COUNT];
        double[] tallies = new double[Vec.TALLIES];
        int lane = context.localIdx;
        int member = Orders.member(orders, context.groupIdx);
        int base = member * MemberRules.pitch(rows);
        int count = rowsOf(member, rows);
        for (int k = 0; k < Vec.TALLIES; k++) {
            shares[k * LANE_PITCH + lane] = 0.0;
        }
        for (int i = lane; i < count; i += GROUP) {
            MemberRules.judge(row, w, s, base, table, ts, member * tp + i, n, i);
            for (int k = 0; k < Vec.TALLIES; k++) {
                shares[k * LANE_PITCH + lane] =
                        MemberRules.reduce(k, shares[k * LANE_PITCH + lane], row[Vec.TALLY + k]);
            }
        }
        context.localBarrier();
        if (lane < Vec.TALLIES) {
            double total = 0.0;
            for (int other = 0; other < GROUP; other++) {
                total = MemberRules.reduce(lane, total, shares[lane * LANE_PITCH + other]);
            }
            shares[lane * LANE_PITCH + GROUP] = total;
        }
        context.localBarrier();
        if (lane < Math.min(count, 1)) {
            for (int k = 0; k < Vec.TALLIES; k++) {
                tallies[k] = shares[k * LANE_PITCH + GROUP];
            }
            shares[Vec.TALLIES * LANE_PITCH] = MemberRules.conclude(tallies, w, base, row);
            for (int k = 0; k < FIGURES; k++) {
                figures.set(member * FIGURES + k, row[k]);
            }
        }
        context.localBarrier();
        int kept = shares[Vec.TALLIES * LANE_PITCH] > 0.5 ? count : 0;
        for (int i = lane; i < kept; i += GROUP) {
            double x = w[X * s + base + i];
            double y = w[Y * s + base + i];
            w[BEST_X * s + base + i] = x;
            w[BEST_Y * s + base + i] = y;
        }
    }

    /**
     * Returns the rows of a member, or 0 if there is none. A choice between the two would prove to TornadoVM that a problem
     * without dense rows has only variables, and it cannot compile a test that it has proved.
     */
    private static int rowsOf(int member, int rows) {
        return rows * Math.min(member + 1, 1);
    }
}
