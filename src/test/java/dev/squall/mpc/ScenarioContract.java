package dev.squall.mpc;

import static dev.squall.mpc.RandomControl.N;
import static dev.squall.mpc.RandomControl.NU;
import static dev.squall.mpc.RandomControl.NX;
import static dev.squall.mpc.RandomScenarios.signalIn;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Closed loops of random trees, whose every plan is compared with the same problem written as one dense QP. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ScenarioContract {
    private static final int STEPS = 3;

    protected abstract String device();

    /** Returns how many trees to try for each number of shared steps. */
    protected abstract int trees();

    protected IntStream sharedSteps() {
        return IntStream.rangeClosed(1, N);
    }

    @ParameterizedTest
    @MethodSource("sharedSteps")
    void randomTreesMatchOneDenseQp(int shared) {
        int solved = 0;
        for (int seed = shared * trees(); seed < (shared + 1) * trees(); seed++) {
            Random random = new Random(7919L * seed);
            Set<Feature> features = EnumSet.allOf(Feature.class);
            features.removeIf(_ -> random.nextInt(5) > 1);
            features.addAll(List.of(Feature.VARYING_MODEL, Feature.PREVIEW));
            for (Method method : Method.values()) {
                solved += solvedSteps(features, seed, 1 + (seed + 1) % 3, shared, method);
            }
        }
        assertTrue(solved >= trees(), "solved steps: " + solved);
    }

    private int solvedSteps(Set<Feature> features, long seed, int count, int shared, Method method) {
        // An interior point keeps about the root of its tolerance away from a bound that is barely active.
        Settings settings = Settings.defaults()
                .withDevice(device())
                .withMethod(method)
                .withTolerance(method == Method.ADMM ? 1e-10 : 1e-12)
                .withIterationLimit(100_000);
        double[] x = Plants.gaussian(new Random(seed), NX, 0.3);
        double[] u = new double[NU];
        int solved = 0;
        LinearMpc first = new RandomScenarios(features, seed, 0, count, shared).mpc;
        try (Controller controller = first.settings(settings).build()) {
            for (int time = 0; time < STEPS; time++) {
                String where = features + " seed " + seed + " " + method + " time " + time;
                RandomScenarios problem = new RandomScenarios(features, seed, time, count, shared);
                Solution exact = problem.solveDensely(x, u);
                controller.update(problem.mpc.settings(settings));
                Step step = controller.step(x, u);
                assertEquals(exact.status(), step.status(), where);
                if (step.status() == Status.SOLVED) {
                    assertSamePlans(problem.futures.getFirst().exact, exact, controller.plans(), where);
                    assertArrayEquals(controller.plans().getLast().input(0), step.input(), 1e-9, where);
                    solved++;
                } else {
                    assertTrue(controller.conflict().getFirst().scenario().isPresent(), where);
                }
                u = step.input();
                x = problem.futures.getLast().models.getFirst().next(x, u);
            }
        }
        return solved;
    }

    private static void assertSamePlans(Uncondensed signals, Solution exact, List<Plan> plans, String where) {
        for (int i = 0; i < plans.size(); i++) {
            for (int k = 0; k < N; k++) {
                assertArrayEquals(signalIn(signals.u(k), i, exact), plans.get(i).input(k), 1e-6, where);
                assertArrayEquals(
                        signalIn(signals.x(k + 1), i, exact), plans.get(i).state(k + 1), 1e-6, where);
            }
        }
    }
}
