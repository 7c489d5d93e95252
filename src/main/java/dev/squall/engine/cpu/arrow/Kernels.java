package dev.squall.engine.cpu.arrow;

import static dev.squall.engine.cpu.arrow.Tiles.AREA;
import static dev.squall.engine.cpu.arrow.Tiles.SIZE;

/**
 * Products and substitutions with the tiles of a factor f, on {@link #width} interleaved vectors. No method takes or
 * returns a SIMD vector, so nothing is boxed whatever the JIT inlines. Transposed operations walk memory downwards, as
 * the backward solve does.
 */
interface Kernels {
    /** Returns how many vectors are interleaved. */
    int width();

    /** Subtracts a panel times y from eight unknowns of x. */
    void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns);

    /** Subtracts a tile's transpose times the eight unknowns at {@code yAt} from those at {@code xAt}. */
    void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int tile);

    /** Multiplies eight unknowns by the inverse of a diagonal tile. */
    void divide(double[] x, int xAt, double[] f, int tile);

    /** Multiplies eight unknowns by the inverse transpose of a diagonal tile. */
    void divideTransposed(double[] x, int xAt, double[] f, int tile);

    /** Does x −= B y, for a block B of this many panels and tiles in each. */
    default void subtractBlock(double[] x, int xAt, int yAt, double[] f, int block, int panels, int tiles) {
        for (int i = 0; i < panels; i++) {
            subtract(x, xAt + i * SIZE * width(), x, yAt, f, block + i * tiles * AREA, tiles * SIZE);
        }
    }

    /** Does x −= B'y. */
    default void subtractBlockTransposed(double[] x, int xAt, int yAt, double[] f, int block, int panels, int tiles) {
        int step = SIZE * width();
        for (int i = panels - 1; i >= 0; i--) {
            for (int j = tiles - 1; j >= 0; j--) {
                subtractTransposed(x, xAt + j * step, yAt + i * step, f, block + (i * tiles + j) * AREA);
            }
        }
    }

    /** Does x = L⁻¹x, for a triangle L of this many panels. */
    default void divideBlock(double[] x, int xAt, double[] f, int triangle, int panels) {
        for (int i = 0; i < panels; i++) {
            int panel = triangle + Tiles.triangle(i);
            int at = xAt + i * SIZE * width();
            if (i > 0) {
                subtract(x, at, x, xAt, f, panel, i * SIZE);
            }
            divide(x, at, f, panel + i * AREA);
        }
    }

    /** Does x = L⁻ᵀx. */
    default void divideBlockTransposed(double[] x, int xAt, double[] f, int triangle, int panels) {
        for (int i = panels - 1; i >= 0; i--) {
            int panel = triangle + Tiles.triangle(i);
            int at = xAt + i * SIZE * width();
            divideTransposed(x, at, f, panel + i * AREA);
            subtractBlockTransposed(x, xAt, at, f, panel, 1, i);
        }
    }
}
