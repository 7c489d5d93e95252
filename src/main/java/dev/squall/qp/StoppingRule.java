package dev.squall.qp;

import org.jspecify.annotations.Nullable;

/**
 * What "solved" means, for every method and device. Each test is reduced to its error: the smallest tolerance at which
 * it holds.
 */
public final class StoppingRule {
    private static final double ROUND_OFF = 1e-13;
    private static final double MOST_ROUND_OFF = 1e-6;
    private static final double EVALUATION_ERROR = 0x1p-52;
    private static final double INACCURACY = 1000;

    private StoppingRule() {}

    /**
     * Returns the error of a residual that is judged on a scale and whose terms' magnitudes sum to {@code terms}. Round-off
     * is allowed for, less what another order of summation could add, so the claim holds whoever checks it.
     */
    public static double error(double residual, double scale, double terms) {
        double allowed = ROUND_OFF * terms < MOST_ROUND_OFF * scale ? ROUND_OFF * terms : MOST_ROUND_OFF * scale;
        return (residual - allowed + EVALUATION_ERROR * terms) / scale;
    }

    /** Returns the least scale of the cost. */
    public static double leastCostScale(Matrix p, double[] q) {
        double largest = p.largest();
        for (int j = 0; j < q.length && largest < 1; j++) {
            largest = Math.max(largest, Math.abs(q[j]));
        }
        return leastScale(largest);
    }

    /** Returns the least scale of a row whose largest entry is given. */
    public static double leastScale(double largestEntry) {
        return largestEntry > 0 ? Math.min(1, largestEntry) : 1;
    }

    /** Returns the status that ends a solve at a point with this error, or null if the solve may go on. */
    public static @Nullable Status ending(double error, double tolerance, boolean outOfIterations, boolean outOfTime) {
        if (error <= tolerance) {
            return Status.SOLVED;
        }
        if (outOfIterations || outOfTime) {
            return outOfIterations ? Status.ITERATION_LIMIT : Status.TIME_LIMIT;
        }
        return Double.isNaN(error) ? Status.NUMERICAL_FAILURE : null;
    }

    /** Returns the status of a point at which a solve has stopped for the given reason. NaN passes no test. */
    public static Status verdict(double feasibility, double optimality, double tolerance, Status reason) {
        if (feasibility <= tolerance && optimality <= tolerance) {
            return Status.SOLVED;
        }
        boolean close = feasibility <= tolerance && optimality <= INACCURACY * tolerance;
        return close && reason == Status.NUMERICAL_FAILURE ? Status.INACCURATE : reason;
    }
}
