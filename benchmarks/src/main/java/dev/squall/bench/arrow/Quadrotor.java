package dev.squall.bench.arrow;

import java.util.Arrays;

/**
 * A quadrotor in a steady wind. Its state is position, velocity, ZYX Euler angles and body rates, and its inputs are
 * four rotor thrusts.
 */
final class Quadrotor {
    static final int STATES = 12;
    static final int INPUTS = 4;
    static final double GRAVITY = 9.81;

    private static final double[] INERTIA = {0.010, 0.010, 0.018};
    private static final double ARM = 0.17;
    private static final double YAW_PER_THRUST = 0.016;
    private static final double DRAG = 0.3;
    private static final double DAMPING = 0.05;

    private final double mass;
    private final double[] wind;

    Quadrotor(double mass, double[] wind) {
        this.mass = mass;
        this.wind = wind.clone();
    }

    /** Returns the state one Runge-Kutta step on from a state and input, differentiated with respect to both. */
    Dual[] step(double[] stateAndInput, double seconds) {
        Dual[] start = Dual.variables(stateAndInput);
        Dual[] k1 = rates(start);
        Dual[] k2 = rates(moved(start, seconds / 2, k1));
        Dual[] k3 = rates(moved(start, seconds / 2, k2));
        Dual[] k4 = rates(moved(start, seconds, k3));
        Dual[] next = new Dual[STATES];
        Arrays.setAll(
                next,
                i -> start[i].plus(
                        seconds / 6, k1[i].plus(2, k2[i]).plus(2, k3[i]).plus(k4[i])));
        return next;
    }

    private static Dual[] moved(Dual[] start, double seconds, Dual[] rates) {
        Dual[] moved = start.clone();
        for (int i = 0; i < STATES; i++) {
            moved[i] = start[i].plus(seconds, rates[i]);
        }
        return moved;
    }

    private Dual[] rates(Dual[] w) {
        Dual[] angle = Arrays.copyOfRange(w, 6, 9);
        Dual[] omega = Arrays.copyOfRange(w, 9, STATES);
        Dual[] u = Arrays.copyOfRange(w, STATES, STATES + INPUTS);
        Dual[] sin = {angle[0].sin(), angle[1].sin(), angle[2].sin()};
        Dual[] cos = {angle[0].cos(), angle[1].cos(), angle[2].cos()};

        Dual thrust = u[0].plus(u[1]).plus(u[2]).plus(u[3]);
        Dual lean = cos[0].times(sin[1]);
        Dual[] up = {
            lean.times(cos[2]).plus(sin[0].times(sin[2])),
            lean.times(sin[2]).minus(sin[0].times(cos[2])),
            cos[0].times(cos[1])
        };
        Dual yawRate = sin[0].times(omega[1]).plus(cos[0].times(omega[2])).over(cos[1]);
        Dual[] angleRate = {
            omega[0].plus(sin[1].times(yawRate)), cos[0].times(omega[1]).minus(sin[0].times(omega[2])), yawRate
        };
        Dual[] torque = {
            u[1].minus(u[3]).times(ARM),
            u[2].minus(u[0]).times(ARM),
            u[0].minus(u[1]).plus(u[2]).minus(u[3]).times(YAW_PER_THRUST)
        };

        Dual[] rates = new Dual[STATES];
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            Dual force = up[i].times(thrust).plus(-DRAG, w[3 + i]);
            Dual moment = torque[i].plus(INERTIA[j] - INERTIA[k], omega[j].times(omega[k]));
            rates[i] = w[3 + i];
            rates[3 + i] = force.times(1 / mass).plus(wind[i] - (i == 2 ? GRAVITY : 0));
            rates[6 + i] = angleRate[i];
            rates[9 + i] = moment.times(1 / INERTIA[i]).plus(-DAMPING, omega[i]);
        }
        return rates;
    }
}
