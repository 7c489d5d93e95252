package dev.squall.bench.loop;

import dev.squall.mpc.Dynamics;
import dev.squall.mpc.koopman.Matrix3;
import dev.squall.mpc.koopman.Vector3;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * A single rigid body on four massless legs. Its state is its roll, pitch and yaw, its position, its rate of turn and
 * its velocity in the world, and gravity. The inputs are the forces on the feet: front left, front right, then the rear.
 */
final class Quadruped {
    static final int FEET = 4;
    static final int STATES = 13;
    static final int INPUTS = 3 * FEET;

    static final int POSITION = 3;
    static final int TURNING = 6;
    static final int VELOCITY = 9;
    static final int GRAVITY = 12;

    static final double MASS = 12;

    private static final Matrix3 INERTIA =
            new Matrix3(Vector3.X.times(0.07), Vector3.Y.times(0.26), Vector3.Z.times(0.24));
    private static final List<Vector3> AXES = List.of(Vector3.X, Vector3.Y, Vector3.Z);
    private static final int SUBSTEPS = 10;

    private Quadruped() {}

    /** Returns where a foot stands under its hip, from the centre of the body. */
    static Vector3 hip(int foot) {
        return new Vector3(foot < 2 ? 0.19 : -0.19, foot % 2 == 0 ? 0.11 : -0.11, 0);
    }

    /** Returns the exact step of the model of a level body whose feet are this far from its centre. */
    static Dynamics model(Vector3[] levers, double period) {
        DMatrixRMaj a = new DMatrixRMaj(STATES, STATES);
        DMatrixRMaj b = new DMatrixRMaj(STATES, INPUTS);
        for (int i = 0; i < TURNING; i++) {
            a.set(i, TURNING + i, 1);
        }
        a.set(VELOCITY + 2, GRAVITY, -1);
        double[] spin = new double[3];
        for (int j = 0; j < INPUTS; j++) {
            INERTIA.inverse().times(levers[j / 3].cross(AXES.get(j % 3))).copyTo(spin, 0);
            for (int i = 0; i < 3; i++) {
                b.set(TURNING + i, j, spin[i]);
            }
            b.set(VELOCITY + j % 3, j, 1 / MASS);
        }
        return Dynamics.of(a, b).discretised(period);
    }

    /** Simulates the nonlinear body under forces at fixed feet, and a push at its centre. */
    static double[] next(double[] state, Vector3[] feet, double[] forces, Vector3 push, double period) {
        double[] x = state.clone();
        double h = period / SUBSTEPS;
        for (int k = 0; k < SUBSTEPS; k++) {
            double[] slope = slope(x, feet, forces, push);
            double[] middle = new double[STATES];
            Arrays.setAll(middle, i -> x[i] + h / 2 * slope[i]);
            double[] better = slope(middle, feet, forces, push);
            Arrays.setAll(x, i -> x[i] + h * better[i]);
        }
        return x;
    }

    private static double[] slope(double[] x, Vector3[] feet, double[] forces, Vector3 push) {
        Vector3 force = push;
        Vector3 torque = Vector3.ZERO;
        for (int foot = 0; foot < FEET; foot++) {
            Vector3 own = Vector3.at(forces, 3 * foot);
            force = force.plus(own);
            torque = torque.plus(feet[foot].minus(Vector3.at(x, POSITION)).cross(own));
        }
        Matrix3 yawed = about(Vector3.Z, x[2]);
        Matrix3 pitched = yawed.times(about(Vector3.Y, x[1]));
        Matrix3 rotation = pitched.times(about(Vector3.X, x[0]));
        Matrix3 inertia = rotation.times(INERTIA).times(rotation.transposed());
        Vector3 turning = Vector3.at(x, TURNING);
        double[] slope = new double[STATES];
        new Matrix3(pitched.x(), yawed.y(), Vector3.Z).inverse().times(turning).copyTo(slope, 0);
        Vector3.at(x, VELOCITY).copyTo(slope, POSITION);
        inertia.inverse()
                .times(torque.minus(turning.cross(inertia.times(turning))))
                .copyTo(slope, TURNING);
        force.times(1 / MASS).minus(Vector3.Z.times(x[GRAVITY])).copyTo(slope, VELOCITY);
        return slope;
    }

    private static Matrix3 about(Vector3 axis, double angle) {
        Matrix3 hat = Matrix3.hat(axis);
        return Matrix3.IDENTITY
                .plus(hat.times(Math.sin(angle)))
                .plus(hat.times(hat).times(1 - Math.cos(angle)));
    }
}
