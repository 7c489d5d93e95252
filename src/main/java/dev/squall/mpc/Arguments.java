package dev.squall.mpc;

import dev.squall.engine.Devices;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import org.ejml.data.DMatrixRMaj;

/** Copies the caller's matrices and vectors, and refuses bad ones by name. */
final class Arguments {
    /** Asymmetry or negative curvature of this relative size is put down to rounding in the caller's data. */
    private static final double ROUNDING = 1e-8;

    private Arguments() {}

    static void require(boolean holds, String message) {
        if (!holds) {
            throw new InvalidProblemException(message);
        }
    }

    static DMatrixRMaj ejml(String name, double[][] rows) {
        int columns = rows.length == 0 ? 0 : rows[0].length;
        DMatrixRMaj matrix = new DMatrixRMaj(rows.length, columns);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i].length != columns) {
                throw new InvalidProblemException(
                        "row " + i + " of " + name + " has " + rows[i].length + " entries, but row 0 has " + columns);
            }
            System.arraycopy(rows[i], 0, matrix.data, i * columns, columns);
        }
        return matrix;
    }

    static Block matrix(String name, DMatrixRMaj source) {
        Devices.requireVectorApi();
        if (source.numRows == 0 || source.numCols == 0) {
            throw new InvalidProblemException(name + " is empty");
        }
        for (int i = 0; i < source.numRows * source.numCols; i++) {
            if (!Double.isFinite(source.data[i])) {
                throw new InvalidProblemException(name + "[" + i / source.numCols + "][" + i % source.numCols + "] is "
                        + source.data[i] + ", but must be finite");
            }
        }
        return Block.of(source);
    }

    /** Returns a copy of a symmetric positive semidefinite matrix. */
    static Block weight(String name, DMatrixRMaj source) {
        Block weight = matrix(name, source);
        requireShape(name, weight, weight.rows, weight.rows);
        double allowed = ROUNDING * weight.largest();
        for (int i = 0; i < weight.rows; i++) {
            for (int j = 0; j < i; j++) {
                if (Math.abs(weight.get(i, j) - weight.get(j, i)) > allowed) {
                    throw new InvalidProblemException(name + " is not symmetric: " + name + "[" + j + "][" + i + "] is "
                            + weight.get(j, i) + " but " + name + "[" + i + "][" + j + "] is " + weight.get(i, j));
                }
            }
        }
        if (allowed > 0 && !Factors.positiveDefinite(weight.symmetrise(), allowed)) {
            throw new InvalidProblemException(name + " has a negative eigenvalue, so the cost is not convex");
        }
        return weight;
    }

    static double[] vector(String name, double[] source, int length) {
        Validation.requireFinite(name, source, length);
        return source.clone();
    }

    /** Throws unless a vector has this length and no entry that is NaN or stands for infinity. Allocates nothing. */
    static void requireMeasured(String name, double[] values, int length) {
        Validation.requireLength(name, values, length);
        for (int i = 0; i < length; i++) {
            if (!(Math.abs(values[i]) < Validation.INFINITE_BOUND)) {
                throw new InvalidProblemException(
                        name + "[" + i + "] is " + values[i] + ", but must be a number below 1e20 in magnitude");
            }
        }
    }

    /** Tells whether {@link #requireMeasured} would accept a vector's entries. */
    static boolean isMeasured(double[] values) {
        for (double value : values) {
            if (!(Math.abs(value) < Validation.INFINITE_BOUND)) {
                return false;
            }
        }
        return true;
    }

    static void requireShape(String name, Block block, int rows, int columns) {
        if (!block.hasShape(rows, columns)) {
            throw new InvalidProblemException(
                    name + " is " + block.rows + " by " + block.columns + ", but must be " + rows + " by " + columns);
        }
    }
}
