package dev.squall.engine.tornado.tree;

import java.util.Arrays;

/** The rows of C, cut along the panels. Each panel keeps its pieces that are not all zero, its strips, by ascending row. */
final class Strips {
    /** The first strip of each panel, and then the number of strips. */
    final int[] starts;

    /** The row of each strip. */
    final int[] rows;

    private final int size;
    private final int valuesAt;

    /** Writes the strips' values into an image. */
    Strips(Image image, Panels panels, SparseRows c) {
        size = panels.size;
        int[] places = panels.places(0);
        starts = new int[panels.count() + 1];
        for (int row = 0; row < c.rows(); row++) {
            for (int k = c.starts[row]; k < c.starts[row + 1]; k++) {
                starts[places[c.columns[k]] / size + 1] += opens(c, places, row, k);
            }
        }
        for (int panel = 0; panel < panels.count(); panel++) {
            starts[panel + 1] += starts[panel];
        }
        rows = new int[starts[panels.count()]];
        image.alignValues();
        valuesAt = image.growValues((long) rows.length * size);
        int[] next = starts.clone();
        for (int row = 0; row < c.rows(); row++) {
            for (int k = c.starts[row]; k < c.starts[row + 1]; k++) {
                int panel = places[c.columns[k]] / size;
                next[panel] += opens(c, places, row, k);
                rows[next[panel] - 1] = row;
                image.values[address(next[panel] - 1) + places[c.columns[k]] - panel * size] = c.values[k];
            }
        }
    }

    int address(int strip) {
        return valuesAt + strip * size;
    }

    /** Returns the first strip from one on, and before an end, whose row is at least this one; or the end. */
    int seek(int from, int end, int row) {
        int found = Arrays.binarySearch(rows, from, end, row);
        return found >= 0 ? found : -found - 1;
    }

    /** Returns 1 for an entry that is the first of its strip, else 0. */
    private int opens(SparseRows c, int[] places, int row, int k) {
        return k == c.starts[row] || places[c.columns[k]] / size != places[c.columns[k - 1]] / size ? 1 : 0;
    }
}
