package dev.squall.qp;

import java.util.Arrays;

/** Collects the entries of a sparse {@link Matrix} in any order. Entries in the same place are summed. */
public final class SparseBuilder {
    private int[] rowOf = new int[64];
    private int[] columnOf = new int[64];
    private double[] values = new double[64];
    private int count;

    /** Adds to an entry. Zeros are not stored. */
    public SparseBuilder add(int row, int column, double value) {
        if (value == 0) {
            return this;
        }
        if (count == values.length) {
            Memory.requireMatrices("a sparse matrix of over " + count + " entries", count, 2, 4);
            rowOf = Arrays.copyOf(rowOf, 2 * count);
            columnOf = Arrays.copyOf(columnOf, 2 * count);
            values = Arrays.copyOf(values, 2 * count);
        }
        rowOf[count] = row;
        columnOf[count] = column;
        values[count++] = value;
        return this;
    }

    /** Returns the matrix, or throws {@link InvalidProblemException} if an entry lies outside it or is not finite. */
    public Matrix build(String name, int rows, int columns) {
        int[] next = new int[rows + 1];
        for (int k = 0; k < count; k++) {
            if (rowOf[k] < 0 || rowOf[k] >= rows || columnOf[k] < 0 || columnOf[k] >= columns) {
                throw new InvalidProblemException(name + " is " + rows + " by " + columns + ", so has no entry ["
                        + rowOf[k] + "][" + columnOf[k] + "]");
            }
            next[rowOf[k] + 1]++;
        }
        for (int row = 0; row < rows; row++) {
            next[row + 1] += next[row];
        }
        // Each key holds a column above an entry's number, so that sums are taken in the order given.
        long[] keys = new long[count];
        for (int k = 0; k < count; k++) {
            keys[next[rowOf[k]]++] = (long) columnOf[k] << Integer.SIZE | k;
        }
        int[] starts = new int[rows + 1];
        int[] indices = new int[count];
        double[] sums = new double[count];
        int stored = 0;
        for (int row = 0, at = 0; row < rows; row++) {
            Arrays.sort(keys, at, next[row]);
            for (; at < next[row]; at++) {
                int column = (int) (keys[at] >>> Integer.SIZE);
                if (stored == starts[row] || indices[stored - 1] != column) {
                    indices[stored++] = column;
                }
                sums[stored - 1] += values[(int) keys[at]];
            }
            starts[row + 1] = stored;
        }
        return new Matrix(name, rows, columns, sums, new Matrix.Pattern(starts, indices));
    }
}
