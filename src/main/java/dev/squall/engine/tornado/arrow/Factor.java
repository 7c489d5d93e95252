package dev.squall.engine.tornado.arrow;

import java.util.Arrays;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * The factor's array, and where its column-major tiles are. Each scenario has a zero tile, an identity tile, its share of
 * the root, and its tail. One further scenario, which has no tail, holds the root itself. In place of a diagonal tile L,
 * the factor keeps L⁻ᵀ, so that a solve is made of products alone. Addresses count from a scenario's {@link #base}.
 */
final class Factor {
    /** The address of the zero tile, which also stands for no tile. */
    static final int ZERO = 0;

    private final TilePattern pattern;
    private final int size;
    private final int scenarios;
    private final int[] inverseTile;
    private final int[] diagonalTile;
    private final DoubleArray array;
    private int tiles = 2;

    Factor(TilePattern pattern, Tiling tiling, int scenarios) {
        this.pattern = pattern;
        this.scenarios = scenarios;
        size = tiling.size();
        inverseTile = new int[pattern.columns()];
        diagonalTile = new int[pattern.columns()];
        place(pattern.tailColumns(), pattern.columns());
        int rootTiles = tiles;
        place(0, pattern.tailColumns());
        array = CopyKernel.allocate(base(scenarios) + address(rootTiles));
        for (int scenario = 0; scenario <= scenarios; scenario++) {
            ArrowLayout.writeIdentity(array, base(scenario) + identityAt(), size);
        }
    }

    /** Returns a bound on the tiles of one scenario, without laying them out. */
    static double mostTiles(Tiling tiling, int stages, int rootSlots) {
        double block = tiling.perStage();
        double root = tiling.perRoot();
        return 2 + root * (root + 3) / 2 + stages * block * (2.5 * block + 1) + block + rootSlots * block * root;
    }

    DoubleArray array() {
        return array;
    }

    TilePattern pattern() {
        return pattern;
    }

    /** Returns the rows of a tile. */
    int size() {
        return size;
    }

    int scenarios() {
        return scenarios;
    }

    /** Returns the entries from one scenario to the next. */
    int stride() {
        return address(tiles);
    }

    int base(int scenario) {
        return ArrowLayout.ORIGIN + scenario * stride();
    }

    int identityAt() {
        return address(1);
    }

    /** Returns the address of L⁻ᵀ for a column's diagonal tile L. */
    int inverseAt(int column) {
        return address(inverseTile[column]);
    }

    /** Returns a tile's address, or {@link #ZERO}. On the diagonal, that is where it waits between two visits. */
    int tileAt(int row, int column) {
        if (row == column) {
            return address(diagonalTile[column]);
        }
        int below = Arrays.binarySearch(pattern.rows(column), row);
        return below < 0 ? ZERO : address(inverseTile[column] + 1 + below);
    }

    private int address(int tile) {
        return tile * size * size;
    }

    private void place(int from, int to) {
        for (int column = from; column < to; column++) {
            inverseTile[column] = tiles;
            tiles += 1 + pattern.rows(column).length;
            if (pattern.phase(column) > 0) {
                diagonalTile[column] = tiles++;
            }
        }
    }
}
