package dev.squall.mpc;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.VectorMath;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The inner loops over {@link Block blocks}. Each sums in a fixed order, so results repeat bit for bit. No vector crosses
 * a call, where the JIT might put it on the heap.
 */
final class Products {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    /** The rows of a tile. Blocks are padded with zeros to whole tiles. */
    static final int HEIGHT = 4;

    /** The columns of a tile, a multiple of its rows. */
    static final int WIDTH = Math.max(2 * LANES, HEIGHT);

    private Products() {}

    /** Adds {@code factor · a · b}, or {@code factor · a' · b}, to at least the first {@code columns} columns of c. */
    static void add(double factor, Block a, boolean transposed, Block b, Block c, int columns) {
        int down = transposed ? 1 : a.stride;
        int across = transposed ? a.stride : 1;
        for (int j = 0; j < columns; j += 2 * LANES) {
            for (int i = 0; i < c.rows; i += HEIGHT) {
                tile(factor, a.data, i * down, down, across, b, j, c, i * c.stride + j);
            }
        }
    }

    /** Adds a multiple of a row of one block to at least the first {@code length} entries of a row of another. */
    static void addRow(double factor, double[] x, int from, double[] y, int at, int length) {
        DoubleVector f = broadcast(SPECIES, factor);
        for (int j = 0; j < length; j += LANES) {
            fromArray(SPECIES, x, from + j)
                    .fma(f, fromArray(SPECIES, y, at + j))
                    .intoArray(y, at + j);
        }
    }

    /** Returns a − b, as far as both reach. */
    static double[] less(double[] a, double[] b) {
        double[] difference = new double[Math.min(a.length, b.length)];
        for (int i = 0; i < difference.length; i++) {
            difference[i] = a[i] - b[i];
        }
        return difference;
    }

    /** Tells whether a vector's squared length is finite. */
    static boolean finite(double[] vector) {
        return Double.isFinite(VectorMath.dot(vector, 0, vector, vector.length));
    }

    private static void tile(
            double factor, double[] a, int aAt, int down, int across, Block b, int column, Block c, int cAt) {
        DoubleVector left0 = broadcast(SPECIES, 0);
        DoubleVector right0 = left0;
        DoubleVector left1 = left0;
        DoubleVector right1 = left0;
        DoubleVector left2 = left0;
        DoubleVector right2 = left0;
        DoubleVector left3 = left0;
        DoubleVector right3 = left0;
        for (int k = 0, at = aAt, bAt = column; k < b.rows; k++, at += across, bAt += b.stride) {
            DoubleVector left = fromArray(SPECIES, b.data, bAt);
            DoubleVector right = fromArray(SPECIES, b.data, bAt + LANES);
            DoubleVector a0 = broadcast(SPECIES, a[at]);
            left0 = left.fma(a0, left0);
            right0 = right.fma(a0, right0);
            DoubleVector a1 = broadcast(SPECIES, a[at + down]);
            left1 = left.fma(a1, left1);
            right1 = right.fma(a1, right1);
            DoubleVector a2 = broadcast(SPECIES, a[at + 2 * down]);
            left2 = left.fma(a2, left2);
            right2 = right.fma(a2, right2);
            DoubleVector a3 = broadcast(SPECIES, a[at + 3 * down]);
            left3 = left.fma(a3, left3);
            right3 = right.fma(a3, right3);
        }
        DoubleVector f = broadcast(SPECIES, factor);
        left0.fma(f, fromArray(SPECIES, c.data, cAt)).intoArray(c.data, cAt);
        right0.fma(f, fromArray(SPECIES, c.data, cAt + LANES)).intoArray(c.data, cAt + LANES);
        left1.fma(f, fromArray(SPECIES, c.data, cAt + c.stride)).intoArray(c.data, cAt + c.stride);
        right1.fma(f, fromArray(SPECIES, c.data, cAt + c.stride + LANES)).intoArray(c.data, cAt + c.stride + LANES);
        left2.fma(f, fromArray(SPECIES, c.data, cAt + 2 * c.stride)).intoArray(c.data, cAt + 2 * c.stride);
        right2.fma(f, fromArray(SPECIES, c.data, cAt + 2 * c.stride + LANES))
                .intoArray(c.data, cAt + 2 * c.stride + LANES);
        left3.fma(f, fromArray(SPECIES, c.data, cAt + 3 * c.stride)).intoArray(c.data, cAt + 3 * c.stride);
        right3.fma(f, fromArray(SPECIES, c.data, cAt + 3 * c.stride + LANES))
                .intoArray(c.data, cAt + 3 * c.stride + LANES);
    }
}
