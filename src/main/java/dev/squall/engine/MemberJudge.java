package dev.squall.engine;

import static dev.squall.engine.Rows.larger;
import static java.lang.Math.abs;

/**
 * {@link JudgeRules} for the members of a batch, which are too many to hold a machine's whole state each. A row is copied
 * into the state of a machine with one row and a stride of 1, and judged there. Kernels inline all of it.
 */
public final class MemberJudge {
    /** How many of the tallies are maxima. The rest are sums. */
    public static final int MAXIMA = JudgeRules.MAXIMA;

    /** The error of a point that is not finite. Kernels have no infinite constants. */
    public static final double FAILED = Rows.HUGE;

    private MemberJudge() {}

    /** Judges the only row of a state of {@link Vec#COUNT} entries, which is a variable if n is 1 and not if it is 0. */
    public static void judge(double[] row, int n) {
        JudgeRules.judge(row, 1, n, 0, 0.0, 0.0);
    }

    /** Returns the smallest tolerance at which a point with these reduced tallies is solved. */
    public static double error(double[] tallies, double leastCostScale, double constant) {
        double optimality = Tallies.optimality(tallies, leastCostScale, constant);
        double error = larger(tallies[JudgeRules.FEASIBILITY], optimality);
        return tallies[JudgeRules.GAP_TERMS] + abs(optimality) + abs(error) < FAILED ? error : FAILED;
    }

    /** Returns 0 for a free row, 1 for an inequality and 2 for an equality, as {@link AdmmBlock#kindOf} does. */
    public static double kind(double lower, double upper, double size) {
        return Rows.constrained(lower, upper) + Rows.equality(lower, upper, size);
    }
}
