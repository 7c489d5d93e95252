package dev.squall.solver;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The nearest point of a polygon with so many sides that threads share the passes over its bounds. */
class LongVectorsTest {
    private static final int SIDES = 70_001;

    @Test
    void anUpdateReachesEveryRowOnAnyThreads() {
        Solution alone = solveShrunk(1);
        assertEquals(Status.SOLVED, alone.status());
        assertArrayEquals(new double[] {0, -0.5}, alone.x(), 1e-3);
        Solution shared = solveShrunk(2);
        assertArrayEquals(alone.x(), shared.x());
        assertArrayEquals(alone.y(), shared.y());
    }

    @Test
    void aBadUpdateNamesItsFirstFaultAndChangesNothing() {
        double[] upper = filled(SIDES, 0.5);
        upper[30_000] = Double.NaN;
        upper[SIDES - 1] = Double.NaN;
        try (Solver solver = open(2)) {
            assertEquals(
                    "u[30000] is NaN, but an upper bound must be a number above -1e20",
                    assertThrows(InvalidProblemException.class, () -> solver.update(null, null, upper, null, null))
                            .getMessage());
            assertArrayEquals(new double[] {0, -1}, solver.solve().x(), 1e-3);
        }
    }

    private static Solution solveShrunk(int threads) {
        try (Solver solver = open(threads)) {
            solver.update(null, null, filled(SIDES, 0.5), null, null);
            return solver.solve();
        }
    }

    private static Solver open(int threads) {
        double[][] normals = new double[SIDES][];
        Arrays.setAll(normals, i ->
                new double[] {Math.cos(2 * Math.PI * i / SIDES), Math.sin(2 * Math.PI * i / SIDES)});
        Qp qp = Qp.of(new double[][] {{1, 0}, {0, 1}}, new double[] {0, 3})
                .withRows(normals, filled(SIDES, Double.NEGATIVE_INFINITY), filled(SIDES, 1));
        return Solver.create(
                qp, Settings.defaults().withDevice("cpu").withMethod(Method.IPM).withThreads(threads));
    }
}
