package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.RandomProblems;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** For a longer run: {@code mvn test -Dtest=PlantedTest -Djqwik.tries.default=10000}. */
class PlantedTest {
    private static final int MOST_VARIABLES = 30;

    @Property(seed = "2027")
    void defaultsFindWhatWasPlanted(@ForAll long seed) {
        Planted planted = Planted.of(seed, MOST_VARIABLES);
        assertFound(planted, audited(planted, Method.AUTO, Solver::create));
    }

    @Property(seed = "2028")
    void neitherMethodClaimsAnythingFalse(@ForAll long seed, @ForAll boolean interior) {
        audited(Planted.of(seed, MOST_VARIABLES), interior ? Method.IPM : Method.ADMM, Solver::create);
    }

    /** A tree starts by pivoting. Any problem is one, with its last variable as the only stage. */
    @Property(seed = "2029")
    void pivotingFindsItOrHandsOver(@ForAll long seed) {
        Planted planted = Planted.of(seed, MOST_VARIABLES);
        Assume.that(planted.qp().variables() > 1);
        ArrowShape shape = ArrowShape.of(1, 1, 1).withRootSize(planted.qp().variables() - 1);
        assertFound(planted, audited(planted, Method.AUTO, (qp, settings) -> Solver.createOnTree(qp, shape, settings)));
    }

    /** The solver is prepared on the same matrices with no cost and roomy bounds, so it searches wherever P is definite. */
    @Property(seed = "2031")
    void aPreparedSolverFindsItOrHandsOver(@ForAll long seed) {
        Planted planted = Planted.of(seed, MOST_VARIABLES);
        assertFound(planted, audited(planted, Method.AUTO, PlantedTest::preparedAtRest));
    }

    /** Unequal primal and dual steps cycle on this problem. */
    @Example
    void theInteriorPointMethodLeavesACycle() {
        Planted planted = Planted.of(1377, MOST_VARIABLES);
        assertFound(planted, audited(planted, Method.IPM, Solver::create));
    }

    /** Every softened row has a quadratic weight, so the problem stays bounded. */
    @Property(seed = "2030")
    void softRowsCostWhatSlackVariablesWould(@ForAll long seed) {
        Qp soft = softened(Planted.of(3 * (seed / 3), MOST_VARIABLES).qp(), new Random(seed));
        Settings settings = Settings.defaults().withDevice("cpu");
        try (Solver direct = Solver.create(soft, settings.withMethod(Method.IPM));
                Solver prepared = preparedAtRest(soft, settings);
                Solver slack = Solver.create(RandomProblems.withSlacks(soft), settings)) {
            Solution expected = slack.solve();
            double allowed = 1e-4 * Math.max(1, Math.abs(expected.objective()));
            for (Solution actual : List.of(direct.solve(), prepared.solve())) {
                assertEquals(Status.SOLVED, actual.status());
                assertEquals(expected.objective(), actual.objective(), allowed);
            }
        }
    }

    private static Solver preparedAtRest(Qp qp, Settings settings) {
        Solver solver = Solver.create(qp, settings);
        solver.update(
                new double[qp.variables()],
                around(qp.l(), -1),
                around(qp.u(), 1),
                around(qp.lb(), -1),
                around(qp.ub(), 1));
        solver.prepare();
        solver.update(qp.q(), qp.l(), qp.u(), qp.lb(), qp.ub());
        return solver;
    }

    private static double[] around(double[] bounds, double finite) {
        return Arrays.stream(bounds)
                .map(bound -> Double.isFinite(bound) ? finite : bound)
                .toArray();
    }

    /** Gives two rows in three weights over four decades, on the row's own scale. */
    private static Qp softened(Qp qp, Random random) {
        double[] linear = RandomProblems.filled(qp.rows(), Double.POSITIVE_INFINITY);
        double[] quadratic = new double[qp.rows()];
        for (int i = 0; i < qp.rows(); i++) {
            double size = qp.a().largestIn(i);
            int kind = random.nextInt(3);
            if (size > 0 && kind > 0) {
                linear[i] = (kind - 1) * Math.pow(10, random.nextDouble(-1, 3)) / size;
                quadratic[i] = Math.pow(10, random.nextDouble(-1, 3)) / (size * size);
            }
        }
        return qp.withSoftRows(linear, quadratic);
    }

    private static void assertFound(Planted planted, Solution solution) {
        if (planted.status() == Status.INFEASIBLE) {
            // The contradicting row may also have opened a ray, and then either certificate is true.
            assertTrue(solution.certificate().isPresent(), solution::toString);
        } else {
            assertEquals(planted.status(), solution.status());
        }
        if (planted.status() == Status.SOLVED) {
            assertEquals(planted.objective(), solution.objective(), 1e-5 * Math.max(1, Math.abs(planted.objective())));
        }
    }

    private static Solution audited(Planted planted, Method method, BiFunction<Qp, Settings, Solver> factory) {
        Settings settings = Settings.defaults().withDevice("cpu").withMethod(method);
        try (Solver solver = factory.apply(planted.qp(), settings)) {
            Solution solution = solver.solve();
            assertEquals(Optional.empty(), Audit.falsehood(planted.qp(), solution, settings.tolerance()));
            return solution;
        }
    }
}
