package dev.squall.engine.cpu.tree;

import dev.squall.engine.Team;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.cpu.arrow.TileGrid;
import dev.squall.qp.Matrix;
import java.util.stream.IntStream;

/** P, C and C' as sparse panels. Those of P and C' are the panels of K's tiles. */
final class TreeMatrices {
    private static final int LEAST_SHARED_ROWS = 1000;

    /** The first variable of each panel, and then the number of variables. */
    final int[] starts;

    Panels p = Panels.empty();
    Panels c = p;
    Panels transposedC = p;

    TreeMatrices(ArrowShape shape) {
        starts = new TileGrid(shape).starts();
    }

    void load(Matrix cost, Matrix a, int[] rows, Team team) {
        team.run(3, rows.length >= LEAST_SHARED_ROWS, part -> {
            switch (part) {
                case 0 -> transposedC = Panels.transposed(a, rows, starts);
                case 1 -> c = Panels.of(a, rows);
                default ->
                    p = Panels.transposed(cost, IntStream.range(0, cost.rows()).toArray(), starts);
            }
        });
    }
}
