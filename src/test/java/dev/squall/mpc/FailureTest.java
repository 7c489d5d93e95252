package dev.squall.mpc;

import static dev.squall.mpc.Plants.CART;
import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A step that fails says so, returns a usable input, and leaves the next one unharmed. */
class FailureTest {
    private static final LinearMpc SLOW_CART = cart().stateBounds(vector(-FREE, -0.5), vector(FREE, 0.5));
    private static final double[] GOOD = {0.1, 0};
    private static final double[] TOO_FAST = {0, 2};

    private static LinearMpc by(Method method, LinearMpc mpc) {
        return mpc.settings(Settings.defaults().withMethod(method));
    }

    @ParameterizedTest
    @EnumSource
    void anInfeasibleStepFollowsTheLastGoodPlan(Method method) {
        try (Controller controller = by(method, SLOW_CART).build()) {
            Step first = controller.step(vector(1, 0));
            Plan plan = controller.plan().orElseThrow();
            assertEquals(OptionalInt.of(0), first.planAge());
            for (int age = 1; age < 25; age++) {
                Step step = controller.step(TOO_FAST);
                assertEquals(Status.INFEASIBLE, step.status());
                assertEquals(OptionalInt.of(age), step.planAge());
                assertArrayEquals(age < 20 ? plan.input(age) : vector(-1), step.input(), 1e-5);
            }
            Step recovered = controller.step(vector(1, 0));
            assertEquals(Status.SOLVED, recovered.status());
            assertEquals(OptionalInt.of(0), recovered.planAge());
            assertArrayEquals(first.input(), recovered.input(), 1e-5);
        }
    }

    @Test
    void thePlanOutlivesAChangeOfModelAndShape() {
        try (Controller untouched = SLOW_CART.build();
                Controller controller = SLOW_CART.build()) {
            untouched.step(GOOD);
            controller.step(GOOD);
            controller.update(SLOW_CART.stateReference(vector(5, 0)).weights(Weights.of(diagonal(1, 1), diagonal(9))));
            assertArrayEquals(
                    untouched.step(TOO_FAST).input(), controller.step(TOO_FAST).input(), 1e-12);
            controller.update(SLOW_CART.rateBounds(vector(-2), vector(2)));
            assertArrayEquals(
                    untouched.step(TOO_FAST).input(), controller.step(TOO_FAST).input(), 1e-12);
            assertEquals(Status.SOLVED, controller.step(GOOD).status());
        }
    }

    @Test
    void theFallbackObeysThisStepsBoundsAndRates() {
        try (Controller controller = SLOW_CART.build()) {
            controller.step(vector(1, 0));
            controller.update(SLOW_CART.inputBounds(vector(-0.25), vector(1)));
            assertArrayEquals(vector(-0.25), controller.step(TOO_FAST).input());
            controller.update(SLOW_CART.rateBounds(vector(-0.125), vector(0.125)));
            assertArrayEquals(
                    vector(0.375), controller.step(TOO_FAST, vector(0.5)).input());
            assertArrayEquals(vector(1), controller.step(TOO_FAST, vector(3)).input());
        }
    }

    @Test
    void aFailedFirstStepProjectsTheInputWithoutLimitsOntoTheRows() {
        LinearMpc mpc = LinearMpc.of(diagonal(1, 1), diagonal(1, 1), diagonal(1, 1), diagonal(1, 1))
                .horizon(1)
                .terminal(Terminal.stage())
                .inputBounds(vector(-9, -9), vector(9, 9))
                .limit("power", Limit.onInputs(new double[][] {{1, 1}}, vector(-1), vector(1)))
                .stateBounds(vector(-1, -1), vector(1, 1));
        try (Controller controller = mpc.build()) {
            Step step = controller.step(vector(8, 4));
            assertEquals(Status.INFEASIBLE, step.status());
            assertEquals(OptionalInt.empty(), step.planAge());
            assertTrue(controller.plan().isEmpty());
            assertArrayEquals(vector(-1.5, 0.5), step.input(), 1e-8);

            controller.update(mpc.rateBounds(vector(-0.1, -0.1), vector(0.1, 0.1)));
            assertArrayEquals(
                    vector(0.5, 0.5),
                    controller.step(vector(8, 4), vector(3, 3)).input(),
                    1e-8);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMissedDeadlineIsReportedWithTheLatestIterate(Method method) {
        LinearMpc mpc = by(method, SLOW_CART);
        try (Controller controller = mpc.deadline(Duration.ZERO).build()) {
            Step late = controller.step(vector(2, 0));
            assertEquals(Status.TIME_LIMIT, late.status());
            assertArrayEquals(vector(-1), late.input());
            List<Violation> violations = controller.lastIterate().orElseThrow().violations();
            assertEquals(
                    violations.stream().mapToDouble(Violation::amount).max().orElseThrow(), late.violation());
            controller.update(mpc);
            assertEquals(Status.SOLVED, controller.step(vector(2, 0)).status());
        }
    }

    @ParameterizedTest
    @EnumSource
    void theIterationLimitEndsAStep(Method method) {
        Settings settings = Settings.defaults().withMethod(method).withIterationLimit(2);
        try (Controller controller = SLOW_CART.settings(settings).build()) {
            Step step = controller.step(vector(2, 0));
            assertEquals(Status.ITERATION_LIMIT, step.status());
            assertEquals(2, step.iterations());
        }
    }

    @Test
    void aConflictNamesTheFirstBoundThatCannotBeMetAndItsCauses() {
        try (Controller controller = cart().limit("wall", Limit.onStates(vector(-FREE, -FREE), vector(0.25, FREE)))
                .build()) {
            assertEquals(Status.INFEASIBLE, controller.step(vector(0, 1)).status());
            assertEquals(
                    List.of(
                            new Bound("wall", 0, 3, true),
                            new Bound("input", 0, 2, false),
                            new Bound("input", 0, 1, false),
                            new Bound("input", 0, 0, false)),
                    controller.conflict());
            assertEquals(
                    "the upper bound of wall[0] at stage 3",
                    controller.conflict().getFirst().toString());
            controller.step(vector(0, 0));
            assertEquals(List.of(), controller.conflict());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBoundThatNoInputReachesIsInfeasible(Method method) {
        Dynamics euler = Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0}, {0.1}});
        try (Controller controller = by(method, cart().dynamics(euler).stateBounds(vector(-1, -9), vector(1, 9)))
                .build()) {
            assertEquals(Status.INFEASIBLE, controller.step(vector(1.001, 0)).status());
            assertEquals(List.of(new Bound("state", 0, 1, true)), controller.conflict());
            assertEquals(Status.SOLVED, controller.step(vector(1 + 1e-12, 0)).status());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY, 1e300})
    void aStateThatIsNoNumberIsRefusedAndChangesNothing(double bad) {
        LinearMpc mpc =
                SLOW_CART.rateBounds(vector(-0.1), vector(0.1)).delay(1).offsetFree(new double[][] {{1, 0}}, 0.5);
        try (Controller untouched = mpc.build();
                Controller controller = mpc.build()) {
            double[] x = GOOD;
            for (int t = 0; t < 3; t++) {
                assertThrows(InvalidProblemException.class, () -> controller.step(vector(0, bad), vector(0.7)));
                assertThrows(InvalidProblemException.class, () -> controller.step(GOOD, vector(bad)));
                double[] u = untouched.step(x).input();
                assertArrayEquals(u, controller.step(x).input());
                x = CART.next(x, u);
            }
        }
    }

    @Test
    void aPlanThatMustDivergeFailsWithTheSaturatedInput() {
        LinearMpc mpc = Plants.scalar(2, 1, 1, 1).horizon(40).inputBounds(vector(-1), vector(1));
        try (Controller controller = mpc.build()) {
            Step step = controller.step(vector(20));
            assertEquals(Status.NUMERICAL_FAILURE, step.status());
            assertArrayEquals(vector(-1), step.input());
            assertEquals(Status.SOLVED, controller.step(vector(0.9)).status());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWildStateOrModelIsSurvived(Method method) {
        LinearMpc mpc = by(method, cart());
        try (Controller controller = mpc.build()) {
            double[] expected = controller.step(GOOD).input();
            for (double wild : vector(1e6, 1e12, 9e19)) {
                assertEquals(0, controller.step(vector(wild, wild)).input()[0], 1);
                assertArrayEquals(expected, controller.step(GOOD).input(), 1e-5);
            }
            controller.update(mpc.dynamics(Dynamics.of(diagonal(1e200, 1e200), new double[][] {{1}, {1}})));
            Step step = controller.step(GOOD);
            assertEquals(Status.NUMERICAL_FAILURE, step.status());
            assertEquals(0, step.input()[0], 1);
            controller.update(mpc);
            assertArrayEquals(expected, controller.step(GOOD).input(), 1e-5);
        }
    }
}
