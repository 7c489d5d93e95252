package dev.squall.solver;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.RandomProblems;
import dev.squall.engine.Device;
import dev.squall.qp.Change;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Mode;
import dev.squall.qp.Polishing;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that users have met in other solvers, and the rest of what a solver promises, on every engine. */
public abstract class SolverContract {
    private static final double INF = Double.POSITIVE_INFINITY;
    private static final double[][] IDENTITY = {{1, 0}, {0, 1}};

    /** Its answer is x = (1, 0) and y = 1. */
    private static final Qp B = Qp.of(IDENTITY, v(-2, -1)).withRows(rows(v(1, 1)), v(-INF), v(1));

    protected abstract Device device();

    @Test
    void findsNonconvexityThatRegularisationWouldHide() {
        Qp saddle = Qp.of(rows(v(1, 0), v(0, -0.05)), v(0, 0)).withBounds(v(-1, -1), v(1, 1));
        assertEquals(Status.NONCONVEX, solve(saddle, Method.AUTO).status());
        assertEquals(
                Status.NONCONVEX,
                solve(Qp.of(rows(v(-1e-7)), v(0)), Method.ADMM).status());
        try (Solver solver = create(saddle.with(Change.none().withP(rows(v(1, 1), v(1, 1)))), Method.AUTO)) {
            assertEquals(Status.SOLVED, solver.solve().status());
            solver.update(Change.none().withP(rows(v(1, 0), v(0, -0.05))));
            assertEquals(Status.NONCONVEX, solver.solve().status());
            // Eigenvalues 2 and -1.5e-5, then 2 and -2.5e-5: either side of the limit.
            solver.update(Change.none().withP(rows(v(1, 1 + 1.5e-5), v(1 + 1.5e-5, 1))));
            assertEquals(Status.SOLVED, solver.solve().status());
            solver.update(Change.none().withP(rows(v(1, 1 + 2.5e-5), v(1 + 2.5e-5, 1))));
            assertEquals(Status.NONCONVEX, solver.solve().status());
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void neverCallsNaNSolved(Method method) {
        try (Solver solver = create(B, method)) {
            assertRefused("q[0]", () -> solver.update(Change.none().withQ(v(Double.NaN, 1))));
            assertRefused("q[1]", () -> solver.update(v(1, INF), null, null, null, null));
            solver.update(Change.none().withQ(v(-1e308, 1e308)));
            Solution overflowed = solver.solve();
            assertEquals(Status.NUMERICAL_FAILURE, overflowed.status());
            assertTrue(Arrays.stream(overflowed.x()).allMatch(Double::isFinite));
            solver.update(Change.none().withQ(v(-2, -1)));
            assertSolved(solver.solve(), v(1, 0), v(1));
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void judgesEachRowOnItsOwnScale(Method method) {
        Qp qp = Qp.of(IDENTITY, v(0, 0)).withRows(IDENTITY, v(1e6, 1), v(1e6, INF));
        try (Solver solver = create(qp, method)) {
            assertSolved(solver.solve(), v(1e6, 1), v(-1e6, -1));
            solver.warmStart(v(1e6, 1000), v(-1e6, -1000), v(0, 0));
            assertSolved(solver.solve(), v(1e6, 1), v(-1e6, -1));
        }
        Qp faint = B.with(Change.none().withP(rows(v(1e-7, 0), v(0, 1e-7))).withQ(v(-2e-7, -1e-7)));
        assertSolved(solve(faint, method), v(1, 0), v(1e-7));
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void returnsCertificates(Method method) {
        Qp crossed = Qp.of(rows(v(1)), v(0)).withRows(rows(v(1), v(1)), v(2, -INF), v(INF, 1));
        assertCertified(Status.INFEASIBLE, v(-1, 1), solve(crossed, method));
        Qp outOfReach = B.with(Change.none().withU(v(-3))).withBounds(v(-1, -1), v(INF, INF));
        assertCertified(Status.INFEASIBLE, v(1, -1, -1), solve(outOfReach, method));
        Qp open = Qp.of(rows(v(1, 0), v(0, 0)), v(0, -1)).withRows(rows(v(0, 1)), v(0), v(INF));
        assertCertified(Status.UNBOUNDED, v(0, 1), solve(open, method));
        assertCertified(Status.UNBOUNDED, v(1, 1), solve(Qp.of(rows(v(1, -1), v(-1, 1)), v(-1, -1)), method));
        Solution bounded = solve(Qp.of(rows(v(1, -1), v(-1, 1 + 1e-6)), v(-1, -1)), method);
        assertSolved(bounded, v(2e6 + 1, 2e6), v());
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void takesBadScalingForNoContradiction(Method method) {
        assertSolved(solve(Qp.of(rows(v(1)), v(0)).withRows(rows(v(1e-5)), v(1), v(INF)), method), v(1e5), v(-1e10));
        Qp far = Qp.of(IDENTITY, v(0, 0)).withRows(rows(v(1, -1), v(1, -1 - 1e-6)), v(1, -INF), v(INF, 0));
        Status status = solve(far, method).status();
        assertNotEquals(Status.INFEASIBLE, status);
        assertTrue(method == Method.ADMM || status == Status.SOLVED, status::toString);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void recoversFromAFailedSolve(Method method) {
        try (Solver solver = create(B.withRows(rows(v(1, 1), v(1, 1)), v(-INF, 3), v(1, INF)), method)) {
            assertCertified(Status.INFEASIBLE, v(1, -1), solver.solve());
            assertCertified(Status.INFEASIBLE, v(1, -1), solver.solve());
            solver.update(Change.none().withL(v(-INF, 0)));
            assertSolved(solver.solve(), v(1, 0), v(1, 0));
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void followsARowThatChangesKind(Method method) {
        try (Solver solver = create(B, method)) {
            solver.prepare();
            double[][] steps = {{-INF, 5, 2, 1, 0}, {5, 5, 3, 2, -1}, {-INF, INF, 2, 1, 0}, {-INF, 1, 1, 0, 1}};
            for (double[] step : steps) {
                solver.update(null, v(step[0]), v(step[1]), null, null);
                assertSolved(solver.solve(), v(step[2], step[3]), v(step[4]));
            }
            solver.update(Change.none().withUb(v(0.25, INF)));
            assertSolved(solver.solve(), v(0.25, 0.75), v(0.25));
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void updatesMatricesAsAFreshSetupWould(Method method) {
        try (Solver solver = create(B.with(Change.none().withA(rows(v(1, 0)))), method)) {
            assertSolved(solver.solve(), v(1, 1), v(1));
            solver.update(Change.none().withA(rows(v(1, 1))));
            assertSolved(solver.solve(), v(1, 0), v(1));
            solver.prepare();
            solver.update(Change.none().withP(rows(v(2, 0), v(0, 2))));
            assertSolved(solver.solve(), v(0.75, 0.25), v(0.5));
            solver.update(Change.none().withA(rows(v(0, 4))));
            assertSolved(solver.solve(), v(1, 0.25), v(0.125));
        }
    }

    @Test
    void updatesAllOrNothing() {
        try (Solver solver = create(B.with(Change.none().withL(v(0))), Method.AUTO)) {
            assertRefused("l[0] = 2.0 exceeds u[0] = 1.0", () -> solver.update(v(9, 9), v(2), null, null, null));
            assertRefused(
                    "l[0]",
                    () -> solver.update(
                            Change.none().withP(rows(v(5, 0), v(0, 5))).withL(v(2))));
            assertRefused("must stay 1 by 2", () -> solver.update(Change.none().withA(IDENTITY)));
            assertSolved(solver.solve(), v(1, 0), v(1));
            solver.update(Change.none().withL(v(4)).withU(v(5)));
            assertSolved(solver.solve(), v(2.5, 1.5), v(-0.5));
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void solvesDegenerateShapes(Method method) {
        Solution free = solve(Qp.of(IDENTITY, v(-2, -1)), method);
        assertSolved(free, v(2, 1), v());
        assertEquals(-2.5, free.objective(), 1e-6);
        assertSolved(solve(B.with(Change.none().withL(v(1))), method), v(1, 0), v(1));

        double[][] withZeros = rows(v(1, 1), v(0, 0));
        assertCertified(Status.INFEASIBLE, v(0, 1), solve(B.withRows(withZeros, v(-INF, -INF), v(1, -1)), method));
        assertSolved(solve(B.withRows(withZeros, v(-INF, 0), v(1, 0)), method), v(1, 0), v(1, 0));

        Qp lp = Qp.of(new double[2][2], v(-1, -2))
                .withRows(rows(v(1, 1), v(1, 0), v(0, 1)), v(-INF, 0, 0), v(1, INF, INF));
        assertSolved(solve(lp, method), v(0, 1), v(2, -1, 0));
        assertEquals(
                Status.SOLVED,
                solve(lp.with(Change.none().withQ(v(0, 0))), method).status());
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void bearsDependentEqualities(Method method) {
        double[][] a = rows(v(1, 1), v(1, 1), v(2, 2));
        Solution solution = solve(B.withRows(a, v(1, 1, 2), v(1, 1, 2)), method);
        assertArrayEquals(v(1, 0), solution.x(), 1e-5);
        assertEquals(1, solution.y()[0] + solution.y()[1] + 2 * solution.y()[2], 1e-5);
        assertEquals(
                Status.INFEASIBLE,
                solve(B.withRows(a, v(1, 1, 3), v(1, 1, 3)), method).status());
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void bearsBoundsThatCrossByRoundOff(Method method) {
        Qp qp = B.withRows(rows(v(3, 0), v(1, 0)), v(1, -INF), v(INF, 0.33333333333));
        assertSolved(solve(qp, method), v(1.0 / 3, 1), v(0, 5.0 / 3));
    }

    @Test
    void takesTheWholeOfP() {
        assertSolved(solve(Qp.of(rows(v(2, 1), v(1 + 1e-15, 2)), v(-3, -3)), Method.AUTO), v(1, 1), v());
        assertRefused("not symmetric", () -> Qp.of(rows(v(2, 1), v(0, 2)), v(-3, -3)));
        assertRefused("not symmetric", () -> Change.none().withP(rows(v(2, 0), v(1, 2))));
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void takesHugeBoundsForInfinite(Method method) {
        Solution expected = solve(B, method);
        for (double none : v(-1e20, -1e30)) {
            assertIdentical(expected, solve(B.with(Change.none().withL(v(none))), method));
            try (Solver solver = create(B.with(Change.none().withL(v(0))), method)) {
                solver.update(null, v(none), null, v(none, none), v(-none, -none));
                assertIdentical(expected, solver.solve());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void bearsFarFiniteBounds(Method method) {
        for (double far : v(1e6, 1e12, 1e19)) {
            assertSolved(
                    solve(
                            B.withBounds(v(-1, -far), v(far, 3))
                                    .with(Change.none().withL(v(-far))),
                            method),
                    v(1, 0),
                    v(1));
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void signsMultipliersByTheirBound(Method method) {
        Qp cost = Qp.of(rows(v(1)), v(0));
        assertSolved(solve(cost.withRows(rows(v(1)), v(1), v(INF)), method), v(1), v(-1));
        assertSolved(solve(cost.withRows(rows(v(-1)), v(-INF), v(-1)), method), v(1), v(1));
        assertSolved(solve(cost.withRows(rows(v(10)), v(10), v(INF)), method), v(1), v(-0.1));
        assertArrayEquals(v(-1), solve(cost.withBounds(v(1), v(INF)), method).z(), 1e-6);
    }

    @Test
    void repeatsBitForBitUnderLoad() throws InterruptedException {
        AtomicBoolean loaded = new AtomicBoolean(true);
        Thread load = Thread.ofPlatform().unstarted(() -> {
            while (loaded.get()) {
                Thread.onSpinWait();
            }
        });
        try (Solver solver = create(B, Method.AUTO)) {
            Solution first = solver.solve();
            for (int i = 0; i < 200; i++) {
                if (i == 100) {
                    load.start();
                }
                solver.reset();
                assertIdentical(first, solver.solve());
            }
        } finally {
            loaded.set(false);
            load.join();
        }
    }

    @Test
    void neitherChangesNorKeepsTheCallersArrays() {
        double[][] p = rows(v(2, 0), v(0, 2));
        double[] q = v(-2, -1);
        try (Solver solver = create(Qp.of(p, q).withRows(rows(v(1, 1)), v(-INF), v(1)), Method.AUTO)) {
            solver.update(q, null, null, null, null);
            q[0] = 99;
            Solution first = solver.solve();
            first.x()[0] = 99;
            solver.update(Change.none().withU(v(0)));
            assertSolved(solver.solve(), v(0.25, -0.25), v(1.5));
            assertSolved(first, v(0.75, 0.25), v(0.5));
            assertArrayEquals(rows(v(2, 0), v(0, 2)), p);
        }
    }

    @Test
    void refusesUseAfterClose() {
        Solver solver = create(B, Method.AUTO);
        Solution solution = solver.solve();
        solver.close();
        assertThrows(IllegalStateException.class, solver::solve);
        assertThrows(IllegalStateException.class, () -> solver.update(Change.none()));
        solver.close();
        assertSolved(solution, v(1, 0), v(1));
    }

    @Test
    void servesEightThreads() throws Exception {
        try (ExecutorService threads = Executors.newFixedThreadPool(8);
                Solver shared = create(B, Method.ADMM)) {
            List<Callable<Solution>> jobs = new ArrayList<>();
            for (int k = 0; k < 8; k++) {
                Qp own = B.with(Change.none().withU(v(k / 4.0)));
                jobs.add(() -> {
                    assertSolved(shared.solve(), v(1, 0), v(1));
                    return solve(own, Method.ADMM);
                });
            }
            List<Future<Solution>> results = threads.invokeAll(jobs);
            for (int k = 0; k < 8; k++) {
                assertSolved(results.get(k).get(), v(0.5 + k / 8.0, -0.5 + k / 8.0), v(1.5 - k / 8.0));
            }
        }
    }

    @Test
    void aPinnedChoiceRepeatsBitForBit() {
        Qp qp = RandomProblems.of(5, 37, 19, true);
        try (Solver tuned = create(qp, Method.ADMM)) {
            tuned.prepare();
            try (Solver pinned = Solver.create(qp, settings(Method.ADMM).withExecution(tuned.execution()))) {
                pinned.prepare();
                assertEquals(tuned.execution(), pinned.execution());
                assertIdentical(tuned.solve(), pinned.solve());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-60})
    void singlePrecisionMeetsTheSameRuleEvenOutOfAFloatsRange(double scale) {
        Qp unit = RandomProblems.of(6, 37, 53, true);
        DMatrixRMaj p = unit.p().toEjml();
        CommonOps_DDRM.scale(scale, p);
        Qp qp = unit.with(Change.none()
                .withP(p)
                .withQ(Arrays.stream(unit.q()).map(q -> scale * q).toArray()));
        Settings single = settings(Method.ADMM)
                .withExecution(Execution.parse("constraint-space,single,64,12"))
                .withTolerance(1e-10)
                .withPolishing(Polishing.NEVER);
        assertEquals(Status.SOLVED, solve(qp, single).status());
    }

    @ParameterizedTest
    @EnumSource(Mode.class)
    void everyModeAgreesWithTheCpusInteriorPoint(Mode mode) {
        Qp qp = RandomProblems.of(5, 37, 53, mode == Mode.TWO_KERNELS);
        Solution expected = solve(qp, Settings.defaults().withDevice("cpu").withMethod(Method.IPM));
        Solution solution = solve(qp, settings(Method.ADMM).withMode(mode).withPolishing(Polishing.NEVER));
        assertEquals(Status.SOLVED, solution.status());
        assertArrayEquals(expected.x(), solution.x(), 1e-5);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void reachesTightTolerancesAndStopsAtLimits(Method method) {
        Qp qp = RandomProblems.of(5, 37, 53, false);
        assertEquals(
                Status.SOLVED, solve(qp, settings(method).withTolerance(1e-12)).status());
        Solution counted = solve(qp, settings(method).withIterationLimit(3));
        assertEquals(Status.ITERATION_LIMIT, counted.status());
        assertEquals(3, counted.iterations());
        assertTrue(Double.isFinite(
                counted.summary().primalResidual() + counted.summary().dualResidual()));
        assertEquals(
                Status.TIME_LIMIT,
                solve(qp, settings(method).withTimeLimit(Duration.ZERO)).status());
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void solvesSoftRowsAsSlackVariablesWould(Method method) {
        Qp hard = RandomProblems.of(5, 37, 53, false);
        double[] linear = IntStream.range(0, 53)
                .mapToDouble(i -> v(0, 0.02, 0.02, 1e3, INF)[i % 5])
                .toArray();
        double[] quadratic = IntStream.range(0, 53)
                .mapToDouble(i -> v(0.1, 0, 0.1, 1, 0)[i % 5])
                .toArray();
        Qp soft = hard.withSoftRows(linear, quadratic);
        Solution expected = solve(
                RandomProblems.withSlacks(soft),
                Settings.defaults().withDevice("cpu").withTolerance(1e-9));
        try (Solver solver = create(soft, method)) {
            Solution solution = solver.solve();
            assertEquals(Status.SOLVED, solution.status());
            assertArrayEquals(Arrays.copyOf(expected.x(), 37), solution.x(), 1e-4);
            assertEquals(expected.objective(), solution.objective(), 1e-5);
        }
        Qp contradictory =
                B.withRows(rows(v(1, 1), v(1, 1)), v(-INF, 3), v(1, INF)).withSoftRows(v(INF, 1), v(0, 2));
        try (Solver solver = create(contradictory, method)) {
            assertSolved(solver.solve(), v(1, 0), v(6, -5));
        }
        assertRefused("soft row 0", () -> B.withSoftRows(v(-1), v(0)));
    }

    @Test
    void polishesToRoundOff() {
        Qp qp = RandomProblems.of(5, 37, 53, false);
        Settings loose = settings(Method.ADMM).withTolerance(1e-4);
        assertTrue(Audit.falsehood(qp, solve(qp, loose.withPolishing(Polishing.NEVER)), 1e-11)
                .isPresent());
        assertEquals(Optional.empty(), Audit.falsehood(qp, solve(qp, loose), 1e-11));
    }

    @Test
    void shiftsTheWarmStartInTheCallersUnits() {
        int n = 37;
        double[][] p = new double[n][n];
        IntStream.range(0, n).forEach(j -> p[j][j] = 1);
        double[] wave = IntStream.range(0, n + 1)
                .mapToDouble(j -> 3 * Math.sin(Math.min(j, n - 1)))
                .toArray();
        Qp qp = Qp.of(p, Arrays.copyOf(wave, n))
                .withRows(p, filled(n, -1), filled(n, INF))
                .withBounds(filled(n, -INF), filled(n, 1));
        try (Solver solver = Solver.create(qp, settings(Method.ADMM).withIterationLimit(1))) {
            Solution exact = solve(qp, Method.AUTO);
            solver.warmStart(exact.x(), exact.y(), exact.z());
            solver.update(Arrays.copyOfRange(wave, 1, n + 1), null, null, null, null);
            solver.shiftVariables(0, 1, n);
            solver.shiftRows(0, 1, n);
            assertEquals(Status.SOLVED, solver.solve().status());
            assertThrows(IllegalArgumentException.class, () -> solver.shiftRows(1, 1, n));
        }
    }

    @Test
    void handsOverWhenAdmmWillNotArriveAndResumesFromThere() {
        Qp narrow = Qp.of(IDENTITY, v(0, 0)).withRows(rows(v(1, -1), v(1, -1.001)), v(1, -INF), v(INF, 0));
        try (Solver solver = create(narrow, Method.AUTO)) {
            Solution first = solver.solve();
            assertEquals(Method.IPM, first.summary().method());
            assertArrayEquals(v(1001, 1000), first.x(), 1e-2);
            Solution second = solver.solve();
            assertEquals(Status.SOLVED, second.status());
            assertEquals(Method.ADMM, second.summary().method());
        }
    }

    private Settings settings(Method method) {
        return Settings.defaults().withDevice(device().id()).withMethod(method);
    }

    private Solver create(Qp qp, Method method) {
        return Solver.create(qp, settings(method));
    }

    private Solution solve(Qp qp, Method method) {
        return solve(qp, settings(method));
    }

    /** Solves once, and has the claim audited. */
    private static Solution solve(Qp qp, Settings settings) {
        try (Solver solver = Solver.create(qp, settings)) {
            assertEquals(settings.device(), solver.device().id());
            Solution solution = solver.solve();
            assertEquals(Optional.empty(), Audit.falsehood(qp, solution, settings.tolerance()));
            return solution;
        }
    }

    private static void assertSolved(Solution solution, double[] x, double[] y) {
        assertEquals(Status.SOLVED, solution.status());
        assertClose(x, solution.x());
        assertClose(y, solution.y());
    }

    private static void assertCertified(Status status, double[] certificate, Solution solution) {
        assertEquals(status, solution.status());
        assertClose(certificate, solution.certificate().orElseThrow());
    }

    private static void assertClose(double[] expected, double[] actual) {
        assertEquals(expected.length, actual.length);
        for (int i = 0; i < expected.length; i++) {
            assertEquals(expected[i], actual[i], 1e-5 * (expected[i] == 0 ? 1 : Math.abs(expected[i])));
        }
    }

    private static void assertIdentical(Solution expected, Solution actual) {
        assertArrayEquals(expected.x(), actual.x());
        assertEquals(expected.summary(), actual.summary());
    }

    private static void assertRefused(String cause, Runnable action) {
        String message =
                assertThrows(InvalidProblemException.class, action::run).getMessage();
        assertTrue(message.contains(cause), message);
    }

    private static double[] v(double... entries) {
        return entries;
    }

    private static double[][] rows(double[]... rows) {
        return rows;
    }
}
