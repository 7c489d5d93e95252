package dev.squall.solver;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.squall.RandomProblems;
import dev.squall.qp.Change;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Polishing;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DerivativeTest {
    private static final double INF = Double.POSITIVE_INFINITY;
    private static final Settings ROUGH =
            Settings.defaults().withDevice("cpu").withTolerance(1e-4).withPolishing(Polishing.NEVER);
    private static final double[][] IDENTITY = {{1, 0}, {0, 1}};

    @ParameterizedTest
    @CsvSource({"8, 0, false, AUTO", "8, 0, true, ADMM", "9, 14, false, IPM", "12, 9, true, ADMM", "30, 40, true, IPM"})
    void matchesCentralDifferencesEvenFromARoughSolution(int n, int m, boolean bounded, Method method) {
        for (int seed = 0; seed < 4; seed++) {
            assertMatches(RandomProblems.of(seed, n, m, bounded), method);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.05, 0", "0, 2", "0.3, 0.5"})
    void takesSoftRows(double linear, double quadratic) {
        for (int seed = 0; seed < 4; seed++) {
            assertMatches(
                    RandomProblems.of(seed, 9, 14, true).withSoftRows(filled(14, linear), filled(14, quadratic)),
                    Method.AUTO);
        }
    }

    @Test
    void takesACostThatOnlyTheActiveRowsMakeDefinite() {
        assertMatches(RandomProblems.of(3, 6, 5, true).with(Change.none().withP(new double[6][6])), Method.IPM);
    }

    @ParameterizedTest
    @CsvSource({"1e-6", "1e6"})
    void doesNotDependOnTheCostsUnits(double unit) {
        Qp qp = RandomProblems.of(2, 9, 14, true);
        DMatrixRMaj p = qp.p().toEjml();
        Arrays.setAll(p.data, at -> unit * p.data[at]);
        Qp scaled = qp.with(Change.none()
                .withP(p)
                .withQ(Arrays.stream(qp.q()).map(q -> unit * q).toArray()));
        Gradient gradient = derivative(scaled, Method.AUTO).gradient(filled(9, 1));
        assertEquals(Set.of(), gradient.degeneracies());
        assertArrayEquals(derivative(qp, Method.AUTO).gradient(filled(9, 1)).a().data, gradient.a().data, 1e-9);
    }

    @ParameterizedTest
    @CsvSource({"ADMM", "IPM"})
    void flagsEachKindOfDegeneratePoint(Method method) {
        Qp free = Qp.of(IDENTITY, new double[] {-1, -1});
        Qp touching = free.withBounds(filled(2, -INF), new double[] {1, 0.5});
        assertEquals(Set.of(Degeneracy.KINK), derivative(touching, method).degeneracies());
        Qp yielding = free.withRows(new double[][] {{1, 0}}, new double[] {-INF}, new double[] {0.5})
                .withSoftRows(new double[] {0.5}, new double[1]);
        assertEquals(Set.of(Degeneracy.KINK), derivative(yielding, method).degeneracies());
        Qp twice = free.withRows(new double[][] {{1, 1}, {2, 2}}, new double[] {1, 2}, new double[] {1, 2});
        Gradient shared = derivative(twice, method).gradient(new double[] {1, 0});
        assertEquals(Set.of(Degeneracy.DEPENDENT_ROWS), shared.degeneracies());
        assertArrayEquals(new double[] {-0.5, 0.5}, shared.q(), 1e-9);
        Qp flat = Qp.of(new double[][] {{1, 0}, {0, 0}}, new double[] {-1, 0});
        assertEquals(Set.of(Degeneracy.FLAT), derivative(flat, method).degeneracies());
        Qp near = free.withBounds(filled(2, -INF), new double[] {1 + 1e-6, 1 - 1e-6});
        assertArrayEquals(
                new double[] {0, 1},
                derivative(near, method).gradient(filled(2, 1)).ub(),
                1e-9);
    }

    @Test
    void refusesWhatIsNoSolution() {
        Qp infeasible = Qp.of(IDENTITY, new double[2])
                .withRows(new double[][] {{1, 1}}, new double[] {3}, new double[] {4})
                .withBounds(new double[2], filled(2, 1));
        assertThrows(InvalidProblemException.class, () -> derivative(infeasible, Method.AUTO));
        Derivative derivative = derivative(Qp.of(IDENTITY, new double[2]), Method.AUTO);
        assertThrows(InvalidProblemException.class, () -> derivative.gradient(new double[3]));
        assertThrows(InvalidProblemException.class, () -> derivative.gradient(filled(2, Double.NaN)));
    }

    private static void assertMatches(Qp qp, Method method) {
        double[] loss = new Random(7).doubles(qp.variables(), -1, 1).toArray();
        Gradient gradient = derivative(qp, method).gradient(loss);
        assertEquals(Set.of(), gradient.degeneracies());
        Differences.assertMatch(qp, loss, gradient);
    }

    private static Derivative derivative(Qp qp, Method method) {
        try (Solver solver = Solver.create(qp, ROUGH.withMethod(method))) {
            return Derivative.at(qp, solver.solve());
        }
    }
}
