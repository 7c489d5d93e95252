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
        int[] order = new int[count];
        for (int k = 0; k < count; k++) {
            if (rowOf[k] < 0 || rowOf[k] >= rows || columnOf[k] < 0 || columnOf[k] >= columns) {
                throw new InvalidProblemException(name + " is " + rows + " by " + columns + ", so has no entry ["
                        + rowOf[k] + "][" + columnOf[k] + "]");
            }
            order[k] = k;
        }
        int[] starts = new int[rows + 1];
        int[] indices = new int[count];
        double[] sums = new double[count];
        int stored = 0;
        for (int k : sorted(sorted(order, columnOf, columns), rowOf, rows)) {
            if (starts[rowOf[k] + 1] == 0 || indices[stored - 1] != columnOf[k]) {
                starts[rowOf[k] + 1]++;
                indices[stored++] = columnOf[k];
            }
            sums[stored - 1] += values[k];
        }
        accumulate(starts);
        return new Matrix(name, rows, columns, sums, new Matrix.Pattern(starts, indices));
    }

    /** Sorts entries by a key below a limit, and keeps the order of equal ones. */
    private static int[] sorted(int[] order, int[] keys, int limit) {
        int[] next = new int[limit + 1];
        for (int k : order) {
            next[keys[k] + 1]++;
        }
        accumulate(next);
        int[] sorted = new int[order.length];
        for (int k : order) {
            sorted[next[keys[k]]++] = k;
        }
        return sorted;
    }

    private static void accumulate(int[] counts) {
        for (int i = 1; i < counts.length; i++) {
            counts[i] += counts[i - 1];
        }
    }
}
