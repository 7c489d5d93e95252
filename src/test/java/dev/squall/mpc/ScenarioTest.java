package dev.squall.mpc;

import static dev.squall.mpc.Plants.CART;
import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.scalar;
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
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScenarioTest extends ScenarioContract {
    private static final Dynamics SUM = Dynamics.of(diagonal(1), diagonal(1));
    private static final List<Scenario> ALIKE = List.of(Scenario.of(0.25), Scenario.of(0.75));

    @Override
    protected String device() {
        return "cpu";
    }

    @Override
    protected int trees() {
        return Integer.getInteger("squall.trees", 3);
    }

    private static Scenario pushed(double probability, double push) {
        return Scenario.of(probability).dynamics(SUM.withOffset(vector(push)));
    }

    private static LinearMpc sum(int horizon, Scenario... scenarios) {
        return scalar(1, 1, 1, 1)
                .horizon(horizon)
                .terminal(Terminal.stage())
                .inputReference(vector(0))
                .scenarios(List.of(scenarios));
    }

    private static String refusal(Executable call) {
        return assertThrows(InvalidProblemException.class, call).getMessage();
    }

    @ParameterizedTest
    @EnumSource
    void theTerminalCostCountsInEveryScenario(Method method) {
        LinearMpc mpc = sum(1, pushed(0.75, 1), pushed(0.25, -1));
        try (Controller controller =
                mpc.settings(Settings.defaults().withMethod(method)).build()) {
            double u = controller.step(vector(0)).input()[0];
            double likely = controller.plans().get(0).state(1)[0];
            double unlikely = controller.plans().get(1).state(1)[0];
            assertEquals(-0.25, u, 1e-6);
            assertEquals(0.875, u * u + 0.75 * likely * likely + 0.25 * unlikely * unlikely, 1e-5);
            assertEquals(likely, controller.plan().orElseThrow().state(1)[0]);
        }
    }

    @Test
    void aHeldMoveKeepsItsBoundsAtEveryStage() {
        LinearMpc mpc = scalar(0, 1, 0, 1).horizon(3).controlHorizon(1).inputBounds(vector(1), vector(2));
        for (int shared = 1; shared <= 3; shared++) {
            try (Controller controller =
                    mpc.scenarios(ALIKE).sharedSteps(shared).build()) {
                assertEquals(1, controller.step(vector(0)).input()[0], 1e-6);
                assertEquals(1, controller.plans().getLast().input(2)[0], 1e-6);
            }
        }
    }

    @Test
    void scenariosThatAreAlikeActAsOneWithEveryFeatureOfTheLoop() {
        LinearMpc plain = cart().delay(2)
                .weights(Weights.of(diagonal(10, 1), diagonal(0.1)).withRate(diagonal(0.3)))
                .rateBounds(vector(-0.4), vector(0.4))
                .offsetFree(new double[][] {{1, 0}}, 0.5);
        for (List<Scenario> scenarios : List.of(ALIKE, List.of(Scenario.of(1)))) {
            try (Controller expected = plain.build();
                    Controller actual =
                            plain.scenarios(scenarios).sharedSteps(4).build()) {
                double[] x = {1e6 + 1, 0};
                double[][] sent = {{0}, {0}};
                for (int t = 0; t < 60; t++) {
                    double[] target = {t < 30 ? 1e6 : 1e6 + 0.5, 0};
                    expected.update(expected.problem().stateReference(target));
                    actual.update(actual.problem().stateReference(target));
                    Step step = actual.step(x, sent[1]);
                    double[] input = expected.step(x, sent[1]).input();
                    assertEquals(Status.SOLVED, step.status());
                    assertArrayEquals(input, step.input(), 1e-3, "step " + t);
                    x = CART.withOffset(vector(0, 0.01)).next(x, sent[0]);
                    sent = new double[][] {sent[1], input};
                }
            }
        }
    }

    @Test
    void aScenarioOfProbabilityZeroKeepsItsLimitsAndGetsItsOwnBestPlan() {
        Scenario gust = pushed(0, 1).limit("wall", Limit.onStates(vector(-FREE), vector(0.8)));
        LinearMpc mpc = sum(3, pushed(1, 0), gust)
                .limit("near", Limit.onStates(vector(-9), vector(9)).soft(1, 1));
        try (Controller controller = mpc.build()) {
            assertEquals(-0.2, controller.step(vector(0)).input()[0], 1e-6);
            controller.update(mpc.scenarios(ALIKE));
            // From 0.8: minimise u₁² + u₂² + x₂² + x₃², where each step adds 1.
            Plan plan = controller.plans().get(1);
            assertEquals(0.8, plan.state(1)[0], 1e-5);
            assertEquals(-1.28, plan.input(1)[0], 1e-5);
            assertEquals(-0.76, plan.input(2)[0], 1e-5);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anInfeasibleTreeNamesScenarioStageAndLimitAndFallsBack(Method method) {
        LinearMpc calm = sum(6, pushed(0.6, 0), pushed(0.4, 0.5))
                .inputBounds(vector(-1), vector(1))
                .stateBounds(vector(-9), vector(2.2))
                .settings(Settings.defaults().withMethod(method));
        try (Controller controller = calm.build()) {
            assertEquals(Status.SOLVED, controller.step(vector(2)).status());
            double planned = controller.plan().orElseThrow().input(1)[0];
            controller.update(calm.scenarios(List.of(pushed(0.6, 0), pushed(0.4, 1.5))));
            Step step = controller.step(vector(1));
            assertEquals(Status.INFEASIBLE, step.status());
            assertEquals(planned, step.input()[0], 1e-9);
            List<Bound> conflict = controller.conflict();
            assertEquals(
                    "the upper bound of state[0] at stage 3 of scenario 1",
                    conflict.getFirst().toString());
            assertEquals(new Bound("input", 0, 2, false, OptionalInt.of(1)), conflict.get(1));
            controller.update(calm);
            assertEquals(Status.SOLVED, controller.step(vector(1)).status());
        }
    }

    @Test
    void scenariosThatDisagreeOnASharedInputConflict() {
        Scenario low = Scenario.of(0.5).limit("input", Limit.onInputs(vector(-1), vector(-0.5)));
        Scenario high = Scenario.of(0.5).limit("input", Limit.onInputs(vector(0.5), vector(1)));
        try (Controller controller = sum(2, low, high).build()) {
            assertEquals(Status.INFEASIBLE, controller.step(vector(0)).status());
            assertEquals(
                    List.of(
                            new Bound("input", 0, 0, false, OptionalInt.of(1)),
                            new Bound("input", 0, 0, true, OptionalInt.of(0))),
                    controller.conflict());
        }
    }

    @Test
    void aScenariosOwnBoundsReplaceTheInheritedOnes() {
        Scenario roomy = Scenario.of(0.5).limit("input", Limit.onInputs(vector(-3), vector(3)));
        try (Controller controller =
                sum(2, roomy, roomy).inputBounds(vector(-1), vector(1)).build()) {
            assertEquals(-3, controller.step(vector(50)).input()[0], 1e-5);
        }
    }

    @Test
    void probabilitiesAndTheNumberOfScenariosMayChangeBetweenSteps() {
        LinearMpc mpc = sum(1, pushed(0.75, 1), pushed(0.25, -1));
        try (Controller controller = mpc.build()) {
            assertEquals(-0.25, controller.step(vector(0)).input()[0], 1e-5);
            controller.update(mpc.scenarios(List.of(
                    mpc.scenarios().get(0).probability(0),
                    mpc.scenarios().get(1).probability(1))));
            assertEquals(0.5, controller.step(vector(0)).input()[0], 1e-5);
            controller.update(mpc.scenarios(List.of()));
            assertEquals(2, controller.plans().size());
            assertEquals(-1, controller.step(vector(2)).input()[0], 1e-5);
            controller.update(sum(1, pushed(0.5, 1), pushed(0.25, 2), pushed(0.25, 4)));
            assertEquals(-1, controller.step(vector(0)).input()[0], 1e-5);
            assertEquals(3, controller.plans().size());
        }
    }

    @Test
    void aMissedDeadlineAndAnOverflowStillGiveAnInputWithinBounds() {
        LinearMpc mpc = cart().scenarios(ALIKE);
        try (Controller controller = mpc.deadline(Duration.ZERO).build()) {
            Step late = controller.step(vector(2, 0));
            assertEquals(Status.TIME_LIMIT, late.status());
            assertEquals(-1, late.input()[0]);
            controller.update(mpc);
            Step huge = controller.step(vector(-9.9e19, -9.9e19));
            assertEquals(Status.NUMERICAL_FAILURE, huge.status());
            assertEquals(1, huge.input()[0]);
            assertEquals(Status.SOLVED, controller.step(vector(2, 0)).status());
        }
    }

    @Test
    void badScenariosAreRefusedByName() {
        assertEquals("a probability must be from 0 to 1, but is -0.1", refusal(() -> Scenario.of(-0.1)));
        assertEquals("a probability must be from 0 to 1, but is NaN", refusal(() -> Scenario.of(Double.NaN)));
        assertEquals(
                "the probabilities of the scenarios must sum to 1, but sum to 0.75",
                refusal(() -> cart().scenarios(List.of(Scenario.of(0.5), Scenario.of(0.25)))));
        assertEquals(
                "scenario 1: B is 1 by 1, but must be 2 by 1",
                refusal(() -> cart().scenarios(List.of(Scenario.of(0.5), pushed(0.5, 0)))
                        .build()));
        assertEquals(
                "a horizon of 20 stages cannot share 21 steps",
                refusal(() -> cart().scenarios(ALIKE).sharedSteps(21).build()));
        assertTrue(refusal(() -> cart().sharedSteps(0)).startsWith("the shared steps must be from 1"));
    }

    @Test
    void aHorizonTooLongToCondenseGivesTheSameInput() {
        LinearMpc mpc = cart().stateBounds(vector(-FREE, -0.5), vector(FREE, 0.5));
        try (Controller expected = mpc.horizon(100).build();
                Controller actual = mpc.horizon(10_000).build()) {
            for (double[] x : List.of(vector(1, -0.45), vector(0.01, 0))) {
                Step step = actual.step(x);
                assertEquals(Status.SOLVED, step.status());
                assertArrayEquals(expected.step(x).input(), step.input(), 1e-4);
            }
            assertEquals(0, actual.lastStep().iterations());
            assertEquals(Status.INFEASIBLE, actual.step(vector(0, 0.7)).status());
            assertEquals(new Bound("state", 1, 1, true), actual.conflict().getFirst());
        }
    }
}
