package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;
import static java.util.Objects.requireNonNull;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowSchedule.Run;
import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A Cholesky factor, stored as {@link Layout} says. The root is the first scenario of its own bundle. */
final class Factorisation {
    /** The root's update is summed in this many parts whatever the threads, so that its rounding is fixed. */
    private static final int ROOT_PARTS = 16;

    private final Layout layout;
    private final ArrowSchedule schedule;
    private final ArrowShape shape;
    private final Tiling tiling;
    private final Blocks blocks;
    private final Crew crew;
    private final double[][] factor;
    private final double[] rootFactor;
    private final double[][] rootParts;
    private final AtomicInteger breakdown = new AtomicInteger();
    private final Crew.Sweep eliminateRun = this::eliminateRun;
    private final IntConsumer sumRootPart = this::sumRootPart;

    /** The matrix that is being factored. */
    private @Nullable Columns matrix;

    Factorisation(Layout layout, Crew crew) {
        this.layout = layout;
        this.crew = crew;
        schedule = layout.schedule;
        shape = layout.shape;
        tiling = layout.tiling;
        blocks = new Blocks(tiling);
        factor = new double[layout.bundles][(int) layout.length()];
        rootFactor = new double[tiling.triangle(layout.rootTiles)];
        rootParts = new double[Math.min(ROOT_PARTS, layout.bundles)][rootFactor.length];
    }

    /** Returns how many numbers one holds. */
    static double numbers(Layout layout) {
        return layout.length() * layout.bundles
                + (1.0 + Math.min(ROOT_PARTS, layout.bundles)) * layout.tiling.triangle(layout.rootTiles);
    }

    double[] tails(int bundle) {
        return factor[bundle];
    }

    double[] root() {
        return rootFactor;
    }

    /** Factors a matrix, and returns the least breakdown code or {@link ArrowSchedule#NONE}. */
    int factor(Columns columns) {
        matrix = columns;
        breakdown.set(schedule.rootBreakdown());
        crew.forwards(eliminateRun);
        if (breakdown.get() < schedule.rootBreakdown()) {
            return breakdown.get();
        }
        crew.share(rootParts.length, sumRootPart);
        columns.writeRoot(rootFactor);
        for (double[] part : rootParts) {
            tiling.addBundle(part, rootFactor, part.length);
        }
        return blocks.cholesky(rootFactor, 0, layout.rootTiles) == 0 ? NONE : schedule.rootBreakdown();
    }

    private void eliminateRun(int bundle, Run run) {
        Columns columns = requireNonNull(matrix);
        double[] f = factor[bundle];
        for (int stage = columns.lastChanged(bundle, run.from()); stage >= run.to(); stage--) {
            if (!layout.isPushedTo(stage)) {
                columns.write(bundle, stage, f);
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
                columns.write(bundle, outer, f);
            }
            if (outer != NONE) {
                update(f, outer, stage, layout.u(stage));
            }
        }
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
