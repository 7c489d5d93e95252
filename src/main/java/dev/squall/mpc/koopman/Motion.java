package dev.squall.mpc.koopman;

/**
 * The state of a rigid body, in SI units.
 *
 * @param position of the centre of mass in the world, whose z axis points up
 * @param velocity of the centre of mass in the world
 * @param rotation from the body's frame to the world's
 * @param rate the angular velocity in the body's frame
 */
public record Motion(Vector3 position, Vector3 velocity, Matrix3 rotation, Vector3 rate) {
    /** Returns this motion with its position measured from another origin. */
    public Motion from(Vector3 origin) {
        return new Motion(position.minus(origin), velocity, rotation, rate);
    }

    Motion meanWith(Motion other) {
        return new Motion(
                position.plus(other.position).times(0.5),
                velocity.plus(other.velocity).times(0.5),
                rotation.plus(other.rotation).times(0.5),
                rate.plus(other.rate).times(0.5));
    }
}
