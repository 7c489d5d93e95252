package dev.squall.engine.cpu.arrow;

/** The steps of a block Cholesky factorisation, in place. Sizes count tiles. */
final class Blocks {
    private final Tiling tiling;
    private final Kernels kernels;

    Blocks(Tiling tiling) {
        this.tiling = tiling;
        kernels = tiling.panel;
    }

    /** Factors a triangle, and returns a bit for each scenario in which a pivot failed. */
    int cholesky(double[] f, int triangle, int panels) {
        int failed = 0;
        for (int i = 0; i < panels; i++) {
            int panel = triangle + tiling.triangle(i);
            if (i > 0) {
                kernels.divideBlock(f, panel, f, triangle, i);
                kernels.subtract(f, panel + i * tiling.area, f, panel, f, panel, i * tiling.size);
            }
            failed |= tiling.cholesky(f, panel + i * tiling.area);
        }
        return failed;
    }

    /** Does B = B L⁻ᵀ. */
    void divide(double[] f, int b, int panels, int triangle, int tiles) {
        for (int i = 0; i < panels; i++) {
            kernels.divideBlock(f, b + i * tiles * tiling.area, f, triangle, tiles);
        }
    }

    /** Does C −= AB', where B is square. */
    void subtractProduct(double[] f, int c, int a, int b, int panels, int tiles) {
        for (int i = 0; i < panels; i++) {
            kernels.subtractBlock(f, c + i * tiles * tiling.area, a + i * tiles * tiling.area, f, b, tiles, tiles);
        }
    }

    /** Subtracts AA' from a triangle, where A has this many columns before its padding. */
    void subtractSquare(double[] c, int triangle, double[] f, int a, int panels, int columns) {
        int stride = tiling.spanning(columns) * tiling.area;
        for (int i = 0; i < panels; i++) {
            for (int j = 0; j <= i; j++) {
                kernels.subtract(
                        c,
                        triangle + tiling.triangle(i) + j * tiling.area,
                        f,
                        a + i * stride,
                        f,
                        a + j * stride,
                        columns);
            }
        }
    }
}
