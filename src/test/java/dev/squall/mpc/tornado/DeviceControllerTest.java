package dev.squall.mpc.tornado;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.TestDevice;
import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Step;
import dev.squall.mpc.Weights;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import org.junit.jupiter.api.Test;

class DeviceControllerTest {
    private static Dynamics cart(double mass) {
        return Dynamics.of(new double[][] {{0, 1}, {0, 0}}, new double[][] {{0}, {1 / mass}})
                .discretised(0.1);
    }

    @Test
    void aChangingModelWithASoftLimitMatchesTheCpu() {
        Device device = TestDevice.get();
        Settings onDevice = Settings.defaults().withDevice(device.id());
        LinearMpc mpc = LinearMpc.of(cart(1), Weights.of(new double[][] {{10, 0}, {0, 1}}, new double[][] {{0.1}}))
                .horizon(13)
                .inputBounds(new double[] {-1}, new double[] {1})
                .limit(
                        "speed",
                        Limit.onStates(new double[][] {{0, 1}}, new double[] {-0.3}, new double[] {0.3})
                                .soft(5, 5));
        try (Controller expected = mpc.build();
                Controller actual = mpc.settings(onDevice).build()) {
            assertEquals(device, actual.device());
            double[] x = {0.6, 0};
            for (int t = 0; t < 12; t++) {
                Dynamics model = cart(t < 6 ? 1 : 0.2 * t);
                expected.update(expected.problem().dynamics(model));
                actual.update(actual.problem().dynamics(model));
                Step step = actual.step(x);
                assertEquals(Status.SOLVED, step.status());
                assertArrayEquals(expected.step(x).input(), step.input(), 1e-4);
                x = model.next(x, step.input());
            }
        }
    }
}
