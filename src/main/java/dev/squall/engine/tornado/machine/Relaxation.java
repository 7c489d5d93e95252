package dev.squall.engine.tornado.machine;

import static dev.squall.engine.Vec.GRADIENT;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;

/** What {@link Op.Iterate} does to a row after the product. Kernels keep the gradient inside the pull. */
public final class Relaxation {
    private Relaxation() {}

    /** Returns ζ, given t, S and Y/ρ. */
    public static double zeta(double t, double inside, double outside) {
        return inside + Op.Iterate.RELAXATION * (t - inside) + outside;
    }

    /** Returns the next S. */
    public static double project(double zeta, double lower, double upper, double cap, double give) {
        double clipped = Math.min(Math.max(zeta, lower), upper);
        double excess = zeta - clipped;
        return clipped + give * (excess - Math.min(Math.max(excess, -cap), cap));
    }

    public static double pull(double rho, double zeta, double inside, double offset) {
        return rho * inside - rho * (zeta - inside) + offset;
    }

    public static double gradient(double[] w, int s, int i) {
        double gradient = w[GRADIENT * s + i];
        return i < (int) w[VARIABLES] ? gradient : 0.0;
    }
}
