package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;
import static dev.squall.mpc.Plants.CART;
import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.Solver;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A controller as an object in someone's program. */
class ControllerTest {
    private static void assertRefused(String message, Executable call) {
        String given = assertThrows(InvalidProblemException.class, call).getMessage();
        assertTrue(given.contains(message), given);
    }

    @Test
    void aStepIsShownAsAProblemWithTheSameAnswer() {
        try (Controller controller = Plants.cart().build()) {
            assertTrue(controller.condensed().isEmpty());
            Step step = controller.step(new double[] {0.3, 0});
            Condensed shown = controller.condensed().orElseThrow();
            try (Solver solver = Solver.create(shown.qp(), Settings.defaults().withTolerance(1e-9))) {
                Solution solution = solver.solve();
                assertArrayEquals(solution.x(), shown.variables(), 1e-6);
                assertArrayEquals(solution.y(), shown.multipliers(), 1e-6);
                assertArrayEquals(step.input(), shown.input(solution.x()), 1e-6);
            }
            controller.step(Plants.CART.next(new double[] {0.3, 0}, step.input()));
            Condensed next = controller.condensed().orElseThrow();
            assertArrayEquals(shown.shiftRows(shown.multipliers()), next.multipliers(), 1e-6);
            assertArrayEquals(shown.shiftVariables(shown.variables()), next.variables(), 1e-6);
            controller.update(controller.problem().stateReference(new double[] {1, 0}));
            assertTrue(controller.condensed().isEmpty());
        }
    }

    @Test
    void badDescriptionsAreRefusedInTheModelsWords() {
        assertRefused("B is 1 by 1, but must be 2 by 1", () -> Dynamics.of(diagonal(1, 1), diagonal(1)));
        assertRefused("A[1][1] is NaN", () -> Dynamics.of(diagonal(1, Double.NaN), diagonal(1, 1)));
        assertRefused("row 1 of A has 1 entries", () -> Dynamics.of(new double[][] {{1, 0}, {1}}, diagonal(1, 1)));
        assertRefused("Q is not symmetric", () -> Weights.of(new double[][] {{1, 1}, {0, 1}}, diagonal(1)));
        assertRefused("R has a negative eigenvalue", () -> Weights.of(diagonal(1), diagonal(-1)));
        assertRefused("Q is 1 by 1, but must be 2 by 2", () -> cart().weights(Weights.of(diagonal(1), diagonal(1))));
        assertRefused("umin[0] = 2.0 exceeds umax[0] = 1.0", () -> cart().inputBounds(vector(2), vector(1)));
        assertRefused(
                "\"state\" has 1 bounds, but the model has 2 states", () -> cart().stateBounds(vector(0), vector(1)));
        assertRefused("xref has 1 entries, but needs 2", () -> cart().stateReference(vector(1)));
        assertRefused(
                "one for each of 21",
                () -> cart().stateReference(new double[20][2]).build());
        assertRefused(
                "the model is given for 2 stages",
                () -> cart().dynamics(List.of(CART, CART)).build());
        assertRefused("the horizon is not set", () -> Plants.scalar(1, 1, 1, 1).build());
        assertRefused("the horizon must be from 1", () -> cart().horizon(0));
        assertRefused("a horizon of 100000 stages needs", () -> {
            double[][] large = Plants.diagonal(filled(300, 1));
            LinearMpc.of(large, large, large, large).horizon(100_000).build();
        });
        assertRefused(
                "the last move starts at stage 20",
                () -> cart().controlHorizon(21).build());
        assertRefused(
                "holds at none of its stages, 1 to 20",
                () -> cart().limit(
                                "late",
                                Limit.onStates(vector(0, 0), vector(1, 1)).during(21, 30))
                        .build());
        assertRefused("not both 0", () -> Limit.onInputs(vector(0), vector(1)).soft(0, 0));
        assertRefused("cannot hold 2 outputs", () -> cart().offsetFree(diagonal(1, 1), 0.5));
    }

    @Test
    void aRefusedUpdateLeavesTheProblemInForce() {
        LinearMpc mpc = cart();
        try (Controller controller = mpc.build()) {
            double[] before = controller.step(vector(0.1, 0)).input();
            assertRefused("the horizon cannot change from 20 to 5", () -> controller.update(mpc.horizon(5)));
            assertRefused(
                    "uref is given for 2 stages", () -> controller.update(mpc.inputReference(vector(1), vector(2))));
            assertArrayEquals(before, controller.step(vector(0.1, 0)).input(), 1e-12);
        }
    }

    @Test
    void aBoundMayAppearAndGoAgain() {
        LinearMpc free = cart().stateBounds(vector(-FREE, -FREE), vector(FREE, FREE));
        try (Controller controller = free.build()) {
            for (int round = 0; round < 2; round++) {
                assertEquals(-1, controller.step(vector(2, -0.45)).input()[0], 1e-9);
                controller.update(free.stateBounds(vector(-1e30, -0.5), vector(1e30, 0.5)));
                assertEquals(-0.5, controller.step(vector(2, -0.45)).input()[0], 1e-9);
                controller.update(free);
            }
        }
    }

    @Test
    void noIterationIsSpentWhereNoLimitIsActive() {
        try (Controller controller = cart().build()) {
            assertEquals(0, controller.step(vector(0.01, 0)).iterations());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "ADMM"})
    void theShiftedPlanStartsTheNextStep(Method method) {
        try (Controller controller = cart().horizon(60)
                .settings(Settings.defaults().withMethod(method))
                .build()) {
            Step cold = controller.step(vector(1, 0));
            Step warm = controller.step(CART.next(vector(1, 0), cold.input()));
            assertTrue(5 * warm.iterations() < cold.iterations(), warm + " follows " + cold);
        }
    }

    @Test
    void aResetRunRepeatsBitForBit() {
        LinearMpc mpc = cart().rateBounds(vector(-0.2), vector(0.2)).delay(1).offsetFree(new double[][] {{1, 0}}, 0.3);
        try (Controller controller = mpc.build(vector(2, 0))) {
            double[] first = run(controller);
            controller.reset();
            assertTrue(controller.plan().isEmpty());
            assertArrayEquals(first, run(controller));
        }
    }

    @Test
    void argumentsAndResultsAreNotShared() {
        double[] upper = {0.25};
        Controller controller = cart().inputBounds(vector(-1), upper).build();
        upper[0] = 1;
        Step step = controller.step(vector(-2, 0));
        controller.step(vector(2, 0));
        controller.close();
        controller.close();
        assertEquals(0.25, step.input()[0], 1e-12);
        assertThrows(IllegalStateException.class, () -> controller.step(vector(0, 0)));
    }

    /** Vector code allocates until it has been compiled, so rounds are repeated until one is clean. */
    @ParameterizedTest
    @EnumSource(names = {"AUTO", "ADMM"})
    void warmStepsAllocateNothing(Method method) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        LinearMpc mpc = cart().horizon(40)
                .offsetFree(new double[][] {{1, 0}}, 0.1)
                .settings(
                        Settings.defaults().withMethod(method).withDevice("cpu").withTolerance(1e-4));
        double[] x = {0.3, 0};
        double[] u = new double[1];
        long allocated = 1;
        try (Controller controller = mpc.build()) {
            for (int round = 0; round < 3000 && allocated > 0; round++) {
                controller.reset();
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int t = 0; t < 4; t++) {
                    controller.stepInto(x, u);
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertTrue(controller.lastStep().iterations() > 0);
        }
        assertEquals(0, allocated);
    }

    private static double[] run(Controller controller) {
        double[] x = {2, 0};
        double[] u = new double[1];
        for (int t = 0; t < 30; t++) {
            controller.stepInto(x, u, u);
            x = CART.withOffset(vector(0, 0.01)).next(x, u);
        }
        return x;
    }
}
