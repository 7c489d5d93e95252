package dev.squall.solver;

import dev.squall.engine.Equilibration;
import dev.squall.qp.Matrix;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** Decides whether P has an eigenvalue below -1e-5 times its largest in magnitude. */
final class Convexity {
    private static final double TOLERANCE = 1e-5;
    private static final int POWERS = 100;

    private Convexity() {}

    /**
     * The largest eigenvalue lies between the largest entry and the Frobenius norm, so a factorisation with either shift
     * settles all but borderline cases.
     */
    static boolean holds(Matrix p, Equilibration onMachine) {
        if (p.largest() == 0 || onMachine.positiveDefinite(TOLERANCE * p.largest())) {
            return true;
        }
        DMatrixRMaj copy = p.toEjml();
        return onMachine.positiveDefinite(TOLERANCE * NormOps_DDRM.normF(copy)) && holdsByEigenvalues(copy);
    }

    /** Like {@link #holds}, for a P that must not be made dense. Power iteration finds its largest eigenvalue. */
    static boolean holdsForSparse(Matrix p, Equilibration onMachine) {
        return p.largest() == 0
                || onMachine.positiveDefinite(TOLERANCE * p.largest())
                || onMachine.positiveDefinite(TOLERANCE * largestEigenvalue(p));
    }

    /** Returns an estimate from below, in magnitude. */
    private static double largestEigenvalue(Matrix p) {
        double[] x = new SplittableRandom(0).doubles(p.rows(), -1, 1).toArray();
        double norm = 1;
        for (int power = 0; power < POWERS; power++) {
            double[] product = new double[x.length];
            for (int i = 0; i < x.length; i++) {
                for (int k = 0; k < p.stored(i); k++) {
                    product[i] += p.value(i, k) * (x[p.column(i, k)] / norm);
                }
            }
            x = product;
            norm = NormOps_DDRM.normF(DMatrixRMaj.wrap(x.length, 1, x));
        }
        return norm;
    }

    private static boolean holdsByEigenvalues(DMatrixRMaj p) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(p.numRows, false, true);
        if (!eigen.decompose(p)) {
            throw new ArithmeticException("the eigenvalues of P did not converge");
        }
        DoubleSummaryStatistics values = IntStream.range(0, p.numRows)
                .mapToDouble(i -> eigen.getEigenvalue(i).real)
                .summaryStatistics();
        return values.getMin() >= -TOLERANCE * Math.max(values.getMax(), -values.getMin());
    }
}
