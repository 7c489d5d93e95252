package dev.squall.mpc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.qp.Status;
import org.junit.jupiter.api.Test;

class FirstTest {
    @Test
    void regulatesADoubleIntegrator() {
        Dynamics model = Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0.005}, {0.1}});
        LinearMpc mpc = LinearMpc.of(model, Weights.of(new double[][] {{10, 0}, {0, 1}}, new double[][] {{0.1}}))
                .horizon(20)
                .inputBounds(new double[] {-1}, new double[] {1})
                .stateBounds(new double[] {-1e30, -0.8}, new double[] {1e30, 0.8});
        try (Controller controller = mpc.build()) {
            double[] x = {2, 0};
            for (int t = 0; t < 100; t++) {
                controller.update(mpc.dynamics(Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {
                    {0.005 + 1e-7 * t}, {0.1}
                })));
                Step step = controller.step(x);
                assertEquals(Status.SOLVED, step.status());
                x = model.next(x, step.input());
                assertEquals(0, x[1], 0.80001);
            }
            assertEquals(0, x[0], 1e-6);
        }
    }
}
