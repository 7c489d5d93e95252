package dev.squall.engine.step;

import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;

/**
 * How well some multipliers solve a controller's problem.
 *
 * @param finished whether iteration has ended, for any reason
 * @param feasibility the largest {@link #error} of a row, each that has a multiplier being judged against that bound
 * @param terms the sum of each multiplier's magnitude times its row's length
 * @param reach the largest ratio of a row's length to the scale on which it is judged
 */
public record Fit(
        boolean finished,
        int iterations,
        double feasibility,
        double gap,
        double objective,
        double terms,
        double reach) {
    /** Searches aim at this share of the tolerance, and a soft row's price is as exact. */
    public static final double MARGIN = 0.01;

    /** Returns the tolerance at which a row of this least scale counts as being at a bound. */
    public static double error(double value, double bound, double size) {
        return Math.abs(value - bound) / Math.max(size, Math.abs(bound));
    }

    /** Clears the trace of a multiplier that an interior point leaves on every row, lest a search hold them all. */
    public static void clearTraces(double[] multipliers, double tolerance) {
        double largest = 0;
        for (double y : multipliers) {
            largest = Math.max(largest, Math.abs(y));
        }
        for (int i = 0; i < multipliers.length; i++) {
            multipliers[i] = Math.abs(multipliers[i]) > MARGIN * tolerance * largest ? multipliers[i] : 0;
        }
    }

    /** Tells whether a multiplier has reached the price at which its row gives way. */
    public static boolean givesWay(double multiplier, double price) {
        return Math.abs(multiplier) > (1 - MARGIN) * price;
    }

    /**
     * Applies the stopping rule. Only round-off mars stationarity, and it may also hide in rows' values that come straight
     * from the multipliers.
     */
    public static boolean passes(
            double feasibility,
            double gap,
            double objective,
            double terms,
            double reach,
            double scale,
            double tolerance) {
        double hidden = Math.ulp(1.0) * reach * terms / scale;
        double optimality = Math.max(
                StoppingRule.error(0, scale, terms), StoppingRule.error(Math.abs(gap), Math.max(scale, objective), 0));
        return StoppingRule.verdict(feasibility + hidden, optimality, tolerance, Status.NUMERICAL_FAILURE)
                == Status.SOLVED;
    }

    public boolean passes(double scale, double tolerance) {
        return finished && passes(feasibility, gap, objective, terms, reach, scale, tolerance);
    }
}
