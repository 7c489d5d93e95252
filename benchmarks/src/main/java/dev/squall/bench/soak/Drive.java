package dev.squall.bench.soak;

import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Step;
import dev.squall.mpc.Weights;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Two carts joined by a spring, between walls, that are knocked about so that their motors often saturate. The right
 * input at each state comes from another method at a far tighter tolerance: the interior-point method on the CPU.
 */
record Drive(LinearMpc problem, List<double[]> states, List<double[]> inputs) {
    /** Two positions, then two speeds. */
    static final int STATES = 4;

    static final int INPUTS = 2;

    private static final int HORIZON = 15;
    private static final int STEPS = 500;
    private static final int STEPS_PER_KNOCK = 3;
    private static final double WALL = 4;
    private static final double TOP_SPEED = 1.5;
    private static final Settings EXACT =
            Settings.defaults().withDevice("cpu").withMethod(Method.IPM).withTolerance(1e-9);

    static Drive record(double stiffness) {
        double[][] a = {{0, 0, 1, 0}, {0, 0, 0, 1}, {-stiffness, stiffness, 0, 0}, {stiffness, -stiffness, 0, 0}};
        Dynamics dynamics =
                Dynamics.of(a, new double[][] {{0, 0}, {0, 0}, {1, 0}, {0, 1}}).discretised(0.1);
        DMatrixRMaj effort = CommonOps_DDRM.diag(0.1, 0.1);
        LinearMpc problem = LinearMpc.of(dynamics, Weights.of(CommonOps_DDRM.diag(100, 100, 1, 1), effort))
                .horizon(HORIZON)
                .inputBounds(new double[] {-1, -1}, new double[] {1, 1})
                .stateBounds(
                        new double[] {-WALL, -WALL, -TOP_SPEED, -TOP_SPEED},
                        new double[] {WALL, WALL, TOP_SPEED, TOP_SPEED});
        SplittableRandom random = new SplittableRandom(Double.hashCode(stiffness));
        Drive drive = new Drive(problem, new ArrayList<>(), new ArrayList<>());
        double[] state = {1, 0.5, 0, 0};
        try (Controller exact = problem.settings(EXACT).build()) {
            for (int t = 0; t < STEPS; t++) {
                Step step = exact.step(state);
                if (step.status() != Status.SOLVED) {
                    throw new IllegalStateException("the reference controller ended with " + step);
                }
                drive.states.add(state);
                drive.inputs.add(step.input());
                state = dynamics.next(state, step.input());
                if (t % STEPS_PER_KNOCK == 0) {
                    state[2 + random.nextInt(2)] = random.nextDouble(-1, 1);
                }
            }
        }
        return drive;
    }

    /** Makes a state one from which the carts can be stopped for a few stages, but not in time. */
    static void headForTheWall(double[] state) {
        for (int cart = 0; cart < 2; cart++) {
            state[cart] = WALL - 0.5;
            state[2 + cart] = 1.4;
        }
    }
}
