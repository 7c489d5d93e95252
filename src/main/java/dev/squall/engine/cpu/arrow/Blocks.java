package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.Tiles.AREA;
import static dev.squall.engine.cpu.arrow.Tiles.SIZE;

/** The steps of a block Cholesky factorisation, in place on {@link Tiles}. Sizes count tiles. */
final class Blocks {
    private static final PanelKernels PANEL = PanelKernels.INSTANCE;

    private Blocks() {}

    /** Factors a triangle, and tells whether every pivot was positive and finite. */
    static boolean cholesky(double[] f, int triangle, int panels) {
        boolean definite = true;
        for (int i = 0; i < panels; i++) {
            int panel = triangle + Tiles.triangle(i);
            if (i > 0) {
                PANEL.divideBlock(f, panel, f, triangle, i);
                PANEL.subtract(f, panel + i * AREA, f, panel, f, panel, i * SIZE);
            }
            definite &= Tiles.cholesky(f, panel + i * AREA);
        }
        return definite;
    }

    /** Does B = B L⁻ᵀ. */
    static void divide(double[] f, int b, int panels, int triangle, int tiles) {
        for (int i = 0; i < panels; i++) {
            PANEL.divideBlock(f, b + i * tiles * AREA, f, triangle, tiles);
        }
    }

    /** Does C −= AB', where B is square. */
    static void subtractProduct(double[] f, int c, int a, int b, int panels, int tiles) {
        for (int i = 0; i < panels; i++) {
            PANEL.subtractBlock(f, c + i * tiles * AREA, a + i * tiles * AREA, f, b, tiles, tiles);
        }
    }

    /** Subtracts AA' from a triangle, where A has this many columns before its padding. */
    static void subtractSquare(double[] c, int triangle, double[] f, int a, int panels, int columns) {
        int stride = Tiles.spanning(columns) * AREA;
        for (int i = 0; i < panels; i++) {
            for (int j = 0; j <= i; j++) {
                PANEL.subtract(
                        c, triangle + Tiles.triangle(i) + j * AREA, f, a + i * stride, f, a + j * stride, columns);
            }
        }
    }
}
