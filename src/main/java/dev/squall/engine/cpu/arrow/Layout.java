package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Memory;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where a bundle's blocks lie in its array. Each stage has a column: the triangle L and then those of V, U and F that it
 * has. Columns follow in the order of elimination, so that every pass streams through memory.
 *
 * <p>A stage's updates to its outer neighbour are pushed when it is eliminated, and those to its inner neighbour are
 * gathered when that one is. So no two runs of a phase write to the same place.
 */
final class Layout {
    final ArrowSchedule schedule;
    final ArrowShape shape;
    final Tiling tiling;
    final int bundles;

    /** The tiles across a stage. */
    final int tiles;

    /** The tiles across the root. */
    final int rootTiles;

    /** The stages that have an F, in the order of elimination. */
    final int[] rooted;

    private final int[][] feeders;
    private final int[] start;

    Layout(ArrowSchedule schedule, Tiling tiling) {
        this.tiling = tiling;
        this.schedule = schedule;
        shape = schedule.shape();
        bundles = Math.ceilDiv(shape.scenarios(), tiling.bundle);
        tiles = tiling.spanning(shape.blockSize());
        rootTiles = tiling.spanning(shape.rootSize());
        rooted = IntStream.range(0, shape.stages())
                .map(schedule::stageAt)
                .filter(this::touchesRoot)
                .toArray();
        feeders = new int[shape.stages()][];
        Arrays.fill(feeders, new int[0]);
        start = new int[shape.stages()];
        int at = 0;
        for (int rank = 0; rank < shape.stages(); rank++) {
            int stage = schedule.stageAt(rank);
            start[stage] = at;
            at += columnLength(stage);
            int inner = schedule.inner(stage);
            if (inner != NONE) {
                feeders[inner] = Arrays.copyOf(feeders[inner], feeders[inner].length + 1);
                feeders[inner][feeders[inner].length - 1] = stage;
            }
        }
    }

    /** Returns the length of a bundle's array, which may be more than an array can have. */
    double length() {
        return IntStream.range(0, shape.stages())
                .mapToDouble(this::columnLength)
                .sum();
    }

    /** Throws unless a factor and its vectors fit the heap beside this many other numbers. */
    void requireMemory(String what, int rightHandSides, double others) {
        double vectorLength = Vectors.length(this, rightHandSides);
        Memory.requireHeap(what, (Factorisation.numbers(this) + 2 * vectorLength * bundles + others) * Double.BYTES);
        Memory.requireMatrices(what, Math.max(length(), vectorLength), 1, 1);
    }

    /** Returns how many scenarios a bundle holds. The last may not be full. */
    int members(int bundle) {
        return Math.min(tiling.bundle, shape.scenarios() - bundle * tiling.bundle);
    }

    int columnLength(int stage) {
        return tiling.triangle(tiles) + panelsBelow(stage) * tiles * tiling.area;
    }

    /** Returns how many panels V, U and F have together. */
    int panelsBelow(int stage) {
        return (stage > 0 ? tiles : 0) + (hasOuter(stage) ? tiles : 0) + (touchesRoot(stage) ? rootTiles : 0);
    }

    int l(int stage) {
        return start[stage];
    }

    int v(int stage) {
        return l(stage) + tiling.triangle(tiles);
    }

    int u(int stage) {
        return v(stage) + (stage > 0 ? tiles * tiles * tiling.area : 0);
    }

    int f(int stage) {
        return u(stage) + (hasOuter(stage) ? tiles * tiles * tiling.area : 0);
    }

    int end(int stage) {
        return l(stage) + columnLength(stage);
    }

    boolean hasOuter(int stage) {
        return schedule.outer(stage) != NONE;
    }

    boolean touchesRoot(int stage) {
        return schedule.rootSlot(stage) != NONE;
    }

    /** Returns the stages whose inner neighbour this one is. */
    int[] feeders(int stage) {
        return feeders[stage];
    }

    /** Tells whether the stage before this one is eliminated first, and so is the first to write to it. */
    boolean isPushedTo(int stage) {
        return stage > 0 && schedule.outer(stage - 1) == stage;
    }
}
