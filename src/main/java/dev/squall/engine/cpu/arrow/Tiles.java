package dev.squall.engine.cpu.arrow;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * How blocks are stored. A tile is 8 x 8 and column-major, a panel is a row of tiles, and a block is its panels from
 * the top down. A triangle's panels stop at the diagonal. Every stride inside a kernel is thus a constant, and the
 * layout and the results are the same at any vector width.
 */
final class Tiles {
    static final int SIZE = 8;
    static final int AREA = SIZE * SIZE;
    static final VectorSpecies<Double> LANES =
            DoubleVector.SPECIES_PREFERRED.length() > SIZE ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;

    private Tiles() {}

    /** Returns how many tiles span this many rows. */
    static int spanning(int rows) {
        return Math.ceilDiv(rows, SIZE);
    }

    /** Returns the entries in a triangle's first panels, which is also where its next panel starts. */
    static int triangle(int panels) {
        return panels * (panels + 1) / 2 * AREA;
    }

    /** Stores the lower triangle of a row-major block, padded with the identity. */
    static void packTriangle(double[] from, int fromAt, int size, double[] to, int toAt) {
        for (int i = 0; i < spanning(size) * SIZE; i++) {
            int row = toAt + triangle(i / SIZE) + i % SIZE;
            if (i >= size) {
                to[row + i * SIZE] = 1;
                continue;
            }
            for (int j = 0; j <= i; j++) {
                to[row + j * SIZE] = from[fromAt + i * size + j];
            }
        }
    }

    /** Stores a block whose entry (i, j) is at {@code fromAt + i * down + j * across}. The padding is left alone. */
    static void pack(double[] from, int fromAt, int down, int across, int rows, int columns, double[] to, int toAt) {
        int panel = spanning(columns) * AREA;
        for (int i = 0; i < rows; i++) {
            int row = toAt + i / SIZE * panel + i % SIZE;
            for (int j = 0; j < columns; j++) {
                to[row + j * SIZE] = from[fromAt + i * down + j * across];
            }
        }
    }

    /**
     * Replaces a tile's lower triangle by its Cholesky factor, with reciprocals on the diagonal. It is written out
     * because each column waits for the last, and loops this short would double that wait.
     *
     * @return whether every pivot was positive and finite
     */
    static boolean cholesky(double[] f, int tile) {
        double r0 = pivot(f, tile, f[tile]);
        double l10 = store(f, tile + 1, f[tile + 1] * r0);
        double l20 = store(f, tile + 2, f[tile + 2] * r0);
        double l30 = store(f, tile + 3, f[tile + 3] * r0);
        double l40 = store(f, tile + 4, f[tile + 4] * r0);
        double l50 = store(f, tile + 5, f[tile + 5] * r0);
        double l60 = store(f, tile + 6, f[tile + 6] * r0);
        double l70 = store(f, tile + 7, f[tile + 7] * r0);
        double r1 = pivot(f, tile + 9, f[tile + 9] - l10 * l10);
        double l21 = store(f, tile + 10, (f[tile + 10] - l20 * l10) * r1);
        double l31 = store(f, tile + 11, (f[tile + 11] - l30 * l10) * r1);
        double l41 = store(f, tile + 12, (f[tile + 12] - l40 * l10) * r1);
        double l51 = store(f, tile + 13, (f[tile + 13] - l50 * l10) * r1);
        double l61 = store(f, tile + 14, (f[tile + 14] - l60 * l10) * r1);
        double l71 = store(f, tile + 15, (f[tile + 15] - l70 * l10) * r1);
        double r2 = pivot(f, tile + 18, f[tile + 18] - l20 * l20 - l21 * l21);
        double l32 = store(f, tile + 19, (f[tile + 19] - l30 * l20 - l31 * l21) * r2);
        double l42 = store(f, tile + 20, (f[tile + 20] - l40 * l20 - l41 * l21) * r2);
        double l52 = store(f, tile + 21, (f[tile + 21] - l50 * l20 - l51 * l21) * r2);
        double l62 = store(f, tile + 22, (f[tile + 22] - l60 * l20 - l61 * l21) * r2);
        double l72 = store(f, tile + 23, (f[tile + 23] - l70 * l20 - l71 * l21) * r2);
        double r3 = pivot(f, tile + 27, f[tile + 27] - l30 * l30 - l31 * l31 - l32 * l32);
        double l43 = store(f, tile + 28, (f[tile + 28] - l40 * l30 - l41 * l31 - l42 * l32) * r3);
        double l53 = store(f, tile + 29, (f[tile + 29] - l50 * l30 - l51 * l31 - l52 * l32) * r3);
        double l63 = store(f, tile + 30, (f[tile + 30] - l60 * l30 - l61 * l31 - l62 * l32) * r3);
        double l73 = store(f, tile + 31, (f[tile + 31] - l70 * l30 - l71 * l31 - l72 * l32) * r3);
        double r4 = pivot(f, tile + 36, f[tile + 36] - l40 * l40 - l41 * l41 - l42 * l42 - l43 * l43);
        double l54 = store(f, tile + 37, (f[tile + 37] - l50 * l40 - l51 * l41 - l52 * l42 - l53 * l43) * r4);
        double l64 = store(f, tile + 38, (f[tile + 38] - l60 * l40 - l61 * l41 - l62 * l42 - l63 * l43) * r4);
        double l74 = store(f, tile + 39, (f[tile + 39] - l70 * l40 - l71 * l41 - l72 * l42 - l73 * l43) * r4);
        double r5 = pivot(f, tile + 45, f[tile + 45] - l50 * l50 - l51 * l51 - l52 * l52 - l53 * l53 - l54 * l54);
        double l65 =
                store(f, tile + 46, (f[tile + 46] - l60 * l50 - l61 * l51 - l62 * l52 - l63 * l53 - l64 * l54) * r5);
        double l75 =
                store(f, tile + 47, (f[tile + 47] - l70 * l50 - l71 * l51 - l72 * l52 - l73 * l53 - l74 * l54) * r5);
        double r6 = pivot(
                f, tile + 54, f[tile + 54] - l60 * l60 - l61 * l61 - l62 * l62 - l63 * l63 - l64 * l64 - l65 * l65);
        double l76 = store(
                f,
                tile + 55,
                (f[tile + 55] - l70 * l60 - l71 * l61 - l72 * l62 - l73 * l63 - l74 * l64 - l75 * l65) * r6);
        double r7 = pivot(
                f,
                tile + 63,
                f[tile + 63] - l70 * l70 - l71 * l71 - l72 * l72 - l73 * l73 - l74 * l74 - l75 * l75 - l76 * l76);
        return r7 > 0;
    }

    /** Stores and returns the reciprocal root of a pivot. A failed one gives NaN, which reaches all later ones. */
    private static double pivot(double[] f, int at, double pivot) {
        return store(f, at, Math.sqrt(pivot) / pivot);
    }

    private static double store(double[] f, int at, double value) {
        f[at] = value;
        return value;
    }
}
