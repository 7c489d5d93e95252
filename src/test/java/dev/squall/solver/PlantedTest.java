package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** For a longer run: {@code mvn test -Dtest=PlantedTest -Djqwik.tries.default=10000}. */
class PlantedTest {
    private static final int MOST_VARIABLES = 30;

    @Property(seed = "2027")
    void defaultsFindWhatWasPlanted(@ForAll long seed) {
        Planted planted = Planted.of(seed, MOST_VARIABLES);
        Solution solution = audited(planted, Method.AUTO);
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

    @Property(seed = "2028")
    void neitherMethodClaimsAnythingFalse(@ForAll long seed, @ForAll boolean interior) {
        audited(Planted.of(seed, MOST_VARIABLES), interior ? Method.IPM : Method.ADMM);
    }

    private static Solution audited(Planted planted, Method method) {
        Settings settings = Settings.defaults().withDevice("cpu").withMethod(method);
        try (Solver solver = Solver.create(planted.qp(), settings)) {
            Solution solution = solver.solve();
            assertEquals(Optional.empty(), Audit.falsehood(planted.qp(), solution, settings.tolerance()));
            return solution;
        }
    }
}
