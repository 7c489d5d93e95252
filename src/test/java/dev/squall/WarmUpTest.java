package dev.squall;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.qp.Change;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A warm-up leaves no trace but compiled code. */
class WarmUpTest {
    private static final Duration TIME = Duration.ofMillis(200);
    private static final double[][] IDENTITY = {{1, 0}, {0, 1}};
    private static final double[][] A = {{1, 0.1}, {0, 1}};

    @Test
    void aSolverKeepsItsProblem() {
        Qp qp = Qp.of(IDENTITY, new double[] {-2, -1})
                .withRows(new double[][] {{1, 1}}, new double[] {0.5}, new double[] {1})
                .withBounds(new double[] {0, 0}, new double[] {0.75, 5});
        try (Solver solver = Solver.create(qp, Settings.defaults())) {
            solver.warmUp(TIME, Change.none().withA(new double[][] {{3, -1}}));
            assertThrows(
                    InvalidProblemException.class,
                    () -> solver.warmUp(TIME, Change.none().withQ(new double[3])));
            Solution solution = solver.solve();
            assertEquals(Status.SOLVED, solution.status());
            assertArrayEquals(new double[] {0.75, 0.25}, solution.x(), 1e-5);
        }
    }

    @Test
    void aControllerStartsAsANewOneWould() {
        LinearMpc cart = LinearMpc.of(A, new double[][] {{0.005}, {0.1}}, IDENTITY, new double[][] {{0.1}})
                .horizon(20)
                .rateBounds(new double[] {-0.3}, new double[] {0.3})
                .stateBounds(new double[] {-3, -3}, new double[] {3, 3})
                .offsetFree(new double[][] {{1, 0}}, 0.1)
                .delay(1);
        double[] state = {1, 0};
        try (Controller warmed = cart.build();
                Controller fresh = cart.build()) {
            warmed.warmUp(TIME, state, cart.dynamics(Dynamics.of(A, new double[][] {{0.01}, {0.2}})));
            assertSame(cart, warmed.problem());
            assertThrows(IllegalStateException.class, warmed::lastStep);
            for (int step = 0; step < 3; step++) {
                assertArrayEquals(fresh.step(state).input(), warmed.step(state).input(), 1e-6);
            }
        }
    }
}
