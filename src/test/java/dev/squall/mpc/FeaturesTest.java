package dev.squall.mpc;

import static dev.squall.mpc.RandomControl.N;
import static dev.squall.mpc.RandomControl.NU;
import static dev.squall.mpc.RandomControl.NX;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Closed loops whose every plan is compared with the same problem written as one uncondensed QP. */
class FeaturesTest {
    private static final int STEPS = 6;
    private static final int MIXTURES = Integer.getInteger("squall.mixtures", 25);

    @ParameterizedTest
    @EnumSource
    void eachFeatureMatchesUnderEveryMethod(Feature feature) {
        for (Method method : Method.values()) {
            assertTrue(
                    constrainedSteps(EnumSet.of(feature), 1, method) + constrainedSteps(EnumSet.of(feature), 2, method)
                            > 3);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "IPM"})
    void mixturesOfFeaturesMatch(Method method) {
        int constrained = 0;
        for (int seed = 0; seed < MIXTURES; seed++) {
            Random random = new Random(31L * seed);
            Set<Feature> features = EnumSet.allOf(Feature.class);
            features.removeIf(_ -> random.nextInt(5) > 1);
            constrained += constrainedSteps(features, seed, method);
        }
        assertTrue(constrained > 2 * MIXTURES);
    }

    /** Returns how many steps were solved with iterations. */
    private static int constrainedSteps(Set<Feature> features, long seed, Method method) {
        Settings settings =
                Settings.defaults().withMethod(method).withThreads(1).withTolerance(1e-8);
        double[] x = Plants.gaussian(new Random(seed), NX, 0.4);
        double[] u = new double[NU];
        int constrained = 0;
        try (Controller controller =
                new RandomControl(features, seed, 0).mpc.settings(settings).build()) {
            for (int time = 0; time < STEPS; time++) {
                String where = features + " seed " + seed + " " + method + " time " + time;
                RandomControl problem = new RandomControl(features, seed, time);
                Solution exact = problem.exact.solve(x, u);
                controller.update(problem.mpc.settings(settings));
                Step step = controller.step(x, u);
                assertEquals(exact.status(), step.status(), where);
                if (step.status() == Status.SOLVED) {
                    assertSamePlan(problem.exact, exact, controller.plan().orElseThrow(), where);
                    assertArrayEquals(Uncondensed.valueOf(problem.exact.u(0), exact), step.input(), 1e-4, where);
                    constrained += Math.min(1, step.iterations());
                } else {
                    assertFalse(controller.conflict().isEmpty(), where);
                }
                u = step.input();
                u[1] *= 0.9;
                x = problem.models.getFirst().next(x, u);
            }
        }
        return constrained;
    }

    private static void assertSamePlan(Uncondensed problem, Solution exact, Plan plan, String where) {
        for (int k = 0; k < N; k++) {
            assertArrayEquals(Uncondensed.valueOf(problem.u(k), exact), plan.input(k), 1e-4, where);
            assertArrayEquals(Uncondensed.valueOf(problem.x(k + 1), exact), plan.state(k + 1), 1e-4, where);
        }
    }
}
