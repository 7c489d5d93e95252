package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.squall.Audit;
import dev.squall.RandomProblems;
import dev.squall.qp.Change;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A search's steps are reported as IPM's, and end exactly on the active rows. */
class PreparedSearchTest {
    private static final double INF = Double.POSITIVE_INFINITY;
    private static final Settings ON_CPU = Settings.defaults().withDevice("cpu").withThreads(1);
    private static final Qp QP = RandomProblems.of(3, 14, 12, true);

    /** Projects (2, 1) onto x + y ≤ 1 and x − y ≤ 5. */
    private static final Qp PLANE = Qp.of(new double[][] {{1, 0}, {0, 1}}, new double[] {-2, -1})
            .withRows(new double[][] {{1, 1}, {1, -1}}, new double[] {-INF, -INF}, new double[] {1, 5});

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void followsADriftingProblemExactly(boolean bounded) {
        Qp qp = RandomProblems.of(4, 14, 12, bounded);
        Random random = new Random(1);
        try (Solver solver = prepared(qp, ON_CPU)) {
            for (int step = 0; step < 300; step++) {
                qp = drifted(qp, random);
                solver.update(qp.q(), null, null, null, null);
                Solution solution = solver.solve();
                assertSearched(solution);
                assertEquals(Optional.empty(), Audit.falsehood(qp, solution, 1e-7));
            }
            assertEquals(1, solver.solve().iterations());
        }
    }

    @Test
    void aColdSolveRepeatsBitForBitWhateverCameBefore() {
        Random random = new Random(2);
        try (Solver solver = prepared(QP, ON_CPU)) {
            Solution first = solver.solve();
            for (int step = 0; step < 50; step++) {
                double[] u = QP.u();
                int row = random.nextInt(u.length);
                u[row] = Double.isFinite(QP.l()[row]) ? QP.l()[row] + random.nextInt(2) : u[row];
                solver.update(drifted(QP, random).q(), null, u, null, null);
                solver.solve();
            }
            solver.update(QP.q(), null, QP.u(), null, null);
            solver.reset();
            Solution again = solver.solve();
            assertSearched(again);
            assertArrayEquals(first.x(), again.x());
            assertArrayEquals(first.y(), again.y());
        }
    }

    @Test
    void startsFromAnInteriorPoint() {
        try (Solver interior = Solver.create(QP, ON_CPU.withMethod(Method.IPM).withTolerance(1e-10));
                Solver solver = prepared(QP, ON_CPU)) {
            Solution start = interior.solve();
            int fromCold = solver.solve().iterations();
            solver.reset();
            solver.warmStart(start.x(), start.y(), start.z());
            Solution solution = solver.solve();
            assertSearched(solution);
            assertTrue(solution.iterations() == 1 && fromCold > 1, solution + " after " + fromCold);
        }
    }

    @Test
    void handsOverAnInfeasibleStepAndTakesTheNext() {
        Qp band = PLANE.withRows(new double[][] {{1, 1}, {2, 2}}, new double[] {-INF, 0}, new double[] {1, INF});
        try (Solver solver = prepared(band, ON_CPU)) {
            solver.update(null, new double[] {-INF, 4}, null, null, null);
            assertEquals(Status.INFEASIBLE, solver.solve().status());
            solver.update(null, band.l(), null, null, null);
            Solution solution = solver.solve();
            assertSearched(solution);
            assertArrayEquals(new double[] {1, 0}, solution.x(), 1e-14);
        }
    }

    @Test
    void anEqualitysMultiplierChangesSignWithoutAnExchange() {
        try (Solver solver = prepared(PLANE.with(Change.none().withL(new double[] {1, -INF})), ON_CPU)) {
            assertArrayEquals(new double[] {1, 0}, solver.solve().y(), 1e-14);
            solver.update(new double[] {2, 1}, null, null, null, null);
            Solution solution = solver.solve();
            assertArrayEquals(new double[] {-2, 0}, solution.y(), 1e-14);
            assertEquals(1, solution.iterations());
        }
    }

    @Test
    void aSoftRowYields() {
        try (Solver solver = prepared(PLANE.withSoftRows(new double[] {0.5, INF}, new double[] {0.5, 0}), ON_CPU)) {
            Solution solution = solver.solve();
            assertSearched(solution);
            assertArrayEquals(new double[] {1.25, 0.25}, solution.x(), 1e-14);
        }
    }

    @Test
    void newMatricesEndTheSearchUntilTheNextPreparation() {
        try (Solver solver = prepared(PLANE, ON_CPU)) {
            solver.update(Change.none().withP(new double[][] {{2, 0}, {0, 2}}));
            Solution solution = solver.solve();
            assertEquals(Method.ADMM, solution.summary().method());
            assertArrayEquals(new double[] {0.75, 0.25}, solution.x(), 1e-5);
            solver.prepare();
            assertSearched(solver.solve());
        }
    }

    @Test
    void isNotUsedWhereAdmmIsAskedForOrPIsSingular() {
        Qp flat = PLANE.with(Change.none().withP(new double[][] {{1, 0}, {0, 0}}));
        try (Solver asked = prepared(PLANE, ON_CPU.withMethod(Method.ADMM));
                Solver singular = prepared(flat, ON_CPU)) {
            assertEquals(Method.ADMM, asked.solve().summary().method());
            assertEquals(Method.ADMM, singular.solve().summary().method());
        }
    }

    @Test
    void stopsAtItsLimitsAndGoesOnFromThere() {
        Qp easy = PLANE.with(Change.none().withU(new double[] {9, 9}));
        try (Solver solver = prepared(easy, ON_CPU.withIterationLimit(2))) {
            solver.update(null, null, new double[] {1, -1}, null, null);
            assertEquals(Status.ITERATION_LIMIT, solver.solve().status());
            assertArrayEquals(new double[] {0, 1}, solver.solve().x(), 1e-14);
            solver.reset();
            solver.limitTime(0);
            assertEquals(Status.TIME_LIMIT, solver.solve().status());
        }
    }

    @Test
    void anOptimumThatOverflowsIsNotSolved() {
        Qp shallow = PLANE.with(Change.none().withP(new double[][] {{1e-3, 0}, {0, 1e-3}}));
        try (Solver solver = prepared(shallow, ON_CPU.withIterationLimit(500))) {
            double[] q = {-1e308, 1e308};
            solver.update(q, null, null, null, null);
            Solution solution = solver.solve();
            assertEquals(
                    Optional.empty(), Audit.falsehood(shallow.with(Change.none().withQ(q)), solution, 1e-6));
            solver.update(shallow.q(), null, null, null, null);
            solver.reset();
            assertSearched(solver.solve());
        }
    }

    /** Vector code allocates until it is compiled. */
    @Test
    void allocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[][] costs = {QP.q(), drifted(QP, new Random(3)).q()};
        double[] x = new double[QP.variables()];
        double[] y = new double[QP.rows()];
        double[] z = new double[QP.variables()];
        long allocated = 1;
        try (Solver solver = prepared(QP, ON_CPU)) {
            for (int call = 0; call < 1_000_000 && allocated > 0; call++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                solver.reset();
                for (double[] q : costs) {
                    solver.update(q, null, null, null, null);
                    solver.solve(x, y, z);
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
        }
        assertEquals(0, allocated);
    }

    private static Solver prepared(Qp qp, Settings settings) {
        Solver solver = Solver.create(qp, settings);
        solver.prepare();
        return solver;
    }

    private static Qp drifted(Qp qp, Random random) {
        return qp.with(Change.none()
                .withQ(Arrays.stream(qp.q()).map(q -> q + random.nextGaussian()).toArray()));
    }

    private static void assertSearched(Solution solution) {
        assertEquals(Status.SOLVED, solution.status());
        assertEquals(Method.IPM, solution.summary().method());
    }
}
