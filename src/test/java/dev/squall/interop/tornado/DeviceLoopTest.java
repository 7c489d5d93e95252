package dev.squall.interop.tornado;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.DeviceException;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Terminal;
import dev.squall.mpc.Weights;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Carts with two motors, simulated by this class's kernels and compared with a controller each on the CPU. */
class DeviceLoopTest {
    private static final int MEMBERS = 5;
    private static final int STEPS = 6;
    private static final Settings CPU = Settings.defaults().withDevice("cpu").withTolerance(1e-8);
    private static final LinearMpc CART = LinearMpc.of(
                    model(0),
                    Weights.of(new double[][] {{10, 1}, {1, 1}}, new double[][] {{0.1, 0.02}, {0.02, 0.3}})
                            .withRate(new double[][] {{0.2, 0}, {0, 0.1}}))
            .horizon(12)
            .moveBlocks(1, 1, 2, 3, 5)
            .terminal(Terminal.of(new double[][] {{30, 2}, {2, 5}}))
            .stateReference(new double[] {0.2, 0})
            .inputReference(new double[] {0.1, 0})
            .inputBounds(new double[] {-1, -0.5}, new double[] {1, 0.5})
            .rateBounds(new double[] {-0.6, -9}, new double[] {0.6, 9})
            .limit(
                    "speed",
                    Limit.onStates(new double[] {-9, -0.4}, new double[] {9, 0.4})
                            .soft(1, 5));

    static void simulate(KernelContext context, DoubleArray x, DoubleArray u) {
        int k = context.globalIdx;
        double speed = x.get(2 * k + 1) + (0.1 + 0.02 * k) * u.get(2 * k) + 0.05 * u.get(2 * k + 1) - 0.004 * k;
        x.set(2 * k, x.get(2 * k) + 0.1 * x.get(2 * k + 1));
        x.set(2 * k + 1, speed);
    }

    /** Writes what {@link #model} changes. */
    static void identify(KernelContext context, DoubleArray models) {
        int k = context.globalIdx;
        models.set(10 * k + 7, 0.1 + 0.02 * k);
        models.set(10 * k + 9, -0.004 * k);
    }

    @Test
    void controllersThatShareAModelMatchSingleOnes() {
        try (DeviceLoop loop = DeviceLoop.sharing(onDevice(CART), MEMBERS)) {
            assertMatchesSingleControllers(loop, attachPlant(loop), _ -> CART);
            assertThrows(IllegalStateException.class, loop::models);
            assertThrows(IllegalStateException.class, () -> attachPlant(loop));
        }
    }

    @Test
    void controllersWithModelsWrittenOnTheDeviceMatchSingleOnes() {
        try (DeviceLoop loop = DeviceLoop.withOwnModels(onDevice(CART), MEMBERS)) {
            Routine plant = attachPlant(loop);
            loop.run(loop.attach(new Routine()
                    .launch(MEMBERS, 1, id -> new TaskPackage(id, DeviceLoopTest::identify, CONTEXT, loop.models()))));
            assertMatchesSingleControllers(loop, plant, k -> CART.dynamics(model(k)));
        }
    }

    @Test
    void refusesWhatItCannotRun() {
        assertThrows(DeviceException.class, () -> DeviceLoop.sharing(CART.settings(CPU), 1));
        assertThrows(InvalidProblemException.class, () -> DeviceLoop.sharing(onDevice(CART), 0));
        assertThrows(
                InvalidProblemException.class,
                () -> DeviceLoop.sharing(onDevice(CART).delay(1), 1));
        assertThrows(
                InvalidProblemException.class,
                () -> DeviceLoop.withOwnModels(onDevice(CART).horizon(40).controlHorizon(33), 1));
    }

    private static void assertMatchesSingleControllers(
            DeviceLoop loop, Routine plant, IntFunction<LinearMpc> problems) {
        double[] starts = IntStream.range(0, 2 * MEMBERS)
                .mapToDouble(i -> i % 2 == 0 ? 0.5 * i - 2 : 0.1)
                .toArray();
        loop.writeStates(starts);
        loop.prepare();
        for (int step = 0; step < STEPS; step++) {
            assertEquals(MEMBERS, loop.step());
            loop.run(plant);
        }
        double[] states = new double[2 * MEMBERS];
        double[] inputs = new double[2 * MEMBERS];
        loop.readStates(states);
        loop.readInputs(inputs);
        for (int k = 0; k < MEMBERS; k++) {
            try (Controller single = problems.apply(k).settings(CPU).build()) {
                double[] x = pair(starts, k);
                for (int step = 0; step < STEPS; step++) {
                    x = model(k).next(x, single.step(x).input());
                }
                assertArrayEquals(x, pair(states, k), 1e-5);
                assertArrayEquals(single.lastStep().input(), pair(inputs, k), 1e-4);
            }
        }

        double[] before = pair(inputs, 1);
        states[2] = Double.NaN;
        loop.writeStates(states);
        assertEquals(MEMBERS - 1, loop.step());
        assertEquals(Status.NUMERICAL_FAILURE, loop.status(1));
        assertTrue(loop.iterations(0) > 0);
        loop.readInputs(inputs);
        assertArrayEquals(before, pair(inputs, 1));
        states[2] = 1;
        loop.writeStates(states);
        assertEquals(MEMBERS, loop.step());
    }

    private static Routine attachPlant(DeviceLoop loop) {
        return loop.attach(new Routine()
                .launch(
                        MEMBERS,
                        1,
                        id -> new TaskPackage(id, DeviceLoopTest::simulate, CONTEXT, loop.states(), loop.inputs())));
    }

    private static Dynamics model(int k) {
        return Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0, 0}, {0.1 + 0.02 * k, 0.05}})
                .withOffset(new double[] {0, -0.004 * k});
    }

    private static LinearMpc onDevice(LinearMpc problem) {
        return problem.settings(CPU.withDevice(TestDevice.get().id()).withTolerance(1e-7));
    }

    private static double[] pair(double[] all, int member) {
        return Arrays.copyOfRange(all, 2 * member, 2 * member + 2);
    }
}
