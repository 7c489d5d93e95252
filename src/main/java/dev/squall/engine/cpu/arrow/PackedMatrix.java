package dev.squall.engine.cpu.arrow;

import dev.squall.engine.arrow.ArrowShape;
import java.util.function.IntConsumer;

/** A matrix that is kept in the layout of its factor, so that each factorisation only copies it. */
final class PackedMatrix implements Columns {
    private final Layout layout;
    private final ArrowShape shape;
    private final Tiling tiling;
    private final Crew crew;
    private final Prefetcher prefetcher;
    private final double[][] matrix;
    private final double[] rootMatrix;
    private final IntConsumer packBundle = this::packBundle;

    /** The caller's array while it is being copied. */
    private double[] entries = {};

    PackedMatrix(Layout layout, Crew crew, Prefetcher prefetcher) {
        this.layout = layout;
        this.crew = crew;
        this.prefetcher = prefetcher;
        shape = layout.shape;
        tiling = layout.tiling;
        matrix = new double[layout.bundles][(int) layout.length()];
        rootMatrix = new double[tiling.triangle(layout.rootTiles)];
        tiling.padTriangle(rootMatrix, 0, layout.rootTiles);
        for (double[] tails : matrix) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                tiling.padTriangle(tails, layout.l(stage), layout.tiles);
            }
        }
    }

    /** Returns how many numbers one holds. */
    static double numbers(Layout layout) {
        return layout.length() * layout.bundles + layout.tiling.triangle(layout.rootTiles);
    }

    void load(double[] source) {
        entries = source;
        crew.share(layout.bundles, packBundle);
        entries = rootMatrix; // Lets the caller's array be collected.
        tiling.packTriangle(source, shape.rootAt(), shape.rootSize(), rootMatrix, 0);
    }

    @Override
    public void write(int bundle, int stage, double[] tails) {
        int at = layout.l(stage);
        System.arraycopy(matrix[bundle], at, tails, at, layout.columnLength(stage));
    }

    @Override
    public void writeRoot(double[] root) {
        System.arraycopy(rootMatrix, 0, root, 0, root.length);
    }

    private void packBundle(int bundle) {
        for (int stage = 0; stage < shape.stages(); stage++) {
            prefetcher.upwards(matrix[bundle], layout.l(stage), layout.end(stage));
            for (int member = 0; member < layout.members(bundle); member++) {
                pack(bundle * tiling.bundle + member, stage, matrix[bundle], member);
            }
        }
    }

    /** A link goes into the column of whichever of its two stages is eliminated first. */
    private void pack(int scenario, int stage, double[] to, int member) {
        int n = shape.blockSize();
        prefetcher.upwards(entries, shape.diagonalAt(scenario, stage), shape.diagonalAt(scenario, stage + 1));
        if (stage > 0) {
            prefetcher.upwards(entries, shape.linkAt(scenario, stage - 1), shape.linkAt(scenario, stage));
        }
        tiling.packTriangle(entries, shape.diagonalAt(scenario, stage), n, to, layout.l(stage) + member);
        if (layout.isPushedTo(stage)) {
            tiling.pack(entries, shape.linkAt(scenario, stage - 1), 1, n, n, n, to, layout.u(stage - 1) + member);
        } else if (stage > 0) {
            tiling.pack(entries, shape.linkAt(scenario, stage - 1), n, 1, n, n, to, layout.v(stage) + member);
        }
        if (stage < shape.coupledStages()) {
            int at = shape.couplingAt(scenario, stage);
            tiling.pack(entries, at, n, 1, shape.rootSize(), n, to, layout.f(stage) + member);
        }
    }
}
