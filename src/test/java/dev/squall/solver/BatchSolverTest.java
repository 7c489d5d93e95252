package dev.squall.solver;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.RandomProblems;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The contract on the CPU, and what the host decides alike for every engine. */
class BatchSolverTest extends BatchContract {
    private static final Qp TEMPLATE = RandomProblems.of(5, 9, 6, false);

    @Override
    protected Device device() {
        return Devices.CPU;
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, false",
        "1, 1, true",
        "16, 0, true",
        "16, 16, false",
        "17, 3, false",
        "5, 40, true",
        "33, 31, true",
        "101, 0, true",
        "130, 107, false",
        "45, 62, true"
    })
    void takesEveryShape(int n, int m, boolean bounded) {
        Qp template = RandomProblems.of(n, n, m, bounded);
        List<Qp> members = varied(template, 18);
        try (BatchSolver batch = BatchSolver.sharing(template, members.size(), settings())) {
            setVectors(batch, members);
            assertEquals(members.size(), batch.solve());
            assertMatchesSingleSolves(batch, members, true);
        }
    }

    @Test
    void takesBoundsAndEqualitiesThatTheTemplateLacks() {
        Qp free = TEMPLATE.withRows(TEMPLATE.a(), filled(6, -1e20), filled(6, 1e20));
        List<Qp> members = varied(TEMPLATE.withBounds(filled(9, -0.5), filled(9, 0.5)), 5);
        try (BatchSolver batch = BatchSolver.sharing(free, 5, settings())) {
            assertEquals(5, batch.solve());
            setVectors(batch, members);
            assertEquals(5, batch.solve());
            assertMatchesSingleSolves(batch, members, true);
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void provesAMemberInfeasibleByEveryMethod(Method method) {
        Qp qp = Qp.of(new double[][] {{1, 0}, {0, 1}}, new double[] {-2, -1})
                .withRows(new double[][] {{1, 1}, {1, 1}}, new double[] {-9, 0}, new double[] {1, 9});
        try (BatchSolver batch = BatchSolver.sharing(qp, 2, settings().withMethod(method))) {
            batch.setRowBounds(new double[] {-9, 3, -9, 0}, new double[] {1, 9, 1, 9});
            assertEquals(1, batch.solve());
            assertEquals(Status.INFEASIBLE, batch.status(0));
            assertArrayEquals(
                    new double[] {1, -1}, batch.solution(0).certificate().orElseThrow(), 1e-9);
            assertArrayEquals(new double[] {1, 0}, batch.solution(1).x(), 1e-6);
        }
    }

    @Test
    void findsASharedCostNonconvex() {
        Qp saddle = Qp.of(new double[][] {{1, 0}, {0, -0.05}}, new double[2]).withBounds(filled(2, -1), filled(2, 1));
        try (BatchSolver batch = BatchSolver.sharing(saddle, 3, settings())) {
            assertEquals(0, batch.solve());
            assertEquals(Status.NONCONVEX, batch.status(2));
        }
    }

    @Test
    void keepsToItsLimits() {
        Settings strict = settings().withTolerance(1e-13);
        try (BatchSolver few = BatchSolver.sharing(TEMPLATE, 3, strict.withIterationLimit(30));
                BatchSolver late = BatchSolver.sharing(TEMPLATE, 3, strict.withTimeLimit(Duration.ZERO))) {
            assertEquals(0, few.solve());
            assertEquals(Status.ITERATION_LIMIT, few.status(1));
            assertEquals(24, few.iterations(1));
            assertArrayEquals(single(TEMPLATE).x(), few.solution(1).x(), 0.1);
            assertEquals(0, late.solve());
            assertEquals(Status.TIME_LIMIT, late.status(1));
        }
    }

    @Test
    void startsFromTheCallersPoints() {
        List<Qp> members = varied(TEMPLATE, 4);
        try (BatchSolver batch = BatchSolver.sharing(TEMPLATE, 4, settings())) {
            setVectors(batch, members);
            batch.warmStart(
                    flat(members, qp -> single(qp).x()),
                    flat(members, qp -> single(qp).y()),
                    filled(36, 7));
            assertEquals(4, batch.solve());
            assertEquals(0, batch.iterations(3));
            assertEquals(Optional.empty(), Audit.falsehood(members.get(3), batch.solution(3), 1e-7));
        }
    }

    @Test
    void givesTheSameBitsOnAnyNumberOfThreads() {
        List<Qp> members = varied(TEMPLATE, 70);
        double[][] x = new double[2][70 * 9];
        for (int threads = 1; threads <= 2; threads++) {
            try (BatchSolver batch =
                    BatchSolver.sharing(TEMPLATE, 70, settings().withThreads(threads))) {
                setVectors(batch, members);
                batch.solve();
                batch.readX(x[threads - 1]);
            }
        }
        assertArrayEquals(x[0], x[1]);
    }

    @Test
    void namesMisuse() {
        BatchSolver batch = BatchSolver.sharing(TEMPLATE, 2, settings());
        assertThrows(IllegalStateException.class, () -> batch.status(0));
        assertThrows(IllegalStateException.class, () -> batch.setP(new double[162]));
        assertEquals(
                "q has 9 entries, but needs 18: 9 for each of 2 members",
                assertThrows(InvalidProblemException.class, () -> batch.setQ(new double[9]))
                        .getMessage());
        batch.solve();
        assertThrows(InvalidProblemException.class, () -> batch.setRowBounds(filled(12, 5), new double[1]));
        assertEquals(Status.SOLVED, batch.status(1), "a refused call changes nothing");
        batch.close();
        batch.close();
        assertThrows(IllegalStateException.class, batch::solve);
        assertThrows(InvalidProblemException.class, () -> BatchSolver.sharing(TEMPLATE, 0, settings()));
        String tooMany = assertThrows(
                        InvalidProblemException.class,
                        () -> BatchSolver.withOwnMatrices(TEMPLATE, Integer.MAX_VALUE, settings()))
                .getMessage();
        assertTrue(tooMany.contains("of memory"), tooMany);
    }
}
