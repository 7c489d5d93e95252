package dev.squall.engine.batch;

import static java.lang.Math.abs;

import dev.squall.engine.MemberJudge;
import dev.squall.qp.StoppingRule;

/**
 * What follows for each row from the matrices. Entry c of column v is {@code table[v * ts + c]}. Members that share their
 * matrices share a table; the others have a stretch of it each. Kernels inline these rules.
 */
public final class RowTable {
    /** The least scale on which the row's feasibility is judged. */
    public static final int SIZE = 0;

    /** The root of the cost's curvature along the row, as far as the diagonal of P tells. */
    public static final int WEIGHT = 1;

    /** What turns a member's penalty into this row's. */
    public static final int METRIC = 2;

    /** A soft row's weights. The linear one is infinite for a hard row. */
    public static final int SOFT_LINEAR = 3;

    public static final int SOFT_QUADRATIC = 4;
    public static final int COUNT = 5;

    /** P is convex if it is positive definite once this share of its largest entry is added to the diagonal. */
    public static final double CONVEXITY = 1e-5;

    // The kinds of rows. An equality is 2.
    public static final int FREE = 0;
    public static final int INEQUALITY = 1;

    private static final double PROXIMAL = 1e-7;
    private static final double EQUALITY_FACTOR = 1000;

    /** A diagonal entry below this share of P's largest entry tells nothing about its variable's scale. */
    private static final double FLAT = 1e-10;

    private RowTable() {}

    /** Returns the kind of a row whose bounds are as a caller gave them. */
    public static int kind(double lower, double upper) {
        return (int) MemberJudge.kind(MemberRules.bound(lower), MemberRules.bound(upper), 0.0);
    }

    /** Sets the size and weight of row i, given P above A by rows from {@code at} on, and P's largest entry. */
    public static void weigh(double[] table, int ts, int c, double[] matrices, int at, int n, int i, double largest) {
        double most = 0.0;
        double compliance = 0.0;
        for (int j = 0; j < n; j++) {
            double stored = abs(matrices[at + i * n + j]);
            double entry = i >= n ? stored : i == j ? 1.0 : 0.0;
            double curvature = matrices[at + j * n + j];
            double typical = largest > 0.0 ? largest : 1.0;
            most = entry > most ? entry : most;
            compliance += entry * entry / (curvature > FLAT * largest ? curvature : typical);
        }
        table[SIZE * ts + c] = StoppingRule.leastScale(most);
        table[WEIGHT * ts + c] = compliance > 0.0 ? 1.0 / Math.sqrt(compliance) : 1.0;
    }

    /** Sets the metric of a row of this kind that has been weighed. */
    public static void classify(double[] table, int ts, int c, int kind) {
        double held = table[SOFT_LINEAR * ts + c] < MemberJudge.FAILED ? 1.0 : EQUALITY_FACTOR;
        double factor = kind == FREE ? PROXIMAL : kind == INEQUALITY ? 1.0 : held;
        table[METRIC * ts + c] = factor * table[WEIGHT * ts + c] * table[WEIGHT * ts + c];
    }

    /** Returns row i's entry of the operator's penalty, for ρ = 1. A little more ties each variable to its anchor. */
    public static double diagonal(double[] table, int ts, int c, int n, int i) {
        double weight = table[WEIGHT * ts + c];
        return table[METRIC * ts + c] + (i < n ? PROXIMAL : 0.0) * weight * weight;
    }
}
