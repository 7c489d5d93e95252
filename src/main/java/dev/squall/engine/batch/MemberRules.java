package dev.squall.engine.batch;

import static dev.squall.engine.MemberJudge.FAILED;
import static dev.squall.qp.Validation.INFINITE_BOUND;
import static java.lang.Math.abs;
import static java.lang.Math.min;

import dev.squall.engine.MemberJudge;
import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Tallies;
import dev.squall.engine.Vec;
import dev.squall.qp.StoppingRule;

/**
 * The state of a batch machine, and the arithmetic on one row of one member, in the Java of {@link dev.squall.engine.Rules}.
 *
 * <p>Row i of a member's vector v is {@code w[v * s + at]}, with {@code at = member * pitch + i}. Vector 0 holds the
 * members' registers. The row's entry in the {@link RowTable table} is c. Vectors mean what they do in {@link Vec}.
 */
public final class MemberRules {
    public static final int Q = 1;
    public static final int LOWER = 2;
    public static final int UPPER = 3;
    public static final int BEST_X = 4;
    public static final int BEST_Y = 5;
    public static final int X = 6;
    public static final int Y = 7;
    public static final int S = 8;
    public static final int PX = 9;
    public static final int CY = 10;

    /** How many vectors carry over from one block to the next. A backend keeps its own after them. */
    public static final int COUNT = 11;

    /** The register that holds the largest entry of P, or {@link #REFUSED} if the matrices are not clearly valid. */
    public static final int LARGEST = 0;

    /** The register that holds c of the stopping rule, or {@link #REFUSED} if any data is not clearly valid. */
    public static final int COST_SIZE = 1;

    /** The register that holds the least error since the start. It is above {@code FAILED} before the first test. */
    public static final int LEAST_ERROR = 2;

    /** The register that holds the objective's constant term. */
    public static final int CONSTANT = 3;

    public static final double REFUSED = -1;

    // What the host learns of a member that has been judged. The error is MemberJudge.FAILED if it cannot be solved.
    public static final int ERROR = 0;
    public static final int IMBALANCE = 1;
    public static final int OBJECTIVE = 2;
    public static final int DUAL_RESIDUAL = 3;
    public static final int GAP = 4;
    public static final int FIGURES = 5;

    private static final int LINE = 16;

    private MemberRules() {}

    /** Returns the distance between members of N rows. */
    public static int pitch(int rows) {
        return (rows + LINE - 1) / LINE * LINE;
    }

    /** Turns a stand-in for infinity into infinity. */
    public static double bound(double given) {
        return abs(given) < INFINITE_BOUND ? given : given * FAILED;
    }

    /**
     * Takes a row's data as the caller gave it, and moves to its best point or to zero. Returns the magnitude of its q, or
     * {@code FAILED} if its data is invalid.
     *
     * @param first the first row that has bounds
     */
    public static double load(double[] w, int s, int at, int n, int first, int i, double warm) {
        double lower = bound(i < first ? -INFINITE_BOUND : w[LOWER * s + at]);
        double upper = bound(i < first ? INFINITE_BOUND : w[UPPER * s + at]);
        double q = i < n ? w[Q * s + at] : 0.0;
        double x = warm > 0.5 ? w[BEST_X * s + at] : 0.0;
        double y = warm > 0.5 ? w[BEST_Y * s + at] : 0.0;
        double admissible = abs(y > 0.0 ? upper : lower) < FAILED ? y : 0.0;
        w[LOWER * s + at] = lower;
        w[UPPER * s + at] = upper;
        w[Q * s + at] = q;
        w[X * s + at] = x;
        w[Y * s + at] = admissible;
        w[PX * s + at] = 0.0;
        w[CY * s + at] = 0.0;
        double slope = abs(q) < FAILED ? abs(q) : FAILED;
        // The width is NaN if a bound is, or if both are infinite on one side.
        double room = upper - lower >= 0.0 ? 0.0 : FAILED;
        return slope + room + (lower < FAILED ? 0.0 : FAILED) + (upper > -FAILED ? 0.0 : FAILED);
    }

    /** Sets a member's registers, given the most that {@link #load} returned for any of its rows. */
    public static void open(double[] w, int at, double most) {
        double largest = w[at + LARGEST];
        double valid = most < FAILED ? StoppingRule.leastScale(most > largest ? most : largest) : REFUSED;
        w[at + COST_SIZE] = largest < 0.0 ? REFUSED : valid;
        w[at + LEAST_ERROR] = 2 * FAILED;
    }

    /** Returns the row's offset for a block that is anchored at the present point. The gradient is part of it. */
    public static double offset(double[] w, int s, int at, int n, int i, double rho) {
        double y = w[Y * s + at];
        double cost = w[PX * s + at] + w[Q * s + at] + w[CY * s + at];
        return (i < n ? -cost : y) - rho * w[X * s + at];
    }

    /** Returns what the operator multiplies in the next iteration. */
    public static double pull(double[] w, int s, int at, double rho, double offset) {
        return rho * w[S * s + at] - w[Y * s + at] + offset;
    }

    /** Ends an iteration of {@link Op.Iterate} in a row whose value is t. */
    public static void relax(double[] w, int s, int at, double[] table, int ts, int c, double rho, double t) {
        double old = w[S * s + at];
        double zeta = old + Op.Iterate.RELAXATION * (t - old) + w[Y * s + at] / rho;
        double clipped = min(Math.max(zeta, w[LOWER * s + at]), w[UPPER * s + at]);
        double excess = rho * (zeta - clipped);
        double linear = table[RowTable.SOFT_LINEAR * ts + c];
        double beyond = excess - min(Math.max(excess, -linear), linear);
        double inside = clipped + beyond / (rho + table[RowTable.SOFT_QUADRATIC * ts + c]);
        w[S * s + at] = inside;
        w[Y * s + at] = rho * (zeta - inside);
    }

    /**
     * Judges row i of the member whose registers are at {@code base}, and leaves its tallies from {@link Vec#TALLY} on in
     * {@code row}. Before a member's first block it also finds the point that the row is drawn to.
     */
    public static void judge(double[] row, double[] w, int s, int base, double[] table, int ts, int c, int n, int i) {
        int at = base + i;
        double x = w[X * s + at];
        double lower = w[LOWER * s + at];
        double upper = w[UPPER * s + at];
        double linear = table[RowTable.SOFT_LINEAR * ts + c];
        double weight = table[RowTable.WEIGHT * ts + c];
        double clipped = x < lower ? lower : x > upper ? upper : x;
        double inside = w[base + LEAST_ERROR] > FAILED ? (linear < FAILED ? x : clipped) : w[S * s + at];
        row[Reg.COST_SIZE] = w[base + COST_SIZE];
        row[Vec.Q] = w[Q * s + at];
        row[Vec.LOWER] = lower;
        row[Vec.UPPER] = upper;
        row[Vec.SIZE] = table[RowTable.SIZE * ts + c];
        row[Vec.FOLDED] = 0.0;
        row[Vec.SCALE] = 1.0 / weight;
        row[Vec.WEIGHT] = weight;
        row[Vec.X] = x;
        row[Vec.Y] = w[Y * s + at];
        row[Vec.S] = inside;
        row[Vec.PX] = w[PX * s + at];
        row[Vec.CY] = w[CY * s + at];
        row[Vec.SOFT_LINEAR] = linear;
        row[Vec.SOFT_QUADRATIC] = table[RowTable.SOFT_QUADRATIC * ts + c];
        w[S * s + at] = inside;
        MemberJudge.judge(row, i < n ? 1 : 0);
    }

    /** Folds one more row's value into a tally. */
    public static double reduce(int tally, double sofar, double value) {
        return tally < MemberJudge.MAXIMA ? (value > sofar ? value : sofar) : sofar + value;
    }

    /** Writes a member's figures from its reduced tallies, and returns 1 if its point is the best so far, else 0. */
    public static double conclude(double[] tallies, double[] w, int base, double[] figures) {
        double scale = w[base + COST_SIZE];
        double constant = w[base + CONSTANT];
        double least = w[base + LEAST_ERROR];
        double judged = MemberJudge.error(tallies, scale, constant);
        double error = scale > 0.0 ? judged : FAILED;
        figures[ERROR] = error;
        figures[IMBALANCE] = Tallies.imbalance(tallies);
        figures[OBJECTIVE] = Tallies.objective(tallies, constant);
        figures[DUAL_RESIDUAL] = Tallies.dualResidual(tallies);
        figures[GAP] = Tallies.gap(tallies);
        w[base + LEAST_ERROR] = error < least ? error : least;
        return error < least ? 1.0 : 0.0;
    }
}
