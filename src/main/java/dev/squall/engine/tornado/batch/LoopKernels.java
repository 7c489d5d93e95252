package dev.squall.engine.tornado.batch;

import static dev.squall.engine.MemberJudge.FAILED;
import static dev.squall.engine.batch.MemberRules.BEST_X;
import static dev.squall.engine.batch.MemberRules.BEST_Y;
import static dev.squall.engine.batch.MemberRules.LEAST_ERROR;
import static dev.squall.engine.batch.MemberRules.LOWER;
import static dev.squall.engine.batch.MemberRules.Q;
import static dev.squall.engine.batch.MemberRules.UPPER;
import static dev.squall.engine.batch.MemberRules.X;
import static dev.squall.engine.batch.MemberRules.Y;

import dev.squall.engine.batch.LoopTables;
import dev.squall.engine.batch.MemberRules;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * The way from the members' states to their problems, and from the answers to their inputs, with a work-group for each
 * member. Tables are those of {@link LoopTables}. A model has nx states and nu inputs, and a start has ns entries.
 */
final class LoopKernels {
    static final int GROUP = 64;

    /** A point with a larger error than this is too far off to start the next step from. */
    private static final double USEFUL = 1;

    private LoopKernels() {}

    static void copy(KernelContext context, DoubleArray from, DoubleArray to, int length) {
        int at = context.globalIdx;
        if (at < length) {
            to.set(at, from.get(at));
        }
    }

    /** Joins each member's state and last input into its start. */
    static void gather(
            KernelContext context, DoubleArray states, DoubleArray inputs, double[] starts, int nx, int ns, int nu) {
        int member = context.groupIdx;
        for (int i = context.localIdx; i < ns; i += GROUP) {
            double state = states.get(member * nx + Math.min(i, nx - 1));
            double input = inputs.get(member * nu + Math.max(i - nx, 0));
            starts[member * ns + i] = i < nx ? state : input;
        }
    }

    /** Forms the bounds of a member that shares the model. Its q is zero, or NaN if its start is not finite. */
    static void bound(KernelContext context, double[] w, double[] table, double[] starts, int s, int n, int m, int ns) {
        int member = context.groupIdx;
        int lane = context.localIdx;
        int base = member * MemberRules.pitch(n + m);
        for (int i = lane; i < m; i += GROUP) {
            double response = dot(starts, member * ns, table, i, m, ns);
            w[LOWER * s + base + n + i] = table[ns * m + i] - response;
            w[UPPER * s + base + n + i] = table[(ns + 1) * m + i] - response;
        }
        if (lane == 0) {
            w[Q * s + base] = 0.0 * dot(starts, member * ns, starts, member * ns, 1, ns);
        }
    }

    /**
     * Writes a member's input from its best point, within the bounds and rates, and shifts that point by a stage. A member
     * without a finite point keeps its last input.
     */
    static void conclude(
            KernelContext context,
            double[] w,
            double[] table,
            double[] starts,
            DoubleArray inputs,
            int s,
            int n,
            int m,
            int ns,
            int nu) {
        int member = context.groupIdx;
        int lane = context.localIdx;
        int base = member * MemberRules.pitch(n + m);
        int limits = nu * (ns + nu + 1);
        double error = w[base + LEAST_ERROR];
        for (int i = lane; i < nu; i += GROUP) {
            int law = i * (ns + nu + 1);
            double given = inputs.get(member * nu + i);
            double before = Math.abs(given) < FAILED ? given : 0.0;
            double planned = table[law + ns + nu]
                    + dot(table, law, starts, member * ns, 1, ns)
                    + dot(table, law + ns, w, BEST_X * s + base, 1, nu);
            double wanted = error + Math.abs(planned) < FAILED ? planned : before;
            double reached = clip(wanted, before + table[limits + 2 * nu + i], before + table[limits + 3 * nu + i]);
            inputs.set(member * nu + i, clip(reached, table[limits + i], table[limits + nu + i]));
        }
        for (int i = lane; i < n + m; i += GROUP) {
            int source = (i < n ? 0 : n) + (int) table[limits + 4 * nu + i];
            double x = w[BEST_X * s + base + source];
            double y = w[BEST_Y * s + base + source];
            w[X * s + base + i] = error < USEFUL ? x : 0.0;
            w[Y * s + base + i] = error < USEFUL ? y : 0.0;
        }
        context.globalBarrier();
        for (int i = lane; i < n + m; i += GROUP) {
            double x = w[X * s + base + i];
            double y = w[Y * s + base + i];
            w[BEST_X * s + base + i] = x;
            w[BEST_Y * s + base + i] = y;
        }
    }

    /** Gives the variables no bounds. A problem without rows iterates on them. */
    static void free(KernelContext context, double[] w, int s, int n, int m) {
        int base = context.groupIdx * MemberRules.pitch(n + m);
        for (int j = context.localIdx; j < n; j += GROUP) {
            w[LOWER * s + base + j] = -FAILED;
            w[UPPER * s + base + j] = FAILED;
        }
    }

    /** Multiplies consecutive entries of a by entries of b that lie a pitch apart. */
    static double dot(double[] a, int aAt, double[] b, int bAt, int pitch, int length) {
        double sum = 0.0;
        for (int k = 0; k < length; k++) {
            sum += a[aAt + k] * b[bAt + k * pitch];
        }
        return sum;
    }

    private static double clip(double value, double lower, double upper) {
        return Math.min(Math.max(value, lower), upper);
    }
}
