package dev.squall.solver;

import dev.squall.engine.Equilibration;
import dev.squall.qp.Matrix;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** Decides whether P has an eigenvalue below -1e-5 times its largest in magnitude. */
final class Convexity {
    private static final double TOLERANCE = 1e-5;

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
