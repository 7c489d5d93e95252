package dev.squall.engine.tornado.tree;

import dev.squall.qp.Matrix;
import java.util.Arrays;

/** The nonzero entries of a matrix, by rows and then by ascending column. */
final class SparseRows {
    /** The first entry of each row, and then the number of entries. */
    final int[] starts;

    final int[] columns;
    final double[] values;

    private SparseRows(int[] starts) {
        this.starts = starts;
        columns = new int[starts[starts.length - 1]];
        values = new double[columns.length];
    }

    /** Returns the listed rows of a matrix. */
    static SparseRows of(Matrix matrix, int[] rows) {
        int[] starts = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            starts[i + 1] = starts[i];
            for (int k = matrix.stored(rows[i]) - 1; k >= 0; k--) {
                starts[i + 1] += matrix.value(rows[i], k) == 0 ? 0 : 1;
            }
        }
        SparseRows sparse = new SparseRows(starts);
        int at = 0;
        for (int row : rows) {
            for (int k = 0; k < matrix.stored(row); k++) {
                if (matrix.value(row, k) != 0) {
                    sparse.columns[at] = matrix.column(row, k);
                    sparse.values[at++] = matrix.value(row, k);
                }
            }
        }
        return sparse;
    }

    int rows() {
        return starts.length - 1;
    }

    /** Returns a row's first entry whose column is at least this one, or its end. */
    int entryFrom(int row, int column) {
        int found = Arrays.binarySearch(columns, starts[row], starts[row + 1], column);
        return found >= 0 ? found : -found - 1;
    }

    SparseRows transposed(int width) {
        int[] next = new int[width + 1];
        for (int column : columns) {
            next[column + 1]++;
        }
        for (int column = 0; column < width; column++) {
            next[column + 1] += next[column];
        }
        SparseRows transposed = new SparseRows(next.clone());
        for (int row = 0; row < rows(); row++) {
            for (int k = starts[row]; k < starts[row + 1]; k++) {
                int at = next[columns[k]]++;
                transposed.columns[at] = row;
                transposed.values[at] = values[k];
            }
        }
        return transposed;
    }
}
