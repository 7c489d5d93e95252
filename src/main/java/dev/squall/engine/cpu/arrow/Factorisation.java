package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowSchedule.Run;
import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** A matrix and its Cholesky factor, both as {@link Layout} says. */
final class Factorisation {
    /** The root's update is summed in this many parts whatever the threads, so that its rounding is fixed. */
    private static final int ROOT_PARTS = 16;

    private final Layout layout;
    private final ArrowSchedule schedule;
    private final ArrowShape shape;
    private final Crew crew;
    private final double[][] matrix;
    private final double[][] factor;
    private final double[] rootMatrix;
    private final double[] rootFactor;
    private final double[][] rootParts;
    private final AtomicInteger breakdown = new AtomicInteger();
    private final IntConsumer packTail = this::packTail;
    private final Crew.Sweep eliminateRun = this::eliminateRun;
    private final IntConsumer sumRootPart = this::sumRootPart;
    private double[] entries;

    Factorisation(Layout layout, Crew crew) {
        this.layout = layout;
        this.crew = crew;
        schedule = layout.schedule;
        shape = layout.shape;
        matrix = new double[shape.scenarios()][(int) layout.length()];
        factor = new double[shape.scenarios()][(int) layout.length()];
        rootMatrix = new double[Tiles.triangle(layout.rootTiles)];
        rootFactor = new double[rootMatrix.length];
        rootParts = new double[Math.min(ROOT_PARTS, shape.scenarios())][rootMatrix.length];
        entries = rootMatrix;
    }

    /** Returns how many numbers one holds. */
    static double numbers(Layout layout) {
        int scenarios = layout.shape.scenarios();
        return 2 * layout.length() * scenarios
                + (2.0 + Math.min(ROOT_PARTS, scenarios)) * Tiles.triangle(layout.rootTiles);
    }

    double[] tail(int scenario) {
        return factor[scenario];
    }

    double[] root() {
        return rootFactor;
    }

    void load(double[] source) {
        entries = source;
        crew.share(shape.scenarios(), packTail);
        Tiles.packTriangle(source, shape.rootAt(), shape.rootSize(), rootMatrix, 0);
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
            for (int i = 0; i < part.length; i++) {
                rootFactor[i] += part[i];
            }
        }
        return Blocks.cholesky(rootFactor, 0, layout.rootTiles) ? NONE : schedule.rootBreakdown();
    }

    /** Each link goes into the column of whichever of its two stages is eliminated first. */
    private void packTail(int scenario) {
        double[] tail = matrix[scenario];
        int n = shape.blockSize();
        for (int stage = 0; stage < shape.stages(); stage++) {
            Tiles.packTriangle(entries, shape.diagonalAt(scenario, stage), n, tail, layout.l(stage));
            if (layout.isPushedTo(stage)) {
                Tiles.pack(entries, shape.linkAt(scenario, stage - 1), 1, n, n, n, tail, layout.u(stage - 1));
            } else if (stage > 0) {
                Tiles.pack(entries, shape.linkAt(scenario, stage - 1), n, 1, n, n, tail, layout.v(stage));
            }
            if (stage < shape.coupledStages()) {
                Tiles.pack(
                        entries, shape.couplingAt(scenario, stage), n, 1, shape.rootSize(), n, tail, layout.f(stage));
            }
        }
    }

    private void eliminateRun(int scenario, Run run) {
        double[] f = factor[scenario];
        for (int stage = run.from(); stage >= run.to(); stage--) {
            if (!layout.isPushedTo(stage)) {
                copyColumn(scenario, stage);
            }
            gather(f, stage);
            if (!Blocks.cholesky(f, layout.l(stage), layout.tiles)) {
                breakdown.accumulateAndGet(schedule.breakdown(scenario, stage), Math::min);
            }
            Blocks.divide(f, layout.v(stage), layout.panelsBelow(stage), layout.l(stage), layout.tiles);
            int outer = schedule.outer(stage);
            if (outer == stage + 1) {
                copyColumn(scenario, outer);
            }
            if (outer != NONE) {
                update(f, outer, stage, layout.u(stage));
            }
        }
    }

    private void copyColumn(int scenario, int stage) {
        int at = layout.l(stage);
        System.arraycopy(matrix[scenario], at, factor[scenario], at, layout.columnLength(stage));
    }

    /** Applies what earlier stages did to this one's column and did not push. */
    private void gather(double[] f, int stage) {
        for (int feeder : layout.feeders(stage)) {
            update(f, stage, feeder, layout.v(feeder));
        }
        int inner = schedule.innerBridge(stage);
        if (inner != NONE) {
            Blocks.subtractProduct(f, layout.v(stage), layout.v(inner), layout.u(inner), layout.tiles, layout.tiles);
        }
        int outer = schedule.outerBridge(stage);
        if (outer != NONE) {
            Blocks.subtractProduct(f, layout.u(stage), layout.u(outer), layout.v(outer), layout.tiles, layout.tiles);
        }
    }

    /** Updates a stage's diagonal block and root coupling from an eliminated neighbour, through their link. */
    private void update(double[] f, int survivor, int eliminated, int link) {
        Blocks.subtractSquare(f, layout.l(survivor), f, link, layout.tiles, shape.blockSize());
        if (layout.touchesRoot(eliminated)) {
            Blocks.subtractProduct(f, layout.f(survivor), layout.f(eliminated), link, layout.rootTiles, layout.tiles);
        }
    }

    private void sumRootPart(int part) {
        double[] sum = rootParts[part];
        Arrays.fill(sum, 0);
        int end = Crew.boundary(part + 1, rootParts.length, shape.scenarios());
        for (int scenario = Crew.boundary(part, rootParts.length, shape.scenarios()); scenario < end; scenario++) {
            for (int stage : layout.rooted) {
                Blocks.subtractSquare(sum, 0, factor[scenario], layout.f(stage), layout.rootTiles, shape.blockSize());
            }
        }
    }
}
