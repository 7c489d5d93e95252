package dev.squall.qp;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** An immutable matrix of finite numbers. It stores every entry, unless a {@link SparseBuilder} has made it. */
public final class Matrix {
    /** Where each row's entries start, and their columns in ascending order. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never seen outside the package.
    record Pattern(int[] starts, int[] columns) {}

    private static final int TILE = 32;

    private final int rows;
    private final int columns;
    private final double[] entries;
    private final @Nullable Pattern pattern;
    private final double[] largestInRow;
    private final double largest;

    Matrix(String name, int rows, int columns, double[] entries, @Nullable Pattern pattern) {
        this.pattern = pattern;
        this.rows = rows;
        this.columns = columns;
        this.entries = entries;
        largestInRow = new double[rows];
        double most = 0;
        for (int i = 0; i < rows; i++) {
            largestInRow[i] = largestFinite(name, i);
            most = Math.max(most, largestInRow[i]);
        }
        largest = most;
    }

    static Matrix copyOf(String name, DMatrixRMaj source) {
        return new Matrix(
                name, source.numRows, source.numCols, Arrays.copyOf(source.data, source.getNumElements()), null);
    }

    static Matrix copyOf(String name, double[][] source, int columns) {
        Memory.requireMatrices(name, source.length, columns, 2);
        double[] entries = new double[source.length * columns];
        for (int i = 0; i < source.length; i++) {
            if (source[i].length != columns) {
                throw new InvalidProblemException("row " + i + " of " + name + " has " + source[i].length
                        + " entries, but there are " + columns + " variables");
            }
            System.arraycopy(source[i], 0, entries, i * columns, columns);
        }
        return new Matrix(name, source.length, columns, entries, null);
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public double get(int row, int column) {
        int at = indexOf(row, column);
        return at < 0 ? 0 : entries[at];
    }

    /** Returns how many entries of a row are stored. They may include zeros. */
    public int stored(int row) {
        return start(row + 1) - start(row);
    }

    /** Returns the column of a row's k-th stored entry. Columns ascend with k. */
    public int column(int row, int k) {
        return pattern == null ? k : pattern.columns[pattern.starts[row] + k];
    }

    /** Returns a row's k-th stored entry. */
    public double value(int row, int k) {
        return entries[start(row) + k];
    }

    /** Writes one row into {@code target}, starting at {@code offset}. */
    public void copyRow(int row, double[] target, int offset) {
        if (pattern == null) {
            System.arraycopy(entries, row * columns, target, offset, columns);
        } else {
            Arrays.fill(target, offset, offset + columns, 0);
            for (int k = 0; k < stored(row); k++) {
                target[offset + column(row, k)] = value(row, k);
            }
        }
    }

    /** Returns the largest magnitude of any entry. */
    public double largest() {
        return largest;
    }

    /** Returns the largest magnitude in one row. */
    public double largestIn(int row) {
        return largestInRow[row];
    }

    /** Returns a copy that the caller may change. */
    public DMatrixRMaj toEjml() {
        DMatrixRMaj copy = new DMatrixRMaj(rows, columns);
        for (int i = 0; i < rows; i++) {
            copyRow(i, copy.data, i * columns);
        }
        return copy;
    }

    /** Averages round-off asymmetry away and refuses any other. Only for a square matrix that is not yet shared. */
    Matrix symmetrised(String name) {
        if (pattern != null) {
            return requireSymmetric(name);
        }
        for (int top = 0; top < rows; top += TILE) {
            for (int left = 0; left <= top; left += TILE) {
                for (int i = top; i < Math.min(top + TILE, rows); i++) {
                    for (int j = left; j < Math.min(left + TILE, i); j++) {
                        if (get(i, j) != get(j, i)) {
                            average(name, i, j);
                        }
                    }
                }
            }
        }
        return this;
    }

    /** A sparse matrix may be shared and has no room for missing entries, so it must be symmetric exactly. */
    private Matrix requireSymmetric(String name) {
        for (int i = 0; i < rows; i++) {
            for (int k = 0; k < stored(i); k++) {
                if (value(i, k) != get(column(i, k), i)) {
                    throw notSymmetric(name, i, column(i, k));
                }
            }
        }
        return this;
    }

    private InvalidProblemException notSymmetric(String name, int i, int j) {
        return new InvalidProblemException(name + " is not symmetric: " + name + "[" + j + "][" + i + "] is "
                + get(j, i) + " but " + name + "[" + i + "][" + j + "] is " + get(i, j)
                + "; give the whole matrix, not one triangle");
    }

    private int start(int row) {
        return pattern == null ? row * columns : pattern.starts[row];
    }

    /** Returns where an entry is stored, or a negative number if it is not. */
    private int indexOf(int row, int column) {
        return pattern == null
                ? row * columns + column
                : Arrays.binarySearch(pattern.columns, start(row), start(row + 1), column);
    }

    private void average(String name, int i, int j) {
        double roundOff = 1e-8 * Math.sqrt(Math.abs(get(i, i))) * Math.sqrt(Math.abs(get(j, j))) + 1e-13 * largest;
        if (Math.abs(get(i, j) - get(j, i)) > roundOff) {
            throw notSymmetric(name, i, j);
        }
        double mean = 0.5 * get(i, j) + 0.5 * get(j, i);
        entries[i * columns + j] = mean;
        entries[j * columns + i] = mean;
    }

    private double largestFinite(String name, int row) {
        double most = 0;
        for (int k = 0; k < stored(row); k++) {
            double magnitude = Math.abs(value(row, k));
            if (!(magnitude <= most)) {
                if (!Double.isFinite(magnitude)) {
                    throw Validation.notFinite(name + "[" + row + "][" + column(row, k) + "]", value(row, k));
                }
                most = magnitude;
            }
        }
        return most;
    }
}
