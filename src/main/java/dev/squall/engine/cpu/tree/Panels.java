package dev.squall.engine.cpu.tree;

import static dev.squall.engine.cpu.arrow.TileGrid.SIZE;

import dev.squall.qp.Matrix;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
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

    /** Takes the entries of a matrix. Within a panel they come by ascending column. */
    private interface Sink {
        void take(int panel, int row, int column, double value);
    }

    private interface Entries {
        void pour(Sink sink);
    }

    private Panels(int[] firstRow, Entries entries) {
        this.firstRow = firstRow;
        firstStrip = new int[firstRow.length];
        int[] lastColumn = new int[count()];
        Arrays.fill(lastColumn, -1);
        entries.pour((panel, _, column, _) -> {
            firstStrip[panel + 1] += lastColumn[panel] == column ? 0 : 1;
            lastColumn[panel] = column;
        });
        for (int panel = 0; panel < count(); panel++) {
            firstStrip[panel + 1] += firstStrip[panel];
        }
        columns = new int[firstStrip[count()]];
        values = new double[Math.multiplyExact(SIZE, columns.length)];
        int[] next = firstStrip.clone();
        entries.pour((panel, row, column, value) -> {
            if (next[panel] == firstStrip[panel] || columns[next[panel] - 1] != column) {
                columns[next[panel]++] = column;
            }
            values[SIZE * (next[panel] - 1) + row - firstRow[panel]] = value;
        });
        shift = shareValues();
        runEnd = findRuns();
    }

    static Panels empty() {
        return new Panels(new int[1], _ -> {});
    }

    /** Returns the listed rows of a matrix. */
    static Panels of(Matrix matrix, int[] rows) {
        int[] firstRow = IntStream.rangeClosed(0, Math.ceilDiv(rows.length, SIZE))
                .map(panel -> Math.min(panel * SIZE, rows.length))
                .toArray();
        int[] cursors = new int[SIZE];
        return new Panels(firstRow, sink -> {
            for (int panel = 0; panel < firstRow.length - 1; panel++) {
                Arrays.fill(cursors, 0);
                for (int column = 0; column < Integer.MAX_VALUE; ) {
                    column = pourColumn(matrix, rows, panel, column, cursors, sink);
                }
            }
        });
    }

    /** Returns the transpose of {@code count} chosen rows of a matrix, in panels that start at the given columns. */
    static Panels transposed(Matrix matrix, int count, IntUnaryOperator chosen, int[] starts) {
        int[] panelOf = new int[matrix.columns()];
        for (int panel = 0; panel < starts.length - 1; panel++) {
            Arrays.fill(panelOf, starts[panel], starts[panel + 1], panel);
        }
        return new Panels(starts, sink -> {
            for (int i = 0; i < count; i++) {
                int row = chosen.applyAsInt(i);
                for (int k = 0; k < matrix.stored(row); k++) {
                    if (matrix.value(row, k) != 0) {
                        sink.take(panelOf[matrix.column(row, k)], matrix.column(row, k), i, matrix.value(row, k));
                    }
                }
            }
        });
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

    /** Pours one column of a panel, moves the rows' cursors past it, and returns the next that is stored. */
    private static int pourColumn(Matrix matrix, int[] rows, int panel, int column, int[] cursors, Sink sink) {
        int next = Integer.MAX_VALUE;
        for (int i = panel * SIZE, lane = 0; lane < SIZE && i < rows.length; i++, lane++) {
            int stored = matrix.stored(rows[i]);
            if (cursors[lane] < stored && matrix.column(rows[i], cursors[lane]) == column) {
                double value = matrix.value(rows[i], cursors[lane]++);
                if (value != 0) {
                    sink.take(panel, i, column, value);
                }
            }
            if (cursors[lane] < stored) {
                next = Math.min(next, matrix.column(rows[i], cursors[lane]));
            }
        }
        return next;
    }
}
