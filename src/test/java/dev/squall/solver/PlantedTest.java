package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.Optional;
import java.util.function.BiFunction;
import net.jqwik.api.Assume;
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
