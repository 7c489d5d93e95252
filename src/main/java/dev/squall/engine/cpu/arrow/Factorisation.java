package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowSchedule.Run;
import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** A matrix and its Cholesky factor, both as {@link Layout} says. The root is the first scenario of its own bundle. */
final class Factorisation {
    /** The root's update is summed in this many parts whatever the threads, so that its rounding is fixed. */
    private static final int ROOT_PARTS = 16;

    private final Layout layout;
    private final ArrowSchedule schedule;
    private final ArrowShape shape;
    private final Tiling tiling;
    private final Blocks blocks;
    private final Crew crew;
    private final Prefetcher prefetcher;
    private final double[][] matrix;
    private final double[][] factor;
    private final double[] rootMatrix;
    private final double[] rootFactor;
    private final double[][] rootParts;
    private final AtomicInteger breakdown = new AtomicInteger();
    private final IntConsumer packBundle = this::packBundle;
    private final Crew.Sweep eliminateRun = this::eliminateRun;
    private final IntConsumer sumRootPart = this::sumRootPart;

    /** The caller's array while it is being copied. */
    private double[] entries = {};

    Factorisation(Layout layout, Crew crew, Prefetcher prefetcher) {
        this.layout = layout;
        this.crew = crew;
        this.prefetcher = prefetcher;
        schedule = layout.schedule;
        shape = layout.shape;
        tiling = layout.tiling;
        blocks = new Blocks(tiling);
        matrix = new double[layout.bundles][(int) layout.length()];
        factor = new double[layout.bundles][(int) layout.length()];
        rootMatrix = new double[layout.tiling.triangle(layout.rootTiles)];
        rootFactor = new double[rootMatrix.length];
        rootParts = new double[Math.min(ROOT_PARTS, layout.bundles)][rootMatrix.length];
        tiling.padTriangle(rootMatrix, 0, layout.rootTiles);
        for (double[] tails : matrix) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                tiling.padTriangle(tails, layout.l(stage), layout.tiles);
            }
        }
    }

    /** Returns how many numbers one holds. */
    static double numbers(Layout layout) {
        return 2 * layout.length() * layout.bundles
                + (2.0 + Math.min(ROOT_PARTS, layout.bundles)) * layout.tiling.triangle(layout.rootTiles);
    }

    double[] tails(int bundle) {
        return factor[bundle];
    }

    double[] root() {
        return rootFactor;
    }

    void load(double[] source) {
        entries = source;
        crew.share(layout.bundles, packBundle);
        entries = rootMatrix; // Lets the caller's array be collected.
        tiling.packTriangle(source, shape.rootAt(), shape.rootSize(), rootMatrix, 0);
    }

    /** Factors the matrix, and returns the least breakdown code or {@link ArrowSchedule#NONE}. */
    int factor() {
        breakdown.set(schedule.rootBreakdown());
        crew.forwards(eliminateRun);
        if (breakdown.get() < schedule.rootBreakdown()) {
            return breakdown.get();
        }
        crew.share(rootParts.length, sumRootPart);
        System.arraycopy(rootMatrix, 0, rootFactor, 0, rootMatrix.length);
        for (double[] part : rootParts) {
            tiling.addBundle(part, rootFactor, part.length);
        }
        return blocks.cholesky(rootFactor, 0, layout.rootTiles) == 0 ? NONE : schedule.rootBreakdown();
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

    private void eliminateRun(int bundle, Run run) {
        double[] f = factor[bundle];
        for (int stage = run.from(); stage >= run.to(); stage--) {
            if (!layout.isPushedTo(stage)) {
                copyColumn(bundle, stage);
            }
            gather(f, stage);
            int failed = blocks.cholesky(f, layout.l(stage), layout.tiles);
            if (failed != 0) {
                int scenario = bundle * tiling.bundle + Integer.numberOfTrailingZeros(failed);
                breakdown.accumulateAndGet(schedule.breakdown(scenario, stage), Math::min);
            }
            blocks.divide(f, layout.v(stage), layout.panelsBelow(stage), layout.l(stage), layout.tiles);
            int outer = schedule.outer(stage);
            if (outer == stage + 1) {
                copyColumn(bundle, outer);
            }
            if (outer != NONE) {
                update(f, outer, stage, layout.u(stage));
            }
        }
    }

    private void copyColumn(int bundle, int stage) {
        int at = layout.l(stage);
        System.arraycopy(matrix[bundle], at, factor[bundle], at, layout.columnLength(stage));
    }

    /** Applies what earlier stages did to this one's column and did not push. */
    private void gather(double[] f, int stage) {
        for (int feeder : layout.feeders(stage)) {
            update(f, stage, feeder, layout.v(feeder));
        }
        int inner = schedule.innerBridge(stage);
        if (inner != NONE) {
            blocks.subtractProduct(f, layout.v(stage), layout.v(inner), layout.u(inner), layout.tiles, layout.tiles);
        }
        int outer = schedule.outerBridge(stage);
        if (outer != NONE) {
            blocks.subtractProduct(f, layout.u(stage), layout.u(outer), layout.v(outer), layout.tiles, layout.tiles);
        }
    }

    /** Updates a stage's diagonal block and root coupling from an eliminated neighbour, through their link. */
    private void update(double[] f, int survivor, int eliminated, int link) {
        blocks.subtractSquare(f, layout.l(survivor), f, link, layout.tiles, shape.blockSize());
        if (layout.touchesRoot(eliminated)) {
            blocks.subtractProduct(f, layout.f(survivor), layout.f(eliminated), link, layout.rootTiles, layout.tiles);
        }
    }

    private void sumRootPart(int part) {
        double[] sum = rootParts[part];
        Arrays.fill(sum, 0);
        int end = Crew.boundary(part + 1, rootParts.length, layout.bundles);
        for (int bundle = Crew.boundary(part, rootParts.length, layout.bundles); bundle < end; bundle++) {
            for (int stage : layout.rooted) {
                blocks.subtractSquare(sum, 0, factor[bundle], layout.f(stage), layout.rootTiles, shape.blockSize());
            }
        }
    }
}
