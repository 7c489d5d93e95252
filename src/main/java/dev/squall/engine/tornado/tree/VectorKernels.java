package dev.squall.engine.tornado.tree;

import static dev.squall.engine.Vec.CAP;
import static dev.squall.engine.Vec.GIVE;
import static dev.squall.engine.Vec.GRADIENT;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.OFFSET;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PULL;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.SIZE;
import static dev.squall.engine.Vec.TALLY;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.machine.Relaxation;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** What stands around the block-arrow solver in {@link Op.Solve} and {@link Op.Iterate}, a thread for each row. */
final class VectorKernels {
    /** In an iteration, the vector that holds C' PULL, and then G times the correction to the anchor. */
    static final int CORRECTION = TALLY + 1;

    private VectorKernels() {}

    /** Makes a vector the solver's right-hand side; with {@code pulled} 1, plus PULL − GRADIENT. */
    static void gather(
            KernelContext context, double[] w, int[] places, DoubleArray right, int s, int n, int vector, int pulled) {
        int i = context.globalIdx;
        if (i < n) {
            double pull = pulled == 0 ? 0.0 : w[PULL * s + i] - w[GRADIENT * s + i];
            right.set(places[i], w[vector * s + i] + pull);
        }
    }

    static void scatter(KernelContext context, DoubleArray solution, int[] places, double[] w, int n, int at) {
        int i = context.globalIdx;
        if (i < n) {
            w[at + i] = solution.get(places[i]);
        }
    }

    /** Updates a row, and tallies by how much it is from having settled. */
    static void relax(KernelContext context, double[] w, int s) {
        int i = context.globalIdx;
        double t = w[X * s + i] + w[CORRECTION * s + i];
        double before = w[S * s + i];
        double rho = w[PENALTY * s + i];
        double offset = w[OFFSET * s + i];
        double allowed = w[Reg.SETTLED] * Math.max(w[SIZE * s + i], Math.abs(before));
        double zeta = Relaxation.zeta(t, before, w[Y * s + i] / rho);
        double inside = Relaxation.project(zeta, w[LOWER * s + i], w[UPPER * s + i], w[CAP * s + i], w[GIVE * s + i]);
        w[S * s + i] = inside;
        w[Y * s + i] = rho * (zeta - inside);
        w[PULL * s + i] = Relaxation.pull(rho, zeta, inside, offset);
        w[TALLY * s + i] = Math.abs(t - before) - allowed;
    }

    /** Moves the anchor by the last correction. */
    static void finish(KernelContext context, double[] w, int s) {
        w[X * s + context.globalIdx] += w[CORRECTION * s + context.globalIdx];
    }

    /** Keeps the penalties in the selected slot. */
    static void keepPenalties(KernelContext context, double[] w, int s) {
        w[(Vec.COUNT + (int) w[Reg.SLOT]) * s + context.globalIdx] = w[PENALTY * s + context.globalIdx];
    }
}
