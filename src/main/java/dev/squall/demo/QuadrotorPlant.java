package dev.squall.demo;

import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Motion;

/** A simulated quadrotor. */
public interface QuadrotorPlant {
    Airframe airframe();

    Motion motion();

    void place(Motion motion);

    /** Holds the rotors' commands for this time. */
    void fly(double[] commands, double seconds);
}
