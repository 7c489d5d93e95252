package dev.squall.solver;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.RandomProblems;
import dev.squall.engine.Device;
import dev.squall.qp.Change;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;

/** What a batch promises on every engine. Each test keeps to one shape, since a device compiles kernels for each. */
public abstract class BatchContract {
    private static final double INF = Double.POSITIVE_INFINITY;
    private static final double TOLERANCE = 1e-7;

    protected abstract Device device();

    @Test
    void sharedMembersMatchSingleSolvesWhateverTheirNeighbours() {
        Qp template = RandomProblems.of(1, 37, 45, false).withConstant(3);
        List<Qp> members = varied(template, 41);
        try (BatchSolver batch = BatchSolver.sharing(template, members.size(), settings())) {
            setVectors(batch, members);
            assertEquals(members.size(), batch.solve());
            assertMatchesSingleSolves(batch, members, true);
            assertGradientsMatch(batch, members);
            List<Solution> before = solutions(batch);

            // Rows 2 and 6 are two-sided; far apart, they and the other 43 cannot all be met.
            List<Qp> mixed = new ArrayList<>(members);
            mixed.set(3, withRow(withRow(members.get(3), 2, 1e7, 1e7 + 1), 6, -1e3, 1 - 1e3));
            setVectors(batch, mixed);
            double[] q = flat(mixed, Qp::q);
            double[] l = flat(mixed, Qp::l);
            q[7 * 37 + 4] = Double.NaN;
            l[9 * 45 + 2] = 1e9;
            l[11 * 45 + 1] = Double.NaN;
            batch.setQ(q);
            batch.setRowBounds(l, flat(mixed, Qp::u));
            batch.reset();
            batch.solve();
            assertEquals(single(mixed.get(3)).status(), batch.status(3));
            assertEquals(Optional.empty(), Audit.falsehood(mixed.get(3), batch.solution(3), TOLERANCE));
            assertRefused(batch, 7, "q[4] is NaN");
            assertRefused(batch, 9, "l[2] = 1.0E9 exceeds");
            assertRefused(batch, 11, "l[1] is NaN");
            for (int k = 0; k < members.size(); k++) {
                if (!List.of(3, 7, 9, 11).contains(k)) {
                    assertArrayEquals(before.get(k).x(), batch.solution(k).x());
                    assertEquals(before.get(k).iterations(), batch.iterations(k));
                }
            }

            setVectors(batch, members);
            assertEquals(members.size(), batch.solve());
            assertEquals(0, batch.iterations(0), "a member that is solved already starts warm");
            assertArrayEquals(before.get(7).x(), batch.solution(7).x(), "one that failed starts cold");
            batch.reset(0);
            batch.solve();
            assertEquals(before.get(0).iterations(), batch.iterations(0));
            assertEquals(0, batch.iterations(1));
        }
    }

    @Test
    void aBatchWithBoundsAndSoftRowsRunsInPieces() {
        double[] linear = filled(9, INF);
        double[] quadratic = new double[9];
        Arrays.fill(linear, 0, 3, 0.05);
        linear[4] = 0;
        quadratic[2] = 1;
        quadratic[4] = 0.5;
        Qp template = RandomProblems.of(2, 11, 9, true).withSoftRows(linear, quadratic);
        List<Qp> members = varied(template, 19);
        try (BatchSolver batch = new BatchSolver(new BatchData(template, members.size(), false), settings(), 7)) {
            setVectors(batch, members);
            batch.prepare();
            assertEquals(members.size(), batch.solve());
            for (int k = 0; k < members.size(); k++) {
                Solution expected = single(members.get(k));
                assertEquals(Method.ADMM, batch.solution(k).summary().method());
                assertArrayEquals(expected.x(), batch.solution(k).x(), 1e-5);
                assertArrayEquals(expected.z(), batch.solution(k).z(), 1e-4);
                assertEquals(expected.objective(), batch.solution(k).objective(), 1e-5);
            }
            double[] z = new double[11 * members.size()];
            batch.readZ(z);
            assertArrayEquals(batch.solution(8).z(), Arrays.copyOfRange(z, 8 * 11, 9 * 11));
            batch.solve();
            assertTrue(IntStream.range(0, members.size()).allMatch(k -> batch.iterations(k) == 0));
        }
    }

    @Test
    void membersMayHaveBoundsAlone() {
        List<Qp> members = varied(RandomProblems.of(3, 32, 0, true), 5);
        try (BatchSolver batch = BatchSolver.sharing(members.getFirst(), members.size(), settings())) {
            setVectors(batch, members);
            assertEquals(members.size(), batch.solve());
            assertMatchesSingleSolves(batch, members, true);
        }
    }

    @Test
    void membersWithTheirOwnMatricesHaveTheirOwnFates() {
        int n = 13;
        List<Qp> members = new ArrayList<>(IntStream.range(0, 23)
                .mapToObj(seed -> scaled(RandomProblems.of(seed, n, 70, true), Math.pow(10, seed % 9 - 5)))
                .toList());
        try (BatchSolver batch = new BatchSolver(new BatchData(members.getFirst(), 23, true), settings(), 12)) {
            setAll(batch, members);
            assertEquals(members.size(), batch.solve());
            assertMatchesSingleSolves(batch, members, false);
            assertGradientsMatch(batch, members);

            DMatrixRMaj saddle = members.get(1).p().toEjml();
            saddle.set(2, 2, -1e-3 * members.get(1).p().largest());
            members.set(1, members.get(1).with(Change.none().withP(saddle)));
            members.set(2, withRow(members.get(2), 2, 1e3, INF));
            members.set(14, members.get(14).with(Change.none().withP(new double[n][n])));
            Change downhill =
                    Change.none().withA(new double[70][n]).withL(filled(70, -1)).withU(filled(70, 1));
            members.set(15, members.get(14).with(downhill).withBounds(filled(n, -INF), filled(n, 1e30)));
            setAll(batch, members);
            double[] p = flat(members, qp -> qp.p().toEjml().data);
            double[] a = flat(members, qp -> qp.a().toEjml().data);
            p[4 * n * n + 1] += 0.1;
            p[5 * n * n + n] = Double.NaN;
            a[6 * 70 * n + 3 * n] = INF;
            batch.setP(p);
            batch.setA(a);
            assertEquals(members.size() - 6, batch.solve());
            assertEquals(Status.NONCONVEX, batch.status(1));
            assertEquals(Optional.empty(), batch.gradients(new double[23 * n]).get(1));
            assertEquals(Status.INFEASIBLE, batch.status(2));
            assertEquals(Status.UNBOUNDED, batch.status(15));
            assertRefused(batch, 4, "P is not symmetric");
            assertRefused(batch, 5, "P[1][0] is NaN");
            assertRefused(batch, 6, "A[3][0] is Infinity");
            for (int k : List.of(0, 2, 3, 14, 15, 22)) {
                assertEquals(Optional.empty(), Audit.falsehood(members.get(k), batch.solution(k), TOLERANCE));
            }
            assertThrows(IndexOutOfBoundsException.class, () -> batch.status(23));
        }
    }

    Settings settings() {
        return Settings.defaults().withDevice(device().id()).withTolerance(TOLERANCE);
    }

    /** Returns problems with the template's matrices, other costs, and rows moved by a step that keeps them feasible. */
    static List<Qp> varied(Qp template, int count) {
        Random random = new Random(count);
        List<Qp> members = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            double[] step = random.doubles(template.variables(), -0.1, 0.1).toArray();
            double[] moved = new double[template.rows()];
            Arrays.setAll(
                    moved,
                    i -> IntStream.range(0, step.length)
                            .mapToDouble(j -> template.a().get(i, j) * step[j])
                            .sum());
            double[] l = template.l();
            double[] u = template.u();
            Arrays.setAll(l, i -> l[i] + moved[i]);
            Arrays.setAll(u, i -> u[i] + moved[i]);
            double size = 1 + k % 5 * k % 7;
            double[] q = random.doubles(template.variables(), -size, size).toArray();
            members.add(template.with(Change.none().withQ(q).withL(l).withU(u)));
        }
        return members;
    }

    static void setVectors(BatchSolver batch, List<Qp> members) {
        batch.setQ(flat(members, Qp::q));
        batch.setRowBounds(flat(members, Qp::l), flat(members, Qp::u));
        batch.setBounds(flat(members, Qp::lb), flat(members, Qp::ub));
    }

    static void setAll(BatchSolver batch, List<Qp> members) {
        batch.setP(flat(members, qp -> qp.p().toEjml().data));
        batch.setA(flat(members, qp -> qp.a().toEjml().data));
        setVectors(batch, members);
    }

    static double[] flat(List<Qp> members, Function<Qp, double[]> part) {
        return members.stream().map(part).flatMapToDouble(Arrays::stream).toArray();
    }

    static Solution single(Qp qp) {
        try (Solver solver =
                Solver.create(qp, Settings.defaults().withDevice("cpu").withTolerance(1e-9))) {
            return solver.solve();
        }
    }

    /** Checks every answer. On a GPU most must be the batch's own, since the CPU would cover up for a broken kernel. */
    void assertMatchesSingleSolves(BatchSolver batch, List<Qp> members, boolean together) {
        double[] x = new double[members.size() * members.getFirst().variables()];
        batch.readX(x);
        assertArrayEquals(flat(members, qp -> single(qp).x()), x, 1e-4);
        int byAdmm = 0;
        for (int k = 0; k < members.size(); k++) {
            Solution solution = batch.solution(k);
            assertEquals(Optional.empty(), Audit.falsehood(members.get(k), solution, TOLERANCE));
            assertEquals(
                    single(members.get(k)).objective(),
                    solution.objective(),
                    1e-5 * (1 + Math.abs(solution.objective())));
            assertTrue(solution.summary().primalResidual() < 1e-5);
            byAdmm += solution.summary().method() == Method.ADMM ? 1 : 0;
        }
        if (together || device().backend() != Device.Backend.JAVA) {
            assertTrue(byAdmm >= 0.8 * members.size(), byAdmm + " members were solved by ADMM");
        }
    }

    private static void assertGradientsMatch(BatchSolver batch, List<Qp> members) {
        int n = members.getFirst().variables();
        double[] losses =
                new Random(0).doubles((long) members.size() * n, -1, 1).toArray();
        List<Optional<Gradient>> gradients = batch.gradients(losses);
        for (int k = 5; k < members.size(); k += 9) {
            Gradient gradient = gradients.get(k).orElseThrow();
            assertEquals(Set.of(), gradient.degeneracies());
            Differences.assertMatch(members.get(k), Arrays.copyOfRange(losses, k * n, (k + 1) * n), gradient);
        }
    }

    private static List<Solution> solutions(BatchSolver batch) {
        return IntStream.range(0, batch.size()).mapToObj(batch::solution).toList();
    }

    private static void assertRefused(BatchSolver batch, int member, String reason) {
        assertEquals(Status.NUMERICAL_FAILURE, batch.status(member));
        String refusal = batch.refusal(member).orElseThrow();
        assertTrue(refusal.contains(reason), refusal);
    }

    private static Qp withRow(Qp qp, int row, double lower, double upper) {
        double[] l = qp.l();
        double[] u = qp.u();
        l[row] = lower;
        u[row] = upper;
        return qp.with(Change.none().withL(l).withU(u));
    }

    private static Qp scaled(Qp qp, double factor) {
        DMatrixRMaj p = qp.p().toEjml();
        Arrays.setAll(p.data, at -> factor * p.data[at]);
        return qp.with(Change.none()
                .withP(p)
                .withQ(Arrays.stream(qp.q()).map(value -> factor * value).toArray()));
    }
}
