package dev.squall.mpc;

import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Status;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CpuSearchTest extends SearchContract {
    @Override
    protected Device device() {
        return Devices.CPU;
    }

    @Test
    void anInteriorPointStartsTheNextStepAsWellAsItsOwnAnswerWould() {
        LinearMpc mpc = Plants.cart()
                .horizon(80)
                .limit("speed", Limit.onStates(vector(-9, -0.3), vector(9, 0.3)).soft(5, 0));
        double[] x = {2, 0.6};
        try (Rig own = new Rig(mpc);
                Rig other = new Rig(mpc);
                Controller interior = mpc.settings(EXACT).build()) {
            own.solve(x);
            interior.step(x);
            Condensed answer = interior.condensed().orElseThrow();
            other.qp.moveTo(x);
            other.qp.condense();
            System.arraycopy(
                    answer.multipliers(),
                    0,
                    other.iterate.multipliers,
                    0,
                    answer.qp().rows());
            other.iterate.multipliersChanged();
            other.iterate.departures();
            other.search.adoptAnswer();

            double[] next = Plants.CART.next(x, own.input);
            assertEquals(Status.SOLVED, own.solve(next));
            assertEquals(Status.SOLVED, other.solve(next));
            assertEquals(own.search.iterations(), other.search.iterations(), 2);
        }
    }

    /** Two limits bound the same speed, so that their rows depend on each other, and no input reaches the third. */
    @ParameterizedTest
    @CsvSource({"5, 0", "0, 5", "5, 5", "0.01, 1e4", "1e4, 0.01", "300, 0"})
    void softLimitsThatGiveWayNeedNoSolver(double linear, double quadratic) {
        double[][] speed = {{0, 1}};
        LinearMpc mpc = Plants.cart()
                .limit("speed", Limit.onStates(speed, vector(-0.3), vector(0.3)).soft(linear, quadratic))
                .limit(
                        "crawl",
                        Limit.onStates(speed, vector(-0.1), vector(-0.1)).soft(linear / 2, 2 * quadratic))
                .limit(
                        "wall",
                        Limit.onBoth(new double[][] {{1, 0}}, new double[][] {{0}}, vector(-1), vector(1))
                                .soft(linear, quadratic));
        Random noise = new Random(2);
        try (Rig rig = new Rig(mpc);
                Controller exact = mpc.settings(EXACT).build()) {
            double[] x = {1.5, 0.6};
            for (int t = 0; t < 40; t++) {
                if (t == 20) {
                    rig.qp.matricesChanged();
                }
                assertEquals(Status.SOLVED, rig.solve(x), "step " + t);
                exact.step(x);
                assertArrayEquals(exact.plan().orElseThrow().state(9), rig.path(x).states[9], 1e-5, "step " + t);
                x = Plants.CART.withOffset(Plants.gaussian(noise, 2, 0.03)).next(x, rig.input);
            }
        }
    }
}
