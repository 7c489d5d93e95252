package dev.squall.mpc;

import org.jspecify.annotations.Nullable;

/** The few entries of a block that are not zero, by rows. Models of robots are mostly chains of integrators. */
final class Nonzeros {
    /** Dense loops are faster once more than one entry in this many is not zero. */
    private static final int SPARSITY = 6;

    private final int[] rows;
    private final int[] columns;
    private final double[] values;

    private Nonzeros(Block block, int count) {
        rows = new int[count];
        columns = new int[count];
        values = new double[count];
        for (int i = 0, k = 0; i < block.rows; i++) {
            for (int j = 0; j < block.columns; j++) {
                if (block.get(i, j) != 0) {
                    rows[k] = i;
                    columns[k] = j;
                    values[k++] = block.get(i, j);
                }
            }
        }
    }

    /** Lists a block's entries, or returns null if they are too many. */
    static @Nullable Nonzeros of(Block block) {
        int count = 0;
        for (double entry : block.data) {
            count += entry != 0 ? 1 : 0;
        }
        return count <= block.rows * block.columns / SPARSITY ? new Nonzeros(block, count) : null;
    }

    /** Adds {@code factor} times this matrix or its transpose times x to y. Each vector starts at an index. */
    void times(double factor, boolean transposed, double[] x, int from, double[] y, int at) {
        int[] sources = transposed ? rows : columns;
        int[] targets = transposed ? columns : rows;
        for (int k = 0; k < values.length; k++) {
            y[at + targets[k]] += factor * values[k] * x[from + sources[k]];
        }
    }

    /** Adds {@code factor} times this matrix or its transpose times b to at least the first {@code end} columns of c. */
    void times(double factor, boolean transposed, Block b, Block c, int end) {
        int[] sources = transposed ? rows : columns;
        int[] targets = transposed ? columns : rows;
        for (int k = 0; k < values.length; k++) {
            Products.addRow(factor * values[k], b.data, sources[k] * b.stride, c.data, targets[k] * c.stride, end);
        }
    }
}
