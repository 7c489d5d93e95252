package dev.squall.bench.arrow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;

class ArrowSystemTest {
    private final ArrowSystem system = BranchSystems.quadrotor(3, 5);

    @Test
    void theLastStageHasNoInput() {
        assertEquals(3 * (16 * 5 - 4) + 16, system.shape().unknowns());
    }

    @Test
    void theResidualIsThatOfTheWorstVector() {
        int n = system.shape().unknowns();
        DMatrixRMaj k = new DMatrixRMaj(n, n);
        system.forEachBlock((top, left, columns, block) -> {
            for (int at = 0; at < block.length; at++) {
                k.set(top + at / columns, left + at % columns, block[at]);
                k.set(left + at % columns, top + at / columns, block[at]);
            }
        });
        double[] b = BranchSystems.rightHandSides(system.shape(), 2);
        DMatrixRMaj x = new DMatrixRMaj(n, 2);
        CommonOps_DDRM.solve(k, new DMatrixRMaj(n, 2, false, b), x);
        double[] solutions = CommonOps_DDRM.transpose(x, null).data;
        assertEquals(0, system.relativeResidual(b, solutions), 1e-11);

        for (int i = n; i < 2 * n; i++) {
            solutions[i] /= 4;
        }
        assertEquals(0.75, system.relativeResidual(b, solutions), 1e-11);
    }
}
