package dev.squall.demo;

import static dev.squall.mpc.koopman.Airframe.GRAVITY;
import static dev.squall.mpc.koopman.Airframe.ROTORS;

import dev.squall.mpc.Dynamics;
import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Matrix3;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.mpc.koopman.Wrench;

/** A quadrotor linearised at hover. The state is position, velocity, small angles and body rates; the inputs are its rotors'. */
final class HoverModel {
    static final int STATES = 12;
    static final int VELOCITY = 3;

    private static final int ANGLE = 6;
    private static final int RATE = 9;

    private HoverModel() {}

    /** Returns one step under the wind's steady force. */
    static Dynamics of(Airframe airframe, Vector3 wind, double period) {
        double[][] a = new double[STATES][STATES];
        double[][] b = new double[STATES][ROTORS];
        for (int i = 0; i < 3; i++) {
            a[i][VELOCITY + i] = 1;
            a[ANGLE + i][RATE + i] = 1;
        }
        a[VELOCITY][ANGLE + 1] = GRAVITY;
        a[VELOCITY + 1][ANGLE] = -GRAVITY;
        for (int j = 0; j < ROTORS; j++) {
            Wrench effect = airframe.rotors().get(j).effect();
            Vector3 spin = airframe.inertia().inverse().times(effect.torque());
            b[VELOCITY + 2][j] = effect.thrust() / airframe.mass();
            b[RATE][j] = spin.x();
            b[RATE + 1][j] = spin.y();
            b[RATE + 2][j] = spin.z();
        }
        double[] c = new double[STATES];
        wind.times(1 / airframe.mass()).minus(Vector3.Z.times(GRAVITY)).copyTo(c, VELOCITY);
        return Dynamics.of(a, b).withOffset(c).discretised(period);
    }

    static double[] state(Motion motion) {
        double[] state = new double[STATES];
        Matrix3 rotation = motion.rotation();
        motion.position().copyTo(state, 0);
        motion.velocity().copyTo(state, VELOCITY);
        rotation.plus(rotation.transposed().times(-1)).times(0.5).vee().copyTo(state, ANGLE);
        motion.rate().copyTo(state, RATE);
        return state;
    }
}
