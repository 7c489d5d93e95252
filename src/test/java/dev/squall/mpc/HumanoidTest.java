package dev.squall.mpc;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.SharedData;
import dev.squall.engine.VectorMath;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The linearised Unitree G1, three of whose closed-loop modes lie within 1e-7 of the unit circle. */
class HumanoidTest {
    private static final int FORWARD_SPEED = 35;

    private final double[][] q = read("Q");
    private final Dynamics model = Dynamics.of(read("A"), read("B"));
    private final LinearMpc mpc = LinearMpc.of(model, Weights.of(q, read("R"))).horizon(10);

    HumanoidTest() throws IOException {}

    /** The stored gain solves the equation less exactly, so the sharp test is that more stages change nothing. */
    @Test
    void doublingFindsTheStoredGainAndAFixedPoint() throws IOException {
        double[][] gain = read("K");
        try (Controller controller = mpc.horizon(1).build();
                Controller longer = mpc.horizon(10).build()) {
            assertEquals(Terminal.Kind.RICCATI, controller.terminal());
            for (int j = 0; j < model.states(); j++) {
                int column = j;
                double[] x = new double[model.states()];
                x[j] = -1;
                double[] expected =
                        Arrays.stream(gain).mapToDouble(row -> row[column]).toArray();
                assertArrayEquals(expected, controller.step(x).input(), 3e-3, "state " + j);
                assertArrayEquals(controller.lastStep().input(), longer.step(x).input(), 1e-7, "state " + j);
            }
        }
    }

    @Test
    void aLooseToleranceCostsNoMoreThanAnExactSolve() throws IOException {
        LinearMpc bounded = mpc.inputBounds(read("umin")[0], read("umax")[0]);
        Settings loose = Settings.defaults().withTolerance(1e-4);
        double exact = costOfPush(bounded.settings(loose.withTolerance(1e-9).withMethod(Method.IPM)));
        assertEquals(exact, costOfPush(bounded.settings(loose)), 1e-6 * exact);
        assertEquals(exact, costOfPush(bounded.settings(loose.withMethod(Method.ADMM))), 6e-4 * exact);
    }

    private double costOfPush(LinearMpc problem) {
        double[] x = new double[model.states()];
        x[FORWARD_SPEED] = 0.4;
        double cost = 0;
        int constrained = 0;
        try (Controller controller = problem.build()) {
            for (int t = 0; t < 200; t++) {
                Step step = controller.step(x);
                assertEquals(Status.SOLVED, step.status());
                constrained += Math.min(1, step.iterations());
                x = model.next(x, step.input());
                cost += Arrays.stream(step.input()).map(u -> u * u).sum();
                for (int i = 0; i < x.length; i++) {
                    cost += x[i] * VectorMath.dot(q[i], 0, x, x.length);
                }
            }
        }
        assertTrue(constrained > 5, constrained + " steps had an active bound");
        return cost;
    }

    private static double[][] read(String name) throws IOException {
        return Files.readAllLines(SharedData.path("robots/unitree-g1/" + name + ".csv")).stream()
                .map(line -> Arrays.stream(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
    }
}
