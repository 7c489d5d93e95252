package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.Audit;
import dev.squall.SharedData;
import dev.squall.SharedData.Problem;
import dev.squall.qp.Method;
import dev.squall.qp.Polishing;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PublicProblemsTest {
    private static final Settings DEFAULTS = Settings.defaults().withDevice("cpu");
    private static final Settings ADMM_ALONE = DEFAULTS.withMethod(Method.ADMM).withPolishing(Polishing.NEVER);

    @TestFactory
    Stream<DynamicTest> defaultsSolveMarosMeszaros() {
        return SharedData.each(SharedData.marosMeszaros(), problem -> assertSolved(problem, DEFAULTS));
    }

    @TestFactory
    Stream<DynamicTest> defaultsSolveMpc() {
        return SharedData.each(SharedData.mpcBenchmark(), problem -> assertSolved(problem, DEFAULTS));
    }

    @TestFactory
    Stream<DynamicTest> admmAloneSolvesMpc() {
        return SharedData.each(SharedData.mpcBenchmark(), problem -> assertSolved(problem, ADMM_ALONE));
    }

    @TestFactory
    Stream<DynamicTest> admmAloneClaimsNothingFalseOnMarosMeszaros() {
        return SharedData.each(SharedData.marosMeszaros(), problem -> {
            Solution solution = audited(problem.qp(), ADMM_ALONE.withIterationLimit(1000));
            assertEquals(Optional.empty(), solution.certificate());
        });
    }

    private static void assertSolved(Problem problem, Settings settings) {
        Solution solution = audited(problem.qp(), settings);
        assertEquals(Status.SOLVED, solution.status());
        assertEquals(0, problem.error(solution.objective()), 1e-5);
    }

    private static Solution audited(Qp qp, Settings settings) {
        try (Solver solver = Solver.create(qp, settings)) {
            Solution solution = solver.solve();
            assertEquals(Optional.empty(), Audit.falsehood(qp, solution, settings.tolerance()));
            return solution;
        }
    }
}
