package dev.squall.qp;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** An immutable dense matrix of finite numbers. */
public final class Matrix {
    private static final int TILE = 32;

    private final int rows;
    private final int columns;
    private final double[] entries;
    private final double[] largestInRow;
    private final double largest;

    private Matrix(String name, int rows, int columns, double[] entries) {
        this.rows = rows;
        this.columns = columns;
        this.entries = entries;
        largestInRow = new double[rows];
        for (int i = 0; i < rows; i++) {
            largestInRow[i] = largestFinite(name, i);
        }
        largest = Arrays.stream(largestInRow).max().orElse(0);
    }

    static Matrix copyOf(String name, DMatrixRMaj source) {
        return new Matrix(name, source.numRows, source.numCols, Arrays.copyOf(source.data, source.getNumElements()));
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
        return new Matrix(name, source.length, columns, entries);
    }

    public int rows() {
        return rows;
    }

    public int columns() {
        return columns;
    }

    public double get(int row, int column) {
        return entries[row * columns + column];
    }

    /** Writes one row into {@code target}, starting at {@code offset}. */
    public void copyRow(int row, double[] target, int offset) {
        System.arraycopy(entries, row * columns, target, offset, columns);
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
        return DMatrixRMaj.wrap(rows, columns, entries.clone());
    }

    /** Averages round-off asymmetry away and refuses any other. Only for a square matrix that is not yet shared. */
    Matrix symmetrised(String name) {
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

    private void average(String name, int i, int j) {
        double roundOff = 1e-8 * Math.sqrt(Math.abs(get(i, i))) * Math.sqrt(Math.abs(get(j, j))) + 1e-13 * largest;
        if (Math.abs(get(i, j) - get(j, i)) > roundOff) {
            throw new InvalidProblemException(name + " is not symmetric: " + name + "[" + j + "][" + i + "] is "
                    + get(j, i) + " but " + name + "[" + i + "][" + j + "] is " + get(i, j)
                    + "; give the whole matrix, not one triangle");
        }
        double mean = 0.5 * get(i, j) + 0.5 * get(j, i);
        entries[i * columns + j] = mean;
        entries[j * columns + i] = mean;
    }

    private double largestFinite(String name, int row) {
        double most = 0;
        for (int j = 0; j < columns; j++) {
            double magnitude = Math.abs(get(row, j));
            if (!(magnitude <= most)) {
                if (!Double.isFinite(magnitude)) {
                    throw Validation.notFinite(name + "[" + row + "][" + j + "]", get(row, j));
                }
                most = magnitude;
            }
        }
        return most;
    }
}
