package dev.squall.mpc.koopman;

/** What rotors exert: a thrust along the body's z axis, and a torque about the centre of mass in the body's frame. */
public record Wrench(double thrust, Vector3 torque) {
    Wrench meanWith(Wrench other) {
        return new Wrench((thrust + other.thrust) / 2, torque.plus(other.torque).times(0.5));
    }

    Wrench plus(double factor, Wrench other) {
        return new Wrench(thrust + factor * other.thrust, torque.plus(other.torque.times(factor)));
    }
}
