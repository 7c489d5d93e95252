package dev.squall.bench.qp;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.MatrixVectorMult_DDRM;

/** Matrix-vector products for making and checking problems, independent of Squall's. */
final class Products {
    private Products() {}

    static double[] times(DMatrixRMaj a, double[] x) {
        DMatrixRMaj product = new DMatrixRMaj(a.numRows, 1);
        MatrixVectorMult_DDRM.mult(a, DMatrixRMaj.wrap(x.length, 1, x), product);
        return product.data;
    }

    static double[] transposeTimes(DMatrixRMaj a, double[] y) {
        DMatrixRMaj product = new DMatrixRMaj(a.numCols, 1);
        MatrixVectorMult_DDRM.multTransA_reorder(a, DMatrixRMaj.wrap(y.length, 1, y), product);
        return product.data;
    }
}
