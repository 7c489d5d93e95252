package dev.squall.mpc;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.ejml.interfaces.linsol.LinearSolverDense;

/** Factorisations of blocks. */
final class Factors {
    /** A pivot or singular value this far below its scale is round-off. */
    private static final double NEGLIGIBLE = 1e-13;

    /** Enough for full precision at a norm of a half. */
    private static final int TAYLOR_TERMS = 14;

    private Factors() {}

    /**
     * Finds the lower triangular W that makes {@code W·M·W'} diagonal, for a positive semidefinite M, which is
     * overwritten. That diagonal is written to {@code curvature}: 1, or 0 along a direction in which M is flat. W is
     * zero in the rows and columns that are left out.
     */
    static void whiten(Block m, boolean[] leftOut, Block w, double[] curvature) {
        int n = m.rows;
        w.clear();
        for (int j = 0; j < n; j++) {
            w.set(j, j, leftOut[j] ? 0 : 1);
            curvature[j] = m.get(j, j);
        }
        for (int j = 0; j < n; j++) {
            double pivot = m.get(j, j);
            curvature[j] = !leftOut[j] && pivot <= NEGLIGIBLE * curvature[j] ? 0 : 1;
            if (!leftOut[j] && curvature[j] > 0) {
                for (int i = j + 1; i < n; i++) {
                    if (!leftOut[i]) {
                        double multiple = m.get(j, i) / pivot;
                        subtractRow(m, i, multiple, j, i, n);
                        subtractRow(w, i, multiple, j, 0, j + 1);
                    }
                }
                double scale = 1 / Math.sqrt(pivot);
                for (int k = 0; k <= j; k++) {
                    w.set(j, k, scale * w.get(j, k));
                }
            }
        }
    }

    /** Tells whether a symmetric block plus this multiple of the identity is positive definite. */
    static boolean positiveDefinite(Block m, double shift) {
        return DecompositionFactory_DDRM.chol(m.rows, true)
                .decompose(m.copy().addIdentity(shift, 0, 0, m.rows).toEjml());
    }

    /** Returns {@code m⁻¹·rhs}, which is not finite if m is singular. */
    static Block solve(Block m, Block rhs) {
        LinearSolverDense<DMatrixRMaj> lu = LinearSolverFactory_DDRM.lu(m.rows);
        DMatrixRMaj solution = new DMatrixRMaj(rhs.rows, rhs.columns);
        lu.setA(m.toEjml());
        lu.solve(rhs.toEjml(), solution);
        return Block.of(solution);
    }

    /** Returns the map from b to the shortest x that brings {@code m·x} closest to b. */
    static Block pseudoInverse(Block m) {
        SingularValueDecomposition_F64<DMatrixRMaj> svd =
                DecompositionFactory_DDRM.svd(m.rows, m.columns, true, true, true);
        if (!svd.decompose(m.toEjml())) {
            throw new ArithmeticException("a singular value decomposition did not converge");
        }
        Block inverted = new Block(svd.numberOfSingularValues(), svd.numberOfSingularValues());
        double floor = NEGLIGIBLE * Math.max(m.rows, m.columns) * m.largest();
        for (int i = 0; i < inverted.rows; i++) {
            double value = svd.getSingularValues()[i];
            inverted.set(i, i, value > floor ? 1 / value : 0);
        }
        return Block.product(Block.product(Block.of(svd.getV(null, false)), inverted), Block.of(svd.getU(null, true)));
    }

    /** Returns the exponential of {@code time · m}, by scaling, a Taylor series and squaring. */
    static Block exponential(Block m, double time) {
        int squarings = Math.max(0, Math.getExponent(time * m.rows * m.largest()) + 2);
        Block sum = Block.identity(m.rows);
        Block next = new Block(m.rows, m.rows);
        for (int order = TAYLOR_TERMS; order > 0; order--) {
            next.clear().addIdentity(1, 0, 0, m.rows).addProduct(Math.scalb(time, -squarings) / order, m, sum);
            sum.assign(next);
        }
        for (int i = 0; i < squarings; i++) {
            sum.assign(next.clear().addProduct(1, sum, sum));
        }
        return sum;
    }

    private static void subtractRow(Block m, int row, double multiple, int source, int from, int to) {
        for (int k = from; k < to; k++) {
            m.data[row * m.stride + k] -= multiple * m.get(source, k);
        }
    }
}
