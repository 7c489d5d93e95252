package dev.squall.engine.cpu.tree;

import dev.squall.engine.Op;
import dev.squall.engine.Op.Fold;
import dev.squall.engine.Reg;
import dev.squall.engine.Team;
import dev.squall.engine.Vec;
import dev.squall.engine.cpu.RowUpdate;
import dev.squall.engine.cpu.arrow.AssembledArrow;
import java.util.function.IntConsumer;

/** {@link Op.Iterate} with K's factor: {@code t = X + G K⁻¹ (G' PULL − GRADIENT)}. */
final class TreeIterations {
    /** The rows that a thread updates at a time. */
    private static final int PART = 2048;

    private final int n;
    private final int rows;
    private final int stride;
    private final double[] state;
    private final TreeMatrices matrices;
    private final SparseProduct product;
    private final AssembledArrow arrow;
    private final Team team;
    private final RowUpdate update;
    private final IntConsumer relaxPart = this::relaxPart;

    /** Only ever raised by the threads, and read once they are done. */
    private boolean moving;

    TreeIterations(
            double[] state,
            int n,
            int rows,
            TreeMatrices matrices,
            SparseProduct product,
            AssembledArrow arrow,
            Team team) {
        this.n = n;
        this.rows = rows;
        this.state = state;
        this.matrices = matrices;
        this.product = product;
        this.arrow = arrow;
        this.team = team;
        stride = Vec.stride(rows);
        update = new RowUpdate(state, n, rows, 0);
    }

    void run() {
        update.begin();
        int steps = 0;
        for (moving = true; steps < state[Reg.STEPS] && moving; steps++) {
            findCorrection(update.pull(), update.value);
            moving = false;
            team.run(Math.ceilDiv(rows, PART), relaxPart);
            update.turn();
        }
        update.end(steps);
    }

    private void findCorrection(double[] pull, double[] correction) {
        product.multiply(Fold.SUM, matrices.transposedC, pull, n, correction, 0);
        int gradient = Vec.GRADIENT * stride;
        for (int j = 0; j < n; j++) {
            correction[j] += pull[j] - state[gradient + j];
        }
        arrow.solve(correction);
        product.multiply(Fold.SUM, matrices.c, correction, 0, correction, n);
    }

    private void relaxPart(int part) {
        int from = part * PART;
        int to = Math.min(rows, from + PART);
        double[] value = update.value;
        int anchor = Vec.X * stride;
        for (int i = from; i < to; i++) {
            value[i] += state[anchor + i];
        }
        if (update.relax(from, to)) {
            moving = true;
        }
    }
}
