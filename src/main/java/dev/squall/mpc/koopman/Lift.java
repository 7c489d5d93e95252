package dev.squall.mpc.koopman;

import static dev.squall.mpc.koopman.Airframe.GRAVITY;

import java.util.Arrays;

/**
 * The 45 coordinates X in which a quadrotor's dynamics read {@code Ẋ = AX + B(x)(f, τ) + c(x)}, with A constant.
 *
 * <p>They are three chains of three vectors, p, y and h, which start from the position, the velocity and gravity in the
 * body's frame and go on by {@code a ↦ a × ω}; then the rotation R and its derivative.
 */
final class Lift {
    static final int STATES = 45;
    static final int P = 0;
    static final int Y = 9;
    static final int H = 18;
    static final int ROTATION = 27;
    static final int TURNING = 36;

    /** A⁵ = 0, so the exponential's series ends. */
    private static final int HIGHEST_POWER = 4;

    private final Airframe airframe;
    private final Matrix3 inverseInertia;

    Lift(Airframe airframe) {
        this.airframe = airframe;
        inverseInertia = airframe.inertia().inverse();
    }

    static double[] of(Motion motion) {
        double[] lifted = new double[STATES];
        Matrix3 toBody = motion.rotation().transposed();
        Vector3 rate = motion.rate();
        chain(toBody.times(motion.position()), rate).copyTo(lifted, P);
        chain(toBody.times(motion.velocity()), rate).copyTo(lifted, Y);
        chain(toBody.z().times(-GRAVITY), rate).copyTo(lifted, H);
        motion.rotation().copyTo(lifted, ROTATION);
        motion.rotation().times(Matrix3.hat(rate)).copyTo(lifted, TURNING);
        return lifted;
    }

    static Motion motion(double[] lifted) {
        Matrix3 rotation = Matrix3.at(lifted, ROTATION);
        return new Motion(
                rotation.times(Vector3.at(lifted, P)),
                rotation.times(Vector3.at(lifted, Y)),
                rotation,
                rotation.transposed().times(Matrix3.at(lifted, TURNING)).vee());
    }

    /** Replaces X by AX. Each entry comes from later ones alone, so no second array is needed. */
    static void drift(double[] lifted) {
        for (int chain = P; chain <= H; chain += 9) {
            for (int i = chain; i < chain + 6; i++) {
                lifted[i] = lifted[i + 3] + (chain < H ? lifted[i + 9] : 0);
            }
            Arrays.fill(lifted, chain + 6, chain + 9, 0);
        }
        System.arraycopy(lifted, TURNING, lifted, ROTATION, 9);
        Arrays.fill(lifted, TURNING, STATES, 0);
    }

    /** Returns B(x) times a wrench. */
    double[] response(Motion motion, Wrench wrench) {
        double[] response = new double[STATES];
        Matrix3 toBody = motion.rotation().transposed();
        Vector3 rate = motion.rate();
        Vector3 spinUp = inverseInertia.times(wrench.torque());
        Matrix3 lift = chain(Vector3.Z.times(wrench.thrust() / airframe.mass()), rate);
        chainChange(toBody.times(motion.position()), rate, spinUp).copyTo(response, P);
        chainChange(toBody.times(motion.velocity()), rate, spinUp).plus(lift).copyTo(response, Y);
        chainChange(toBody.z().times(-GRAVITY), rate, spinUp).copyTo(response, H);
        motion.rotation().times(Matrix3.hat(spinUp)).copyTo(response, TURNING);
        return response;
    }

    /** Returns c(x): the gyroscopic torque's response, and the terms that the chains and R's derivatives stop short of. */
    double[] remainder(Motion motion) {
        Vector3 rate = motion.rate();
        double[] lifted = of(motion);
        double[] remainder =
                response(motion, new Wrench(0, airframe.gyroscopicTorque(rate).times(-1)));
        for (int last = P + 6; last < ROTATION; last += 9) {
            Vector3 ofNextChain = last < H ? Vector3.at(lifted, last + 9) : Vector3.ZERO;
            Vector3.at(remainder, last)
                    .plus(Vector3.at(lifted, last).cross(rate))
                    .plus(ofNextChain)
                    .copyTo(remainder, last);
        }
        Matrix3.at(remainder, TURNING)
                .plus(Matrix3.at(lifted, TURNING).times(Matrix3.hat(rate)))
                .copyTo(remainder, TURNING);
        return remainder;
    }

    /** Returns where a state drifts to in this time: exp(At) times it. */
    static double[] drifted(double[] lifted, double seconds) {
        return series(lifted, seconds, 0);
    }

    /** Returns the change of state from a response that is held for this time: the integral of exp(At) times it. */
    static double[] held(double[] response, double seconds) {
        double[] change = series(response, seconds, 1);
        for (int i = 0; i < STATES; i++) {
            change[i] *= seconds;
        }
        return change;
    }

    /** Sums {@code (At)ʲ v / (j + shift)!} by Horner's rule, for a shift of 0 or 1. */
    private static double[] series(double[] v, double seconds, int shift) {
        double[] sum = v.clone();
        for (int j = HIGHEST_POWER; j > 0; j--) {
            drift(sum);
            double factor = seconds / (j + shift);
            for (int i = 0; i < STATES; i++) {
                sum[i] = v[i] + factor * sum[i];
            }
        }
        return sum;
    }

    private static Matrix3 chain(Vector3 first, Vector3 rate) {
        Vector3 second = first.cross(rate);
        return new Matrix3(first, second, second.cross(rate));
    }

    /** Returns the derivative of a chain as the rate changes. */
    private static Matrix3 chainChange(Vector3 first, Vector3 rate, Vector3 spinUp) {
        Vector3 second = first.cross(spinUp);
        return new Matrix3(Vector3.ZERO, second, first.cross(rate).cross(spinUp).plus(second.cross(rate)));
    }
}
