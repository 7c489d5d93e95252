package dev.squall.engine.cpu.tree;

import static dev.squall.engine.cpu.arrow.TileGrid.SIZE;

import dev.squall.qp.Matrix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A sparse matrix cut into panels of up to eight rows. A panel stores, in ascending order, each of its columns that is
 * not all zero: a strip. So dense blocks fill the SIMD lanes, and a diagonal costs one strip a row. Panels with
 * equal values share them, which keeps a model that is the same at every stage in the cache.
 */
final class Panels {
    /** A stage's panel has about this many runs; only the root's have more. */
    private static final int FEW_RUNS = 4;

    /** The first row of each panel, and then the number of rows. */
    final int[] firstRow;

    /** The first strip of each panel, and then the number of strips. */
    final int[] firstStrip;

    final int[] columns;

    /** Eight numbers for each strip. */
    final double[] values;

    /** For each panel, what to add to eight times a strip's index to find its values. */
    final int[] shift;

    /** For each strip, the end of the strips of its panel whose columns follow on without a gap. */
    final int[] runEnd;

    private Panels(int[] firstRow, int[] firstStrip, int[] columns, double[] values) {
        this.firstRow = firstRow;
        this.firstStrip = firstStrip;
        this.columns = columns;
        this.values = values;
        shift = shareValues();
        runEnd = findRuns();
    }

    static Panels empty() {
        return new Panels(new int[1], new int[1], new int[0], new double[0]);
    }

    /** Returns the listed rows of a matrix. */
    static Panels of(Matrix matrix, int[] rows) {
        int[] firstRow = IntStream.rangeClosed(0, Math.ceilDiv(rows.length, SIZE))
                .map(panel -> Math.min(panel * SIZE, rows.length))
                .toArray();
        int[] firstStrip = new int[firstRow.length];
        int[] columns = listColumns(matrix, rows, firstRow, firstStrip);
        double[] values = new double[Math.multiplyExact(SIZE, columns.length)];
        for (int i = 0; i < rows.length; i++) {
            int strip = firstStrip[i / SIZE];
            for (int k = 0, stored = matrix.stored(rows[i]); k < stored; k++) {
                double value = matrix.value(rows[i], k);
                if (value != 0) {
                    while (columns[strip] != matrix.column(rows[i], k)) {
                        strip++;
                    }
                    values[SIZE * strip + i % SIZE] = value;
                }
            }
        }
        return new Panels(firstRow, firstStrip, columns, values);
    }

    /** Returns the transpose of the listed rows of a matrix, in panels that start at the given columns. */
    static Panels transposed(Matrix matrix, int[] rows, int[] starts) {
        int[] panelOf = new int[matrix.columns()];
        for (int panel = 0; panel < starts.length - 1; panel++) {
            Arrays.fill(panelOf, starts[panel], starts[panel + 1], panel);
        }
        int[] firstStrip = countStrips(matrix, rows, panelOf, starts.length - 1);
        int[] columns = new int[firstStrip[starts.length - 1]];
        double[] values = new double[Math.multiplyExact(SIZE, columns.length)];
        int[] next = firstStrip.clone();
        for (int i = 0; i < rows.length; i++) {
            int last = -1;
            for (int k = 0, stored = matrix.stored(rows[i]); k < stored; k++) {
                double value = matrix.value(rows[i], k);
                int column = matrix.column(rows[i], k);
                if (value != 0) {
                    if (panelOf[column] != last) {
                        last = panelOf[column];
                        columns[next[last]++] = i;
                    }
                    values[SIZE * (next[last] - 1) + column - starts[last]] = value;
                }
            }
        }
        return new Panels(starts, firstStrip, columns, values);
    }

    int count() {
        return firstRow.length - 1;
    }

    /** Returns a panel's first strip whose column is at least this one, or its end. */
    int stripFrom(int panel, int column) {
        int k = firstStrip[panel];
        int end = firstStrip[panel + 1];
        for (int tries = 0; tries < FEW_RUNS && k < end; tries++, k = runEnd[k]) {
            int strip = k + Math.max(0, column - columns[k]);
            if (strip < runEnd[k]) {
                return strip;
            }
        }
        int found = Arrays.binarySearch(columns, k, end, column);
        return found >= 0 ? found : -found - 1;
    }

    /** Moves the distinct panels' values to the front, and returns the shifts. */
    private int[] shareValues() {
        int[] shifts = new int[count()];
        Map<Long, Integer> places = new HashMap<>();
        int end = 0;
        for (int panel = 0; panel < count(); panel++) {
            int from = SIZE * firstStrip[panel];
            int length = SIZE * firstStrip[panel + 1] - from;
            Integer place = places.putIfAbsent(fingerprint(from, from + length), end);
            if (place != null
                    && place + length <= end
                    && Arrays.equals(values, place, place + length, values, from, from + length)) {
                shifts[panel] = place - from;
            } else {
                System.arraycopy(values, from, values, end, length);
                shifts[panel] = end - from;
                end += length;
            }
        }
        return shifts;
    }

    private long fingerprint(int from, int to) {
        long print = (long) to - from;
        for (int k = from; k < to; k++) {
            print = Long.rotateLeft(print, 7) + Double.doubleToRawLongBits(values[k]);
        }
        return print;
    }

    private int[] findRuns() {
        int[] ends = new int[columns.length];
        for (int panel = 0; panel < count(); panel++) {
            int last = firstStrip[panel + 1] - 1;
            for (int k = last; k >= firstStrip[panel]; k--) {
                ends[k] = k < last && columns[k + 1] == columns[k] + 1 ? ends[k + 1] : k + 1;
            }
        }
        return ends;
    }

    /** Returns the columns that each panel of the listed rows uses, and writes where each panel's start. */
    private static int[] listColumns(Matrix matrix, int[] rows, int[] firstRow, int[] firstStrip) {
        int[] columns = new int[Arrays.stream(rows).map(matrix::stored).sum()];
        int[] listedBefore = new int[matrix.columns()];
        int count = 0;
        for (int panel = 0; panel < firstRow.length - 1; panel++) {
            for (int i = firstRow[panel]; i < firstRow[panel + 1]; i++) {
                for (int k = 0, stored = matrix.stored(rows[i]); k < stored; k++) {
                    int column = matrix.column(rows[i], k);
                    if (listedBefore[column] <= panel && matrix.value(rows[i], k) != 0) {
                        listedBefore[column] = panel + 1;
                        columns[count++] = column;
                    }
                }
            }
            Arrays.sort(columns, firstStrip[panel], count);
            firstStrip[panel + 1] = count;
        }
        return Arrays.copyOf(columns, count);
    }

    /** Returns the first strip of each panel of the transpose, and then the number of strips. */
    private static int[] countStrips(Matrix matrix, int[] rows, int[] panelOf, int panels) {
        int[] firstStrip = new int[panels + 1];
        for (int row : rows) {
            int last = -1;
            for (int k = 0, stored = matrix.stored(row); k < stored; k++) {
                int panel = panelOf[matrix.column(row, k)];
                if (panel != last && matrix.value(row, k) != 0) {
                    last = panel;
                    firstStrip[panel + 1]++;
                }
            }
        }
        for (int panel = 0; panel < panels; panel++) {
            firstStrip[panel + 1] += firstStrip[panel];
        }
        return firstStrip;
    }
}
