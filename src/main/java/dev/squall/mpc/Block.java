package dev.squall.mpc;

import dev.squall.engine.VectorMath;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** A matrix of one stage, stored by rows and padded to whole tiles. Operations work in place and return the block. */
final class Block {
    final int rows;
    final int columns;
    final int stride;
    final double[] data;

    /** The entries of a sparse block that is frozen. */
    private @Nullable Nonzeros nonzeros;

    Block(int rows, int columns) {
        this.rows = rows;
        this.columns = columns;
        stride = Math.ceilDiv(columns, Products.WIDTH) * Products.WIDTH;
        data = new double[Math.ceilDiv(rows, Products.HEIGHT) * Products.HEIGHT * stride];
    }

    static Block of(DMatrixRMaj source) {
        Block block = new Block(source.numRows, source.numCols);
        for (int i = 0; i < block.rows; i++) {
            System.arraycopy(source.data, i * block.columns, block.data, i * block.stride, block.columns);
        }
        return block;
    }

    static Block identity(int size) {
        return new Block(size, size).addIdentity(1, 0, 0, size);
    }

    /** Returns {@code a · b} in a new block. */
    static Block product(Block a, Block b) {
        return new Block(a.rows, b.columns).addProduct(1, a, b);
    }

    /** Tells whether two blocks are both absent or hold the same matrix. */
    static boolean same(@Nullable Block a, @Nullable Block b) {
        return a == b || (a != null && b != null && a.hasShape(b.rows, b.columns) && Arrays.equals(a.data, b.data));
    }

    /** Promises that this block will not change until it is {@link #clear() cleared}, so that products may skip its zeros. */
    Block frozen() {
        nonzeros = Nonzeros.of(this);
        return this;
    }

    boolean sparse() {
        return nonzeros != null;
    }

    boolean hasShape(int rows, int columns) {
        return this.rows == rows && this.columns == columns;
    }

    double get(int row, int column) {
        return data[row * stride + column];
    }

    void set(int row, int column, double value) {
        data[row * stride + column] = value;
    }

    /** Returns the largest magnitude of any entry, or NaN if there is one. */
    double largest() {
        double largest = 0;
        for (double entry : data) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return largest;
    }

    DMatrixRMaj toEjml() {
        DMatrixRMaj copy = new DMatrixRMaj(rows, columns);
        for (int i = 0; i < rows; i++) {
            System.arraycopy(data, i * stride, copy.data, i * columns, columns);
        }
        return copy;
    }

    Block copy() {
        return new Block(rows, columns).assign(this);
    }

    Block transposed() {
        return new Block(columns, rows).placeTransposed(this, 0);
    }

    /** Returns a copy of the part of this shape whose corner is given. */
    Block part(int top, int left, int height, int width) {
        Block part = new Block(height, width);
        for (int i = 0; i < height; i++) {
            System.arraycopy(data, (top + i) * stride + left, part.data, i * part.stride, width);
        }
        return part;
    }

    Block clear() {
        nonzeros = null;
        Arrays.fill(data, 0);
        return this;
    }

    /** Clears at least the columns before {@code end}, and the rest of their tiles. */
    Block clear(int end) {
        int width = Math.ceilDiv(end, Products.WIDTH) * Products.WIDTH;
        for (int i = 0; i < rows; i++) {
            Arrays.fill(data, i * stride, i * stride + width, 0);
        }
        return this;
    }

    /** Takes the entries of a block of the same shape. */
    Block assign(Block source) {
        System.arraycopy(source.data, 0, data, 0, data.length);
        return this;
    }

    /** Overwrites the part whose corner is given with another block. */
    Block place(Block source, int top, int left) {
        for (int i = 0; i < source.rows; i++) {
            placeRow(source, i, top + i, left);
        }
        return this;
    }

    /** Overwrites part of a row with a row of another block. */
    void placeRow(Block source, int sourceRow, int row, int left) {
        System.arraycopy(source.data, sourceRow * source.stride, data, row * stride + left, source.columns);
    }

    /** Overwrites the columns from {@code left} on with the rows of another block. */
    Block placeTransposed(Block source, int left) {
        double[] from = source.data;
        double[] to = data;
        int step = source.stride;
        for (int j = 0; j < source.columns; j++) {
            int row = j * stride + left;
            for (int i = 0, end = source.rows, down = j; i < end; i++, down += step) {
                to[row + i] = from[down];
            }
        }
        return this;
    }

    /** Adds a multiple of another block to the part whose corner is given. */
    Block add(double factor, Block source, int top, int left) {
        for (int i = 0; i < source.rows; i++) {
            for (int j = 0; j < source.columns; j++) {
                data[(top + i) * stride + left + j] += factor * source.get(i, j);
            }
        }
        return this;
    }

    Block addIdentity(double factor, int top, int left, int size) {
        for (int i = 0; i < size; i++) {
            data[(top + i) * stride + left + i] += factor;
        }
        return this;
    }

    /** Adds {@code factor · a · b}. */
    Block addProduct(double factor, Block a, Block b) {
        return addProduct(factor, a, b, columns);
    }

    /** Adds {@code factor · a · b}, where b is zero from column {@code end} on. */
    Block addProduct(double factor, Block a, Block b, int end) {
        return add(factor, a, false, b, end);
    }

    /** Adds {@code factor · a' · b}. */
    Block addTransposedProduct(double factor, Block a, Block b) {
        return add(factor, a, true, b, columns);
    }

    /** Averages round-off asymmetry away. */
    Block symmetrise() {
        double[] entries = data;
        int step = stride;
        for (int i = 1; i < rows; i++) {
            for (int j = 0, row = i * step, down = i; j < i; j++, down += step) {
                double mean = 0.5 * entries[row + j] + 0.5 * entries[down];
                entries[row + j] = mean;
                entries[down] = mean;
            }
        }
        return this;
    }

    /** Adds {@code factor} times this block times x to y, from index {@code at}. */
    void times(double factor, double[] x, double[] y, int at) {
        if (nonzeros != null) {
            nonzeros.times(factor, false, x, 0, y, at);
            return;
        }
        for (int i = 0; i < rows; i++) {
            y[at + i] += factor * VectorMath.dot(data, i * stride, x, columns);
        }
    }

    /** Adds {@code factor} times this block's transpose times x to y. Faster than {@link #times}. */
    void transposeTimes(double factor, double[] x, double[] y) {
        transposeTimes(factor, x, 0, y);
    }

    /** Like {@link #transposeTimes(double, double[], double[])}, with x read from index {@code from}. */
    void transposeTimes(double factor, double[] x, int from, double[] y) {
        if (nonzeros != null) {
            nonzeros.times(factor, true, x, from, y, 0);
            return;
        }
        for (int i = 0; i < rows; i++) {
            if (x[from + i] != 0) {
                VectorMath.addMultiple(factor * x[from + i], data, i * stride, y, columns);
            }
        }
    }

    private Block add(double factor, Block a, boolean transposed, Block b, int end) {
        if (a.nonzeros == null) {
            Products.add(factor, a, transposed, b, this, end);
        } else {
            a.nonzeros.times(factor, transposed, b, this, end);
        }
        return this;
    }
}
