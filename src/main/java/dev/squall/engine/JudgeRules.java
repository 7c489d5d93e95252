package dev.squall.engine;

import static dev.squall.engine.Rows.boundFor;
import static dev.squall.engine.Rows.clip;
import static dev.squall.engine.Rows.constrained;
import static dev.squall.engine.Rows.finiteOrZero;
import static dev.squall.engine.Rows.gradient;
import static dev.squall.engine.Rows.hard;
import static dev.squall.engine.Rows.larger;
import static dev.squall.engine.Rows.overshoot;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Rows.tallyLarger;
import static dev.squall.engine.Rows.tallyMore;
import static dev.squall.engine.Vec.CY;
import static dev.squall.engine.Vec.FOLDED;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.PX;
import static dev.squall.engine.Vec.Q;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.SCALE;
import static dev.squall.engine.Vec.SIZE;
import static dev.squall.engine.Vec.SOFT_LINEAR;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.TERMS_C;
import static dev.squall.engine.Vec.TERMS_P;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.WEIGHT;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;
import static java.lang.Math.min;

import dev.squall.qp.StoppingRule;

/** The {@link Rules rule} that reduces each stopping test to the smallest tolerance at which it holds. */
final class JudgeRules {
    // Maxima.
    static final int FEASIBILITY = 0;
    static final int STATIONARITY = 1;
    static final int COMPLEMENTARITY = 2;
    static final int DUAL_RESIDUAL = 3;
    static final int SCALED_PRIMAL = 4;
    static final int SCALED_PRIMAL_NORM = 5;
    static final int SCALED_DUAL = 6;
    static final int SCALED_DUAL_NORM = 7;
    static final int MAXIMA = 8;

    // Sums. The last is NaN if the point is not finite, which a maximum could hide.
    static final int QUADRATIC = 8;
    static final int LINEAR = 9;
    static final int SUPPORT = 10;
    static final int GAP_TERMS = 11;
    static final int SUMS = 4;

    private JudgeRules() {}

    static void judge(int rule, double[] w, int s, int n, int i) {
        double termsP = rule == Rules.JUDGE ? 0.0 : w[TERMS_P * s + i];
        double termsC = rule == Rules.JUDGE ? 0.0 : w[TERMS_C * s + i];
        judge(w, s, n, i, termsP, termsC);
    }

    /** Judges a row, given the summed magnitudes of its products' terms. Zeros for those only make it stricter. */
    static void judge(double[] w, int s, int n, int i, double termsP, double termsC) {
        double overshoot = hard(w, s, i) > 0.5 ? 0.0 : overshoot(w, s, i);
        if (constrained(w[LOWER * s + i], w[UPPER * s + i]) + abs(w[Y * s + i]) <= 0.0) {
            passBounds(w, s, i);
        } else {
            judgeBounds(w, s, n, i, overshoot, termsC);
        }
        if (i < n) {
            judgeVariable(w, s, i, termsP, termsC);
        } else {
            judgeSlack(w, s, i, overshoot);
        }
    }

    /** Returns the scale on which a variable's stationarity is judged. */
    static double stationarityScale(double[] w, int s, int i) {
        double apart = larger(abs(w[CY * s + i]), abs(w[Y * s + i]));
        // A folded row's multiplier is part of the caller's A'y, where it may cancel against the rest.
        double constraints = w[FOLDED * s + i] > 0.5 ? min(apart, abs(w[CY * s + i] + w[Y * s + i])) : apart;
        return larger(larger(w[Reg.COST_SIZE], constraints), larger(abs(w[PX * s + i]), abs(w[Q * s + i])));
    }

    /** A row with no bound and no multiplier need only be finite. */
    private static void passBounds(double[] w, int s, int i) {
        tally(w, s, i, FEASIBILITY, 0.0);
        tally(w, s, i, COMPLEMENTARITY, 0.0);
        tally(w, s, i, SCALED_PRIMAL, 0.0);
        tally(w, s, i, SCALED_PRIMAL_NORM, 0.0);
        tally(w, s, i, SUPPORT, 0.0);
        tally(w, s, i, GAP_TERMS, 0.0 * w[X * s + i]);
    }

    private static void judgeBounds(double[] w, int s, int n, int i, double overshoot, double termsC) {
        double x = abs(overshoot) > 0.0 ? clip(w, s, i, w[X * s + i]) : w[X * s + i];
        double y = w[Y * s + i];
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double size = w[SIZE * s + i];
        double bound = boundFor(y, lower, upper);
        double rowTerms = i < n ? abs(x) : termsC;
        double feasibility = larger(excess(lower - x, lower, size, rowTerms), excess(x - upper, upper, size, rowTerms));
        double distance = abs(y) > 0.0 ? abs(x - bound) : 0.0;
        double slackness = abs(y) * distance / w[Reg.COST_SIZE];
        tally(w, s, i, FEASIBILITY, feasibility);
        tally(w, s, i, COMPLEMENTARITY, min(excess(distance, bound, size, rowTerms), slackness));

        double weight = constrained(lower, upper) * w[WEIGHT * s + i];
        double lag = abs(overshoot) > 0.0
                ? abs(w[X * s + i] - w[S * s + i])
                : larger(distance, larger(lower - x, x - upper));
        tally(w, s, i, SCALED_PRIMAL, weight * lag);
        tally(w, s, i, SCALED_PRIMAL_NORM, weight * abs(x));

        double support = finiteOrZero(bound) * y;
        tally(w, s, i, SUPPORT, support);
        tally(w, s, i, GAP_TERMS, abs(support) + 0.0 * x);
    }

    private static void judgeVariable(double[] w, int s, int i, double termsP, double termsC) {
        double x = w[X * s + i];
        double y = w[Y * s + i];
        double px = w[PX * s + i];
        double q = w[Q * s + i];
        double residual = abs(gradient(w, s, i));
        double terms = termsP + abs(q) + termsC + abs(y);
        tally(w, s, i, STATIONARITY, StoppingRule.error(residual, stationarityScale(w, s, i), terms));
        tally(w, s, i, DUAL_RESIDUAL, residual);
        tally(w, s, i, SCALED_DUAL, w[SCALE * s + i] * residual);
        tally(w, s, i, SCALED_DUAL_NORM, w[SCALE * s + i] * larger(larger(abs(px), abs(q)), abs(w[CY * s + i] + y)));
        tally(w, s, i, QUADRATIC, x * px);
        tally(w, s, i, LINEAR, x * q);
        tallyMore(w, s, i, GAP_TERMS, abs(x) * (termsP + abs(q)) + 0.0 * residual);
    }

    /** Judges the slack variable of a soft row. A hard row, and a slack of zero below the linear weight, pass. */
    private static void judgeSlack(double[] w, int s, int i, double overshoot) {
        double slack = abs(overshoot);
        double y = w[Y * s + i];
        double linear = finiteOrZero(w[SOFT_LINEAR * s + i]);
        double quadratic = w[SOFT_QUADRATIC * s + i] * slack;
        double outwards = overshoot > 0.0 ? y : -y;
        double residual =
                slack > 0.0 ? abs(linear + quadratic - outwards) : larger(abs(y) - w[SOFT_LINEAR * s + i], 0.0);
        double scale = larger(larger(w[Reg.COST_SIZE], abs(y)), larger(linear, quadratic));
        // The slack is read off the row's value, so its error belongs with the rows', which a larger penalty mends.
        tallyLarger(w, s, i, COMPLEMENTARITY, residual / scale);
        tally(w, s, i, STATIONARITY, 0.0);
        tally(w, s, i, DUAL_RESIDUAL, 0.0);
        tally(w, s, i, SCALED_DUAL, 0.0);
        tally(w, s, i, SCALED_DUAL_NORM, 0.0);
        tally(w, s, i, QUADRATIC, quadratic * slack);
        tally(w, s, i, LINEAR, linear * slack);
    }

    private static double excess(double amount, double bound, double size, double rowTerms) {
        double magnitude = abs(finiteOrZero(bound));
        return StoppingRule.error(amount, larger(size, magnitude), rowTerms + magnitude);
    }
}
