package dev.squall.qp;

import java.util.Arrays;

/** What "infeasible" and "unbounded" mean: the tests that a certificate must pass, in the caller's units. */
public final class Certificates {
    /** How nearly a sum must cancel: half the documented 1e-9, so the claim holds in any order of summation. */
    public static final double CANCELLATION = 0.5e-9;

    private Certificates() {}

    /** Tells whether multipliers y of the rows and z of the bounds prove that no point is feasible. */
    public static boolean provesInfeasible(Qp qp, double[] y, double[] z, double tolerance) {
        double[] sums = z.clone();
        double[] terms = Arrays.stream(z).map(Math::abs).toArray();
        double[] l = qp.l();
        double[] u = qp.u();
        double[] lb = qp.lb();
        double[] ub = qp.ub();
        double margin = 0;
        for (int j = 0; j < z.length; j++) {
            margin += loosenedSupport(z[j], lb[j], ub[j], 1, tolerance);
        }
        for (int i = 0; i < y.length; i++) {
            if (y[i] != 0 && qp.isSoft(i)) {
                return false;
            }
            margin += loosenedSupport(y[i], l[i], u[i], qp.a().largestIn(i), tolerance);
            for (int k = 0; k < qp.a().stored(i) && y[i] != 0; k++) {
                double term = y[i] * qp.a().value(i, k);
                sums[qp.a().column(i, k)] += term;
                terms[qp.a().column(i, k)] += Math.abs(term);
            }
        }
        for (int j = 0; j < z.length; j++) {
            if (!(Math.abs(sums[j]) <= CANCELLATION * terms[j])) {
                return false;
            }
        }
        return margin < 0;
    }

    /** Tells whether the objective falls without end along d, with no constraint in the way. */
    public static boolean provesUnbounded(Qp qp, double[] d, double tolerance) {
        double[] q = qp.q();
        double[] l = qp.l();
        double[] u = qp.u();
        double[] lb = qp.lb();
        double[] ub = qp.ub();
        double least = StoppingRule.leastCostScale(qp.p(), q);
        double margin = 0;
        for (int j = 0; j < d.length; j++) {
            if (blocked(d[j], lb[j], ub[j]) || uncancelledProduct(qp.p(), j, d) != 0) {
                return false;
            }
            margin += q[j] * d[j] + tolerance * Math.abs(d[j]) * Math.max(least, Math.abs(q[j]));
        }
        for (int i = 0; i < l.length; i++) {
            if (blocked(uncancelledProduct(qp.a(), i, d), l[i], u[i])) {
                return false;
            }
        }
        return margin < 0;
    }

    /** Returns multiplier times bound, with the bound moved out by its allowance; infinite or NaN if there is none. */
    private static double loosenedSupport(double y, double lower, double upper, double largestEntry, double tolerance) {
        double bound = y > 0 ? upper : lower;
        double allowance = tolerance * Math.max(StoppingRule.leastScale(largestEntry), Math.abs(bound));
        return y == 0 ? 0 : y * bound + Math.abs(y) * allowance;
    }

    private static boolean blocked(double move, double lower, double upper) {
        return move != 0 && Double.isFinite(move > 0 ? upper : lower);
    }

    private static double uncancelledProduct(Matrix matrix, int row, double[] d) {
        double sum = 0;
        double terms = 0;
        for (int k = 0; k < matrix.stored(row); k++) {
            double term = matrix.value(row, k) * d[matrix.column(row, k)];
            sum += term;
            terms += Math.abs(term);
        }
        return Math.abs(sum) <= CANCELLATION * terms ? 0 : sum;
    }
}
