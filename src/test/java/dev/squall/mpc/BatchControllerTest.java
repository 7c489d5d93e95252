package dev.squall.mpc;

import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.time.Duration;
import java.util.EnumSet;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchControllerTest extends BatchControllerContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }

    @ParameterizedTest
    @EnumSource
    void matchesSingleControllersWithEachFeature(Feature feature) {
        assertMatchesSingleControllers(EnumSet.of(feature), problem -> problem);
    }

    /** Under method {@code AUTO} each member searches; the others take a batch solver. */
    @ParameterizedTest
    @EnumSource(names = {"ADMM", "IPM"})
    void matchesSingleControllersUnderEachMethod(Method method) {
        assertMatchesSingleControllers(
                EnumSet.of(Feature.VARYING_MODEL, Feature.RATE_LIMITS),
                problem -> problem.offsetFree(new double[][] {{1, 0, 0, 0}}, 0.5),
                method);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void eachMemberKeepsItsOwnWarmStart(int threads) {
        LinearMpc cart = Plants.cart()
                .horizon(200)
                .settings(Settings.defaults().withDevice("cpu").withThreads(threads));
        double[] states = vector(2, 0, -3, 1, 1, 1, -1, -2, 3, -1);
        double[] inputs = new double[5];
        try (BatchController batch = cart.buildBatch(5)) {
            for (int t = 0; t < 3; t++) {
                assertEquals(5, batch.step(states, inputs));
                for (int k = 0; k < 5; k++) {
                    int iterations = batch.lastStep(k).iterations();
                    assertTrue(t == 0 ? iterations > 5 : iterations == 1, iterations + " at step " + t);
                    double[] next = Plants.CART.next(vector(states[2 * k], states[2 * k + 1]), vector(inputs[k]));
                    System.arraycopy(next, 0, states, 2 * k, 2);
                }
            }
        }
    }

    @Test
    void aDeadlineFailsOnlyTheMembersThatMustIterate() {
        try (BatchController batch = Plants.cart().deadline(Duration.ZERO).buildBatch(3)) {
            double[] inputs = new double[3];
            assertEquals(2, batch.step(vector(0.01, 0, 5, 0, 0, 0.01), inputs));
            assertEquals(Status.TIME_LIMIT, batch.lastStep(1).status());
            assertEquals(-1, inputs[1]);
        }
    }

    @Test
    void keepsADelayAndAnEstimateForEachMember() {
        assertMatchesSingleControllers(
                EnumSet.of(Feature.RATE_LIMITS),
                problem -> problem.delay(2).offsetFree(new double[][] {{1, 0, 0, 0}}, 0.5));
    }

    @Test
    void aMemberThatFailsFollowsItsLastPlanAndSpoilsNoOther() {
        LinearMpc cart = Plants.cart().stateBounds(vector(-1, -1), vector(1, 1));
        try (BatchController batch = cart.buildBatch(4);
                Controller single = cart.build()) {
            double[] inputs = new double[4];
            assertEquals(3, batch.step(vector(0.2, 0, 0.2, 0, 0.2, 0, Double.NaN, 0), inputs));
            single.step(vector(0.2, 0));
            double planned = single.plan().orElseThrow().input(1)[0];
            assertEquals(0, inputs[3]);
            assertEquals(2, batch.step(vector(0.1, 0, 5, 0, 1e300, 0, 0.1, 0), inputs));
            double input = single.step(vector(0.1, 0)).input()[0];
            assertArrayEquals(vector(input, planned, planned, input), inputs, 1e-5);
            assertEquals(Status.INFEASIBLE, batch.lastStep(1).status());
            assertEquals(Status.NUMERICAL_FAILURE, batch.lastStep(2).status());
            assertEquals(OptionalInt.of(1), batch.lastStep(2).planAge());
            batch.reset(1);
            batch.step(vector(0, 0, 5, 0, 0, 0, 0, 0), inputs);
            assertArrayEquals(vector(0, -1, 0, 0), inputs, 1e-12);
        }
    }

    @Test
    void takesAProblemWithoutLimitsAndThenOneWith() {
        LinearMpc free = LinearMpc.of(diagonal(1), diagonal(1), diagonal(1), diagonal(1))
                .horizon(1)
                .terminal(Terminal.stage());
        try (BatchController batch = free.buildBatch(2)) {
            double[] inputs = new double[2];
            batch.step(vector(8, -1), inputs);
            assertArrayEquals(vector(-4, 0.5), inputs, 1e-9);
            batch.update(free.inputBounds(vector(-1), vector(1)));
            assertThrows(IllegalStateException.class, () -> batch.gradients(inputs));
            batch.step(vector(8, -1), inputs);
            assertArrayEquals(vector(-1, 0.5), inputs, 1e-5);
            assertThrows(InvalidProblemException.class, () -> batch.step(vector(1), inputs));
            assertThrows(InvalidProblemException.class, () -> batch.update(free.horizon(2)));
        }
        assertThrows(InvalidProblemException.class, () -> free.buildBatch(0));
    }
}
