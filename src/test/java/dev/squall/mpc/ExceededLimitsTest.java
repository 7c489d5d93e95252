package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.gaussian;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plants whose inputs are too weak to keep them within their soft limits. */
class ExceededLimitsTest {
    private static final Settings INTERIOR =
            Settings.defaults().withDevice("cpu").withMethod(Method.IPM);

    @ParameterizedTest
    @CsvSource({"1, 0", "0, 1e4", "100, 10", "1e3, 0", "1e4, 10", "1e5, 1e5"})
    void thePriceHardlyChangesTheInteriorPointMethodsWork(double linear, double quadratic) {
        Random random = new Random(5);
        LinearMpc mpc = limited(oscillators(random, 8, 2), 60, 1.5, linear, quadratic);
        double[] state = gaussian(random, 8, 3);
        assertSolvedAsBySearch(mpc, asTree(mpc), state, 25);
    }

    /** Rows that are barely exceeded look infeasible until the products are small, which is no reason to stiffen them. */
    @Test
    void everyStepOfALoopIsSolved() {
        Random random = new Random(112);
        Dynamics plant = oscillators(random, 12, 4);
        double[] state = gaussian(random, 12, 3);
        try (Controller controller = asTree(limited(plant, 100, 1.5, 100, 10)).build()) {
            for (int t = 0; t < 12; t++) {
                Step step = controller.step(state);
                assertEquals(Status.SOLVED, step.status(), "step " + t);
                assertTrue(step.iterations() <= 30, step::toString);
                state = plant.withOffset(gaussian(random, 12, 0.02)).next(state, step.input());
            }
        }
    }

    /** Over a short period an input does little, so the dynamics' multipliers are large and regularisation hides them. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.02, 0.05, 0.1, 0.15})
    void aSlowActuatorAtAShortPeriodDoesNotJam(double speed) {
        Dynamics pendulum = Dynamics.of(new double[][] {{0, 1}, {3, 0}}, new double[][] {{0}, {1}});
        LinearMpc mpc =
                limited(pendulum.discretised(0.005), 60, 0.202, 1e4, 0).rateBounds(filled(1, -0.03), filled(1, 0.03));
        double[] state = {0.2, speed};
        assertSolvedAsBySearch(mpc, asTree(mpc), state, 50);
    }

    /** The input reaches the end of a chain of integrators with a gain of 1e-13 at first, and the row is soft. */
    @Test
    void aLimitThatTheInputBarelyReachesDoesNotSpoilTheStart() {
        double[][] a = new double[6][6];
        double[][] b = new double[6][1];
        for (int i = 0; i < 5; i++) {
            a[i][i + 1] = 1;
        }
        b[5][0] = 1;
        LinearMpc mpc = limited(Dynamics.of(a, b).discretised(0.02), 20, 0.5, 0, 100);
        double[] state = {1, -1, 0.7, 0, 0.2, 0};
        assertSolvedAsBySearch(mpc, mpc.settings(INTERIOR), state, 20);
    }

    /** With one input, the rows that yield far outnumber the variables, and the search would be the slower method. */
    @Test
    void aSearchThatWouldOutlastTheSolverIsHandedOver() {
        Random random = new Random(3);
        LinearMpc mpc = limited(oscillators(random, 12, 1), 60, 1, 100, 10);
        double[] state = gaussian(random, 12, 3);
        try (Controller controller = mpc.build()) {
            Step step = controller.step(state);
            assertEquals(Status.SOLVED, step.status());
            long exceeded = controller.plan().orElseThrow().violations().size();
            assertTrue(exceeded > 300 && step.iterations() < exceeded, step + " past " + exceeded + " bounds");
        }
    }

    private static void assertSolvedAsBySearch(LinearMpc mpc, LinearMpc tested, double[] state, int mostIterations) {
        try (Controller searching = mpc.build();
                Controller interior = tested.build()) {
            Step step = interior.step(state);
            assertEquals(Status.SOLVED, step.status());
            assertTrue(step.iterations() <= mostIterations, step::toString);
            assertArrayEquals(searching.step(state).input(), step.input(), 1e-3);
        }
    }

    private static LinearMpc asTree(LinearMpc mpc) {
        return mpc.scenarios(List.of(Scenario.of(1))).settings(INTERIOR);
    }

    private static Dynamics oscillators(Random random, int states, int inputs) {
        double[][] a = diagonal(filled(states, 0.985));
        for (int i = 0; i < states; i++) {
            for (int j = 0; j < i; j++) {
                a[i][j] = 0.15 * random.nextGaussian() / Math.sqrt(states);
                a[j][i] = -a[i][j];
            }
        }
        return Dynamics.of(a, gaussian(random, states, inputs, 0.1));
    }

    private static LinearMpc limited(Dynamics plant, int horizon, double bound, double linear, double quadratic) {
        int states = plant.states();
        int inputs = plant.inputs();
        Limit box = Limit.onStates(filled(states, -bound), filled(states, bound));
        return LinearMpc.of(plant, Weights.of(diagonal(filled(states, 1)), diagonal(filled(inputs, 0.1))))
                .horizon(horizon)
                .inputBounds(filled(inputs, -1), filled(inputs, 1))
                .limit("box", box.soft(linear, quadratic));
    }
}
