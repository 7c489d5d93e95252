package dev.squall.mpc;

import static dev.squall.mpc.Plants.diagonal;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import java.util.EnumSet;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
