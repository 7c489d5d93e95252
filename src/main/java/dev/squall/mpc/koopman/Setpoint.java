package dev.squall.mpc.koopman;

import java.util.function.DoubleFunction;

/** A point of a reference: a motion, and the wrench that keeps a quadrotor on it. */
public record Setpoint(Motion motion, Wrench wrench) {
    /** Derivatives up to the fourth are centred differences over this time, which balances their two errors. */
    private static final double SECONDS = 2e-3;

    /**
     * Returns the setpoint at one time of a smooth path, with the nose towards +x.
     *
     * @param path the position at each time in seconds
     */
    public static Setpoint on(DoubleFunction<Vector3> path, double time, Airframe airframe) {
        DoubleFunction<Vector3> velocity = derivative(path);
        DoubleFunction<Vector3> lift = t -> derivative(velocity).apply(t).plus(Vector3.Z.times(Airframe.GRAVITY));
        DoubleFunction<Matrix3> rotation = t -> tiltedTo(lift.apply(t));
        DoubleFunction<Vector3> rate = t -> rotation.apply(t - SECONDS)
                .transposed()
                .times(rotation.apply(t + SECONDS))
                .vee()
                .times(0.5 / SECONDS);
        Motion motion = new Motion(path.apply(time), velocity.apply(time), rotation.apply(time), rate.apply(time));
        Vector3 torque =
                airframe.inertia().times(derivative(rate).apply(time)).plus(airframe.gyroscopicTorque(motion.rate()));
        return new Setpoint(
                motion, new Wrench(airframe.mass() * lift.apply(time).length(), torque));
    }

    private static DoubleFunction<Vector3> derivative(DoubleFunction<Vector3> f) {
        return t -> f.apply(t + SECONDS).minus(f.apply(t - SECONDS)).times(0.5 / SECONDS);
    }

    private static Matrix3 tiltedTo(Vector3 lift) {
        Vector3 up = lift.direction();
        Vector3 left = up.cross(Vector3.X).direction();
        return new Matrix3(left.cross(up), left, up);
    }
}
