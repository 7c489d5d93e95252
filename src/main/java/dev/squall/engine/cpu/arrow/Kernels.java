package dev.squall.engine.cpu.arrow;

/**
 * Products and substitutions with the tiles of a factor f, on {@link #width} interleaved vectors. No method takes or
 * returns a SIMD vector, so nothing is boxed whatever the JIT inlines. Transposed operations walk memory downwards, as
 * the backward solve does.
 */
abstract class Kernels {
    /** The rows of a tile. */
    final int size;

    /** The scenarios in a bundle. */
    final int bundle;

    /** The numbers in a tile. */
    final int area;

    /** How many vectors are interleaved. */
    final int width;

    /** The numbers in a tile's worth of unknowns. */
    final int step;

    Kernels(int size, int bundle, int width) {
        this.size = size;
        this.bundle = bundle;
        this.width = width;
        area = size * size * bundle;
        step = size * bundle * width;
    }

    /** Returns the numbers in a triangle's first panels, which is also where its next panel starts. */
    final int triangle(int panels) {
        return panels * (panels + 1) / 2 * area;
    }

    /** Subtracts a panel times y from a tile's worth of x. */
    abstract void subtract(double[] x, int xAt, double[] y, int yAt, double[] f, int panel, int columns);

    /** Subtracts a panel's transpose times the unknowns at {@code yAt} from those at {@code xAt}. */
    abstract void subtractTransposed(double[] x, int xAt, int yAt, double[] f, int panel, int columns);

    /** Multiplies a tile's worth of x by the inverse of a diagonal tile. */
    abstract void divide(double[] x, int xAt, double[] f, int tile);

    /** Multiplies a tile's worth of x by the inverse transpose of a diagonal tile. */
    abstract void divideTransposed(double[] x, int xAt, double[] f, int tile);

    /** Does x −= B y, for a block B of this many panels and tiles in each. */
    final void subtractBlock(double[] x, int xAt, int yAt, double[] f, int block, int panels, int tiles) {
        for (int i = 0; i < panels; i++) {
            subtract(x, xAt + i * step, x, yAt, f, block + i * tiles * area, tiles * size);
        }
    }

    /** Does x −= B'y. */
    final void subtractBlockTransposed(double[] x, int xAt, int yAt, double[] f, int block, int panels, int tiles) {
        for (int i = panels - 1; i >= 0; i--) {
            subtractTransposed(x, xAt, yAt + i * step, f, block + i * tiles * area, tiles * size);
        }
    }

    /** Does x = L⁻¹x, for a triangle L of this many panels. */
    final void divideBlock(double[] x, int xAt, double[] f, int l, int panels) {
        for (int i = 0; i < panels; i++) {
            int panel = l + triangle(i);
            int at = xAt + i * step;
            if (i > 0) {
                subtract(x, at, x, xAt, f, panel, i * size);
            }
            divide(x, at, f, panel + i * area);
        }
    }

    /** Does x = L⁻ᵀx. */
    final void divideBlockTransposed(double[] x, int xAt, double[] f, int l, int panels) {
        for (int i = panels - 1; i >= 0; i--) {
            int panel = l + triangle(i);
            int at = xAt + i * step;
            divideTransposed(x, at, f, panel + i * area);
            if (i > 0) {
                subtractTransposed(x, xAt, at, f, panel, i * size);
            }
        }
    }
}
