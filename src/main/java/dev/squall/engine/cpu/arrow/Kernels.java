package dev.squall.engine.cpu.arrow;

/**
 * Products and substitutions with the tiles of a factor f, on {@link #width} interleaved vectors. No method takes or
 * returns a SIMD vector, so nothing is boxed whatever the JIT inlines. Transposed operations walk memory downwards, as
 * the backward solve does.
 */
abstract class Kernels {
    /** How many vectors are interleaved. */
    final int width;

    /** The numbers in a tile's worth of unknowns. */
    final int step;

    private final Tiling tiling;

    Kernels(Tiling tiling, int width) {
        this.tiling = tiling;
        this.width = width;
        step = tiling.size * tiling.bundle * width;
    }

    /** Subtracts a panel times y from a tile's worth of x. */
    abstract void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns);

    /** Subtracts a tile's transpose times the unknowns at {@code yAt} from those at {@code xAt}. */
    abstract void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int tile);

    /** Multiplies a tile's worth of x by the inverse of a diagonal tile. */
    abstract void divide(double[] x, int xAt, double[] f, int tile);

    /** Multiplies a tile's worth of x by the inverse transpose of a diagonal tile. */
    abstract void divideTransposed(double[] x, int xAt, double[] f, int tile);

    /** Does x −= B y, for a block B of this many panels and tiles in each. */
    final void subtractBlock(double[] x, int xAt, int yAt, double[] f, int block, int panels, int tiles) {
        for (int i = 0; i < panels; i++) {
            subtract(x, xAt + i * step, x, yAt, f, block + i * tiles * tiling.area, tiles * tiling.size);
        }
    }

    /** Does x −= B'y. */
    final void subtractBlockTransposed(double[] x, int xAt, int yAt, double[] f, int block, int panels, int tiles) {
        for (int i = panels - 1; i >= 0; i--) {
            for (int j = tiles - 1; j >= 0; j--) {
                subtractTransposed(x, xAt + j * step, yAt + i * step, f, block + (i * tiles + j) * tiling.area);
            }
        }
    }

    /** Does x = L⁻¹x, for a triangle L of this many panels. */
    final void divideBlock(double[] x, int xAt, double[] f, int triangle, int panels) {
        for (int i = 0; i < panels; i++) {
            int panel = triangle + tiling.triangle(i);
            int at = xAt + i * step;
            if (i > 0) {
                subtract(x, at, x, xAt, f, panel, i * tiling.size);
            }
            divide(x, at, f, panel + i * tiling.area);
        }
    }

    /** Does x = L⁻ᵀx. */
    final void divideBlockTransposed(double[] x, int xAt, double[] f, int triangle, int panels) {
        for (int i = panels - 1; i >= 0; i--) {
            int panel = triangle + tiling.triangle(i);
            int at = xAt + i * step;
            divideTransposed(x, at, f, panel + i * tiling.area);
            subtractBlockTransposed(x, xAt, at, f, panel, 1, i);
        }
    }
}
