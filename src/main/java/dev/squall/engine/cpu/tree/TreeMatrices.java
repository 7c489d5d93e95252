package dev.squall.engine.cpu.tree;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.cpu.arrow.TileGrid;
import dev.squall.qp.Matrix;

/** P, C and C' as sparse panels. Those of P and C' are the panels of K's tiles. */
final class TreeMatrices {
    /** The first variable of each panel, and then the number of variables. */
    final int[] starts;

    Panels p = Panels.empty();
    Panels c = p;
    Panels transposedC = p;

    TreeMatrices(ArrowShape shape) {
        starts = new TileGrid(shape).starts();
    }

    void load(Matrix cost, Matrix a, int[] rows) {
        p = Panels.transposed(cost, cost.rows(), row -> row, starts);
        c = Panels.of(a, rows);
        transposedC = Panels.transposed(a, rows.length, row -> rows[row], starts);
    }
}
