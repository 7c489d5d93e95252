package dev.squall.engine.tornado.dense;

import static dev.squall.engine.Vec.CAP;
import static dev.squall.engine.Vec.GIVE;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static dev.squall.engine.tornado.dense.RowProduct.SUM;
import static dev.squall.engine.tornado.machine.VectorList.BITS;

import dev.squall.engine.Vec;
import dev.squall.engine.tornado.machine.Relaxation;
import dev.squall.engine.tornado.machine.VectorList;
import uk.ac.manchester.tornado.api.KernelContext;

/** One row's part in an iteration: its product, by all its lanes, and then its update, by the first. */
final class RowStep {
    /** The vector that holds Y/ρ during a block, to keep a division out of every iteration. */
    static final int OUTSIDE = Vec.TALLY;

    /** The vector that holds OFFSET − GRADIENT. */
    static final int NET_OFFSET = Vec.TALLY + 1;

    /** The vector that holds the last product in double precision. */
    static final int EXACT_PRODUCT = Vec.TALLY + 2;

    /** The vectors that an update reads, as a {@link VectorList}. */
    private static final long INPUTS = X
            | (long) S << BITS
            | (long) OUTSIDE << (2 * BITS)
            | (long) LOWER << (3 * BITS)
            | (long) UPPER << (4 * BITS)
            | (long) CAP << (5 * BITS)
            | (long) GIVE << (6 * BITS)
            | (long) PENALTY << (7 * BITS)
            | (long) NET_OFFSET << (8 * BITS);

    private RowStep() {}

    /**
     * Returns to lane 0 a row of a matrix times a vector that is padded like it. If i is below the end, it updates row i
     * and stores its next pull. The product is formed either way, since learning the end takes as long.
     */
    static double take(
            KernelContext context,
            int lanes,
            double[] w,
            int s,
            int i,
            int end,
            double[] matrix,
            int rowAt,
            int columns,
            double[] vector,
            int vectorAt,
            double[] pulls,
            int row) {
        double input = fetch(context, lanes, w, s, i);
        double share = RowProduct.share(context, lanes, SUM, matrix, rowAt, columns, vector, vectorAt, columns);
        return update(context, lanes, w, s, i, end, input, share, pulls, row);
    }

    /** Gives the first lanes an input each, which arrives while the product is formed. */
    static double fetch(KernelContext context, int lanes, double[] w, int s, int i) {
        int lane = RowProduct.lane(context, lanes);
        double input = 0.0;
        if (lane < VectorList.MOST) {
            input = w[VectorList.get(INPUTS, lane) * s + i];
        }
        return input;
    }

    /** The rest of {@link #take}, given each lane's input and its share of the product. */
    static double update(
            KernelContext context,
            int lanes,
            double[] w,
            int s,
            int i,
            int end,
            double input,
            double share,
            double[] pulls,
            int row) {
        double[] inputs = context.allocateDoubleLocalArray(RowProduct.GROUP);
        int lane = RowProduct.lane(context, lanes);
        int at = context.localIdx;
        inputs[at] = input;
        double product = RowProduct.total(context, lanes, SUM, share);
        if (i < (lane == 0 ? end : 0)) {
            double zeta = Relaxation.zeta(input + product, inputs[at + 1], inputs[at + 2]);
            double inside = Relaxation.project(zeta, inputs[at + 3], inputs[at + 4], inputs[at + 5], inputs[at + 6]);
            double rho = inputs[at + 7];
            pulls[row] = Relaxation.pull(rho, zeta, inside, inputs[at + 8]);
            w[S * s + i] = inside;
            w[OUTSIDE * s + i] = zeta - inside;
            w[Y * s + i] = rho * (zeta - inside);
        }
        return product;
    }
}
