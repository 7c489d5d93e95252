package dev.squall.demo;

import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Airframe.Rotor;
import dev.squall.mpc.koopman.Matrix3;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.mpc.koopman.Wrench;
import java.util.List;

/** A rigid body under gravity, its rotors and the wind, without drag, integrated by the classical Runge-Kutta method. */
public final class RigidBodyQuadrotor implements QuadrotorPlant {
    /** The Skydio X2, as modelled in MuJoCo Menagerie. Commands are thrusts in newtons. */
    public static final Airframe X2 = new Airframe(
            1.325,
            new Matrix3(
                    new Vector3(0.0366517, 0, -0.0021),
                    new Vector3(0, 0.0254117, 0),
                    new Vector3(-0.0021, 0, 0.060528)),
            List.of(x2Rotor(-1, -1), x2Rotor(-1, 1), x2Rotor(1, 1), x2Rotor(1, -1)));

    private static final double LONGEST_STEP = 5e-3;

    private final Airframe airframe;
    private Vector3 wind = Vector3.ZERO;
    private Motion motion = new Motion(Vector3.ZERO, Vector3.ZERO, Matrix3.IDENTITY, Vector3.ZERO);

    public RigidBodyQuadrotor(Airframe airframe) {
        this.airframe = airframe;
    }

    @Override
    public Airframe airframe() {
        return airframe;
    }

    @Override
    public Motion motion() {
        return motion;
    }

    @Override
    public void place(Motion motion) {
        this.motion = motion;
    }

    /** Sets the force of the wind, which is zero at first. */
    public void blow(Vector3 force) {
        wind = force;
    }

    @Override
    public void fly(double[] commands, double seconds) {
        Wrench wrench = airframe.wrench(commands);
        int steps = (int) Math.ceil(seconds / LONGEST_STEP);
        double h = seconds / steps;
        for (int step = 0; step < steps; step++) {
            Motion k1 = slope(motion, wrench);
            Motion k2 = slope(moved(motion, k1, h / 2), wrench);
            Motion k3 = slope(moved(motion, k2, h / 2), wrench);
            Motion k4 = slope(moved(motion, k3, h), wrench);
            motion = moved(moved(moved(moved(motion, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
        }
    }

    /** Returns the time derivative of each part of a motion. */
    private Motion slope(Motion at, Wrench wrench) {
        Vector3 lift = at.rotation().z().times(wrench.thrust()).plus(wind).times(1 / airframe.mass());
        return new Motion(
                at.velocity(),
                lift.minus(Vector3.Z.times(Airframe.GRAVITY)),
                at.rotation().times(Matrix3.hat(at.rate())),
                airframe.inertia().inverse().times(wrench.torque().minus(airframe.gyroscopicTorque(at.rate()))));
    }

    private static Motion moved(Motion from, Motion slope, double seconds) {
        return new Motion(
                from.position().plus(slope.position().times(seconds)),
                from.velocity().plus(slope.velocity().times(seconds)),
                from.rotation().plus(slope.rotation().times(seconds)),
                from.rate().plus(slope.rate().times(seconds)));
    }

    private static Rotor x2Rotor(int front, int left) {
        return new Rotor(new Wrench(1, new Vector3(0.18 * left, -0.14 * front, -0.0201 * front * left)), 0, 13);
    }
}
