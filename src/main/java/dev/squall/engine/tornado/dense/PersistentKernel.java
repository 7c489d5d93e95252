package dev.squall.engine.tornado.dense;

import static dev.squall.engine.Vec.CAP;
import static dev.squall.engine.Vec.GIVE;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.OFFSET;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PULL;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static dev.squall.engine.tornado.machine.Sizes.ROWS;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Reg;
import dev.squall.engine.tornado.machine.Relaxation;
import uk.ac.manchester.tornado.api.KernelContext;

/** All the {@link IterateKernels#stepAll steps} of a block in one group. Each row lives in the registers of one thread. */
final class PersistentKernel {
    /** The size of the group, and so the most rows. */
    static final int GROUP = 256;

    private static final int WARP = 32;
    private static final int MOST_HELPERS = 4;

    private PersistentKernel() {}

    /** Iterates, and leaves the last pulls that it used for {@link IterateKernels#finish}. */
    static void iterate(
            KernelContext context, double[] w, double[] bank, double[] pulls, int s, int pn, int size, int first) {
        double[] current = context.allocateDoubleLocalArray(GROUP);
        double[] shares = context.allocateDoubleLocalArray(GROUP);
        int n = (int) w[VARIABLES];
        int skipped = first == 0 ? 0 : n;
        int count = (int) w[ROWS] - skipped;
        int thread = context.localIdx;

        // Spare threads share the columns. The operator is symmetric, so neighbours read neighbouring entries.
        int team = (count + WARP - 1) / WARP * WARP;
        int helpers = Math.min(GROUP / team, MOST_HELPERS);
        int span = (count + helpers - 1) / helpers;
        int from = thread / team * span;
        int to = Math.min(from + span, count);
        int i = skipped + Math.min(thread % team, count - 1);
        int row = padded(i, n, pn);
        int columnAt = Layout.operatorAt(w, size * size) + row;

        double base = w[X * s + i];
        double rho = w[PENALTY * s + i];
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double cap = w[CAP * s + i];
        double give = w[GIVE * s + i];
        double gradient = Relaxation.gradient(w, s, i);
        double offset = w[OFFSET * s + i] - gradient;
        double inside = w[S * s + i];
        double outside = w[Y * s + i] / rho;
        double pull = w[PULL * s + i] - gradient;
        double t = base;
        int steps = (int) w[Reg.STEPS];
        for (int step = 0; step < steps; step++) {
            current[thread] = pull;
            context.localBarrier();
            double share = 0.0;
            for (int j = from; j < to; j++) {
                share += bank[columnAt + padded(skipped + j, n, pn) * size] * current[j];
            }
            shares[thread] = share;
            context.localBarrier();
            t = base;
            for (int helper = 0; helper < MOST_HELPERS; helper++) {
                double helped = shares[Math.min(helper, helpers - 1) * team + thread % team];
                t += helper < helpers ? helped : 0.0;
            }
            double zeta = Relaxation.zeta(t, inside, outside);
            inside = Relaxation.project(zeta, lower, upper, cap, give);
            outside = zeta - inside;
            pull = Relaxation.pull(rho, zeta, inside, offset);
        }
        if (thread < count) {
            pulls[row] = current[thread];
            w[X * s + i] = t;
            w[S * s + i] = inside;
            w[Y * s + i] = rho * outside;
        }
        if (thread == 0) {
            w[Reg.STEPS_DONE] = steps;
        }
    }

    private static int padded(int i, int n, int pn) {
        return i < n ? i : i - n + pn;
    }
}
