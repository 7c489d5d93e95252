package dev.squall.engine.cpu.arrow;

import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * How blocks are stored. A tile is square and column-major, a panel is a row of tiles, and a block is its panels from
 * the top down. A triangle's panels stop at the diagonal. The scenarios of a bundle are interleaved entry by entry.
 */
abstract sealed class Tiling permits WithinBlocks, AcrossScenarios {
    static final VectorSpecies<Double> LANES = DoubleVector.SPECIES_PREFERRED;

    /** Bundles are shared out whole, so fewer than this would leave most cores of a desktop idle. */
    private static final int MIN_BUNDLES = 5;

    /** The widest stage for which a bundle's blocks stay in the near caches. A root may be twice as wide. */
    private static final int MAX_BUNDLED_SIZE = 24;

    /** The kernels for one vector. */
    final Kernels single;

    /** The kernels for as many vectors as a tile has rows. They are stored as the rows of a panel. */
    final Kernels panel;

    final int size;
    final int bundle;
    final int area;

    Tiling(Kernels single, Kernels panel) {
        this.single = single;
        this.panel = panel;
        size = panel.size;
        bundle = panel.bundle;
        area = panel.area;
    }

    /** Chooses the faster one. The threads have no say, because the tilings round differently. */
    static Tiling of(ArrowShape shape, int rightHandSides) {
        Tiling across = new AcrossScenarios();
        boolean small = shape.blockSize() <= MAX_BUNDLED_SIZE && shape.rootSize() <= 2 * MAX_BUNDLED_SIZE;
        boolean many = Math.ceilDiv(shape.scenarios(), across.bundle) >= MIN_BUNDLES && rightHandSides <= across.size;
        boolean tiny = shape.blockSize() <= across.size && shape.scenarios() > 1;
        return small && (many || tiny) ? across : new WithinBlocks();
    }

    /**
     * Replaces a tile's lower triangle by its Cholesky factor, in the form that the kernels divide by.
     *
     * @return a bit for each scenario of the bundle in which a pivot was not positive and finite
     */
    abstract int cholesky(double[] f, int tile);

    /** Returns how many tiles span this many rows. */
    final int spanning(int rows) {
        return Math.ceilDiv(rows, size);
    }

    final int triangle(int panels) {
        return panel.triangle(panels);
    }

    /** Puts ones on a triangle's diagonal, which is what its padding must hold. */
    final void padTriangle(double[] to, int toAt, int panels) {
        for (int i = 0; i < panels * size; i++) {
            int at = toAt + triangle(i / size) + (i % size + i * size) * bundle;
            Arrays.fill(to, at, at + bundle, 1);
        }
    }

    /** Stores the lower triangle of a row-major block for one scenario. */
    final void packTriangle(double[] from, int fromAt, int rows, double[] to, int toAt) {
        for (int top = 0, index = 0; top < rows; top += size, index++) {
            for (int i = top; i < Math.min(rows, top + size); i++) {
                copy(from, fromAt + i * rows, 1, to, toAt + triangle(index) + (i - top) * bundle, size * bundle, i + 1);
            }
        }
    }

    /** Stores a block for one scenario. Its entry (i, j) is at {@code fromAt + i * down + j * across}. */
    final void pack(double[] from, int fromAt, int down, int across, int rows, int columns, double[] to, int toAt) {
        int length = spanning(columns) * area;
        for (int top = 0, at = toAt; top < rows; top += size, at += length) {
            for (int i = top; i < Math.min(rows, top + size); i++) {
                copy(from, fromAt + i * down, across, to, at + (i - top) * bundle, size * bundle, columns);
            }
        }
    }

    /** Adds the numbers of every scenario in a bundle to those of the first scenario in another. */
    final void addBundle(double[] part, double[] sum, int length) {
        for (int scenario = 0; scenario < bundle; scenario++) {
            for (int i = 0; i < length; i += bundle) {
                sum[i] += part[i + scenario];
            }
        }
    }

    static void copy(double[] from, int fromAt, int fromStep, double[] to, int toAt, int toStep, int count) {
        for (int i = 0; i < count; i++) {
            to[toAt + i * toStep] = from[fromAt + i * fromStep];
        }
    }
}
