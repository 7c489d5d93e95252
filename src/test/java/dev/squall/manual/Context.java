package dev.squall.manual;

import static dev.squall.demo.RigidBodyQuadrotor.X2;

import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Plan;
import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Envelope;
import dev.squall.mpc.koopman.Matrix3;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.Setpoint;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.solver.Solver;
import java.util.Collections;
import java.util.List;

/** What the manual's samples take for granted, under the manual's names. */
public abstract class Context implements AutoCloseable {
    protected final Settings settings = Settings.defaults();
    private int steps;

    static Class<? extends Context> of(String page) {
        return switch (page) {
            case "README", "mpc", "real-time", "scenarios" -> Control.class;
            case "demos" -> Flight.class;
            default -> Programming.class;
        };
    }

    public abstract void run() throws Exception;

    protected boolean running() {
        return steps++ < 3;
    }

    @Override
    public void close() {}

    /** A quadratic program over two stages, with one input and one row in each. */
    public abstract static class Programming extends Context {
        protected final double[][] P = {{2, 1}, {1, 2}};
        protected final double[][] A = {{1, 1}, {1, -1}};
        protected final double[] q = {-4, -1};
        protected final double[] l = {-1, -1};
        protected final double[] u = {1, 1};
        protected final double[] lb = {-2, -2};
        protected final double[] ub = {2, 2};
        protected final double[] nextQ = {-3, -1};
        protected final double[] nextU = {0.5, 1};
        protected final double[] x = new double[2];
        protected final double[] y = new double[2];
        protected final double[] z = new double[2];
        protected final int horizon = 2;
        protected final int inputs = 1;
        protected final int rowsPerStage = 1;
        protected final Qp qp = Qp.of(P, q).withRows(A, l, u).withBounds(lb, ub);
        protected final Solver solver = Solver.create(qp, settings);

        @Override
        public void close() {
            solver.close();
        }
    }

    /** A cart, and a controller that has taken one step. */
    public abstract static class Control extends Context {
        protected final double[][] A = {{1, 0.1}, {0, 1}};
        protected final double[][] B = {{0.005}, {0.1}};
        protected final double[][] Q = {{10, 0}, {0, 1}};
        protected final double[][] R = {{0.1}};
        protected final double[] lo = {-1};
        protected final double[] hi = {1};
        protected final double[] typicalState = {2, 0};
        protected final double[] preview = {1, 0};
        protected final Limit contacts = Limit.onInputs(new double[] {0}, hi);
        protected final LinearMpc mpc = LinearMpc.of(A, B, Q, R).horizon(20).inputBounds(lo, hi);
        protected final Controller controller = mpc.build();
        protected double[] x = {2, 0};

        protected Control() {
            controller.step(x);
        }

        protected double[] measure() {
            return x;
        }

        protected void apply(double[] input) {
            x = next(x, input);
        }

        protected double[] next(double[] state, double[] input) {
            return Dynamics.of(A, B).next(state, input);
        }

        protected List<Dynamics> along(Plan plan, int age, double[] state) {
            return Collections.nCopies(plan.horizon(), Dynamics.of(A, B));
        }

        @Override
        public void close() {
            controller.close();
        }
    }

    /** A quadrotor that should hover where it is. */
    public abstract static class Flight extends Context {
        private final Vector3 wide = new Vector3(10, 10, 10);
        protected final Airframe airframe = X2;
        protected final Envelope envelope = new Envelope(wide, wide, wide);
        protected final Motion measured = new Motion(Vector3.Z, Vector3.ZERO, Matrix3.IDENTITY, Vector3.ZERO);
        protected final List<Setpoint> setpoints = Collections.nCopies(10, Setpoint.on(_ -> Vector3.Z, 0, airframe));
    }
}
