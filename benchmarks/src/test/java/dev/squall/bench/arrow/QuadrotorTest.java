package dev.squall.bench.arrow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuadrotorTest {
    private static final int STATES = Quadrotor.STATES;

    @Test
    void derivativesMatchCentralDifferences() {
        Quadrotor quadrotor = new Quadrotor(1.1, new double[] {0.2, -0.1, 0.3});
        double[] point =
                new Random(3).doubles(STATES + Quadrotor.INPUTS, -0.5, 0.5).toArray();
        Dual[] exact = quadrotor.step(point, 0.1);
        for (int j = 0; j < point.length; j++) {
            double[] ahead = point.clone();
            double[] behind = point.clone();
            ahead[j] += 1e-6;
            behind[j] -= 1e-6;
            for (int i = 0; i < STATES; i++) {
                double change = quadrotor.step(ahead, 0.1)[i].value - quadrotor.step(behind, 0.1)[i].value;
                assertEquals(change / 2e-6, exact[i].gradient[j], 1e-8);
            }
        }
    }

    @Test
    void hoversInStillAirOnItsOwnWeight() {
        double[] point = new double[STATES + Quadrotor.INPUTS];
        Arrays.fill(point, STATES, point.length, 2 * Quadrotor.GRAVITY / Quadrotor.INPUTS);
        for (Dual state : new Quadrotor(2, new double[3]).step(point, 0.1)) {
            assertEquals(0, state.value, 1e-15);
        }
    }
}
