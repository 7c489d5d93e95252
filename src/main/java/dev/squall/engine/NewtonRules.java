package dev.squall.engine;

import static dev.squall.engine.Rows.admissible;
import static dev.squall.engine.Rows.gradient;
import static dev.squall.engine.Rows.keepIfBest;
import static dev.squall.engine.Rows.metric;
import static dev.squall.engine.Rows.price;
import static dev.squall.engine.Rows.rememberPoint;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Rows.tallyLarger;
import static dev.squall.engine.Rows.tallyMore;
import static dev.squall.engine.Vec.BY_C;
import static dev.squall.engine.Vec.BY_P;
import static dev.squall.engine.Vec.DX;
import static dev.squall.engine.Vec.DY;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.LOWER_SIDE;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.RHS;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.SIZE;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.STIFFNESS;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.UPPER_SIDE;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;

/**
 * The {@link Rules} of a regularised Newton step, for the interior-point method and for polishing.
 *
 * <p>A row is either held at S with a stiffness, or has a pair of slack and multiplier for each finite side. A pair that is
 * absent has multiplier 0, and is not otherwise read or written: most rows of a large problem have none. A step first aims DY with DX at zero, and
 * then repeatedly solves for the correction that cancels the stationarity residual: the first solve and iterative
 * refinement are the same operation.
 */
final class NewtonRules {
    // A pair's vectors. A side's first pair starts at Vec.LOWER_SIDE or Vec.UPPER_SIDE.
    static final int SLACK = 0;
    static final int DUAL = 1;
    static final int DUAL_STEP = 2;
    static final int WANTED_CHANGE = 3;

    /** From there to a soft side's second pair: what the multiplier leaves of its price, and the overshoot as its DUAL. */
    static final int SOFT = 4;

    // What measure tallies: four maxima and four sums.
    static final int RESIDUAL = 0;
    static final int SLACK_SHRINK = 1;
    static final int DUAL_SHRINK = 2;
    static final int HELD_BACK = 3;
    static final int PRODUCT = 4;
    static final int PRODUCT_BY_SLACK_STEP = 5;
    static final int PRODUCT_BY_DUAL_STEP = 6;
    static final int PRODUCT_OF_STEPS = 7;

    private NewtonRules() {}

    /** Sets the penalties, and aims at zero products of slack and multiplier: the predictor. */
    static void aim(double[] w, int s, int n, int i) {
        penalise(w, s, n, i);
        double x = w[X * s + i];
        double down = present(w, s, i, LOWER_SIDE) ? aimSide(w, s, i, LOWER_SIDE, w[LOWER * s + i] - x) : 0.0;
        double up = present(w, s, i, UPPER_SIDE) ? aimSide(w, s, i, UPPER_SIDE, x - w[UPPER * s + i]) : 0.0;
        w[DX * s + i] = 0.0;
        w[DY * s + i] = stiffness(w, s, i) * (x - w[S * s + i]) + up - down;
    }

    /** Moves the aim to the target product, less a share of the predictor's second-order term: the corrector. */
    static void aimAgain(double[] w, int s, int i) {
        if (present(w, s, i, LOWER_SIDE)) {
            w[DY * s + i] -= aimSideAgain(w, s, i, LOWER_SIDE);
        }
        if (present(w, s, i, UPPER_SIDE)) {
            w[DY * s + i] += aimSideAgain(w, s, i, UPPER_SIDE);
        }
    }

    /** Sets the next right-hand side, given the direction's products. */
    static void demand(double[] w, int s, int n, int i) {
        if (i < n) {
            double proximal = w[Reg.SIGMA] * metric(w, s, i) * w[DX * s + i];
            double change = w[BY_P * s + i] + proximal + (w[BY_C * s + i] + w[DY * s + i]);
            w[RHS * s + i] = -(gradient(w, s, i) + change);
        }
    }

    /** Adds the solved correction, as G times it, to the direction. */
    static void correct(double[] w, int s, int i) {
        double step = w[RHS * s + i];
        double up = present(w, s, i, UPPER_SIDE) ? moveSide(w, s, i, UPPER_SIDE, step) : 0.0;
        double down = present(w, s, i, LOWER_SIDE) ? moveSide(w, s, i, LOWER_SIDE, -step) : 0.0;
        w[DX * s + i] += step;
        w[DY * s + i] += stiffness(w, s, i) * step + up - down;
    }

    static void advance(double[] w, int s, int i) {
        keepIfBest(w, s, i);
        rememberPoint(w, s, i);
        double up = present(w, s, i, UPPER_SIDE) ? advanceSide(w, s, i, UPPER_SIDE) : 0.0;
        double down = present(w, s, i, LOWER_SIDE) ? advanceSide(w, s, i, LOWER_SIDE) : 0.0;
        w[X * s + i] += w[Reg.PRIMAL_STEP] * w[DX * s + i];
        w[Y * s + i] = w[STIFFNESS * s + i] > 0.0
                ? admissible(w, s, i, w[Y * s + i] + w[Reg.DUAL_STEP] * w[DY * s + i])
                : up - down;
    }

    static boolean present(double[] w, int s, int i, int pair) {
        return w[(pair + DUAL) * s + i] > 0.0;
    }

    /** Measures the direction, and the right-hand side in the first n rows. */
    static void measure(double[] w, int s, int n, int i) {
        double residual = i < n ? abs(w[RHS * s + i]) / JudgeRules.stationarityScale(w, s, i) : 0.0;
        tally(w, s, i, RESIDUAL, residual);
        tally(w, s, i, SLACK_SHRINK, 0.0);
        tally(w, s, i, DUAL_SHRINK, 0.0);
        tally(w, s, i, HELD_BACK, abs(w[DY * s + i]) / (w[Reg.RHO] * metric(w, s, i) * w[SIZE * s + i]));
        tally(w, s, i, PRODUCT, 0.0 * residual);
        tally(w, s, i, PRODUCT_BY_SLACK_STEP, 0.0);
        tally(w, s, i, PRODUCT_BY_DUAL_STEP, 0.0);
        tally(w, s, i, PRODUCT_OF_STEPS, 0.0);
        if (present(w, s, i, LOWER_SIDE)) {
            measureSide(w, s, i, LOWER_SIDE);
        }
        if (present(w, s, i, UPPER_SIDE)) {
            measureSide(w, s, i, UPPER_SIDE);
        }
    }

    private static void penalise(double[] w, int s, int n, int i) {
        double proximal = i < n ? w[Reg.SIGMA] * metric(w, s, i) : 0.0;
        double down = present(w, s, i, LOWER_SIDE) ? theta(w, s, i, LOWER_SIDE) : 0.0;
        double up = present(w, s, i, UPPER_SIDE) ? theta(w, s, i, UPPER_SIDE) : 0.0;
        w[PENALTY * s + i] = proximal + stiffness(w, s, i) + down + up;
    }

    private static double aimSide(double[] w, int s, int i, int side, double violation) {
        aimPair(w, s, i, side, 0.0);
        double yielded = present(w, s, i, side + SOFT) ? aimOvershoot(w, s, i, side) : 0.0;
        return moveSide(w, s, i, side, violation - yielded);
    }

    /** Aims a soft side's second pair, and returns the overshoot that it then stands for. */
    private static double aimOvershoot(double[] w, int s, int i, int side) {
        double overshoot = w[(side + SOFT + DUAL) * s + i];
        double stretch = compliance(w, s, i, side) * (w[(side + DUAL) * s + i] - price(w, s, i, overshoot));
        aimPair(w, s, i, side + SOFT, stretch);
        return overshoot + stretch;
    }

    private static void aimPair(double[] w, int s, int i, int pair, double step) {
        w[(pair + DUAL_STEP) * s + i] = step;
        w[(pair + WANTED_CHANGE) * s + i] = -w[(pair + SLACK) * s + i] * w[(pair + DUAL) * s + i];
    }

    private static double aimSideAgain(double[] w, int s, int i, int side) {
        double more = aimPairAgain(w, s, i, side);
        if (present(w, s, i, side + SOFT)) {
            double stretch = compliance(w, s, i, side) * aimPairAgain(w, s, i, side + SOFT);
            w[(side + SOFT + DUAL_STEP) * s + i] += stretch;
            more -= stretch;
        }
        return moveSide(w, s, i, side, more);
    }

    /** Raises a pair's wanted change, and returns what that adds to its slack's step. */
    private static double aimPairAgain(double[] w, int s, int i, int pair) {
        double secondOrder = slackStep(w, s, i, pair) * w[(pair + DUAL_STEP) * s + i];
        double more = w[Reg.TARGET] - w[Reg.SECOND_ORDER] * secondOrder;
        w[(pair + WANTED_CHANGE) * s + i] += more;
        return more / w[(pair + DUAL) * s + i];
    }

    /** Adds a side's answer to a move of its row outwards, and returns the change of its multiplier. */
    private static double moveSide(double[] w, int s, int i, int side, double outwards) {
        double step = theta(w, s, i, side) * outwards;
        w[(side + DUAL_STEP) * s + i] += step;
        if (present(w, s, i, side + SOFT)) {
            w[(side + SOFT + DUAL_STEP) * s + i] += compliance(w, s, i, side) * step;
        }
        return step;
    }

    private static void measureSide(double[] w, int s, int i, int side) {
        measurePair(w, s, i, side, 0);
        if (present(w, s, i, side + SOFT)) {
            measurePair(w, s, i, side + SOFT, 1);
        }
    }

    /** Measures a pair; with {@code swap} 1 its slack takes the dual step and its multiplier the primal one. */
    private static void measurePair(double[] w, int s, int i, int pair, int swap) {
        double slack = w[(pair + SLACK) * s + i];
        double dual = w[(pair + DUAL) * s + i];
        double slackStep = slackStep(w, s, i, pair);
        double dualStep = w[(pair + DUAL_STEP) * s + i];
        tallyLarger(w, s, i, SLACK_SHRINK + swap, -slackStep / slack);
        tallyLarger(w, s, i, DUAL_SHRINK - swap, -dualStep / dual);
        tallyMore(w, s, i, PRODUCT, slack * dual);
        tallyMore(w, s, i, PRODUCT_BY_SLACK_STEP + swap, slackStep * dual);
        tallyMore(w, s, i, PRODUCT_BY_DUAL_STEP - swap, slack * dualStep);
        tallyMore(w, s, i, PRODUCT_OF_STEPS, slackStep * dualStep);
    }

    private static double advanceSide(double[] w, int s, int i, int side) {
        advancePair(w, s, i, side, w[Reg.PRIMAL_STEP], w[Reg.DUAL_STEP]);
        if (present(w, s, i, side + SOFT)) {
            advancePair(w, s, i, side + SOFT, w[Reg.DUAL_STEP], w[Reg.PRIMAL_STEP]);
        }
        return w[(side + DUAL) * s + i];
    }

    private static void advancePair(double[] w, int s, int i, int pair, double slackLength, double dualLength) {
        w[(pair + SLACK) * s + i] += slackLength * slackStep(w, s, i, pair);
        w[(pair + DUAL) * s + i] += dualLength * w[(pair + DUAL_STEP) * s + i];
    }

    private static double slackStep(double[] w, int s, int i, int pair) {
        double slack = w[(pair + SLACK) * s + i];
        return (w[(pair + WANTED_CHANGE) * s + i] - slack * w[(pair + DUAL_STEP) * s + i]) / w[(pair + DUAL) * s + i];
    }

    /** Returns how much a side's multiplier moves per unit of the row's value: 1/(slack/multiplier + δ + compliance). */
    private static double theta(double[] w, int s, int i, int side) {
        double dual = w[(side + DUAL) * s + i];
        double stiffest = w[Reg.RHO] * metric(w, s, i);
        double give = present(w, s, i, side + SOFT) ? dual * compliance(w, s, i, side) : 0.0;
        return stiffest * dual / (stiffest * (w[(side + SLACK) * s + i] + give) + dual);
    }

    /** Returns how much a side's overshoot moves per unit of its multiplier. */
    private static double compliance(double[] w, int s, int i, int side) {
        double overshoot = w[(side + SOFT + DUAL) * s + i];
        return overshoot / (w[SOFT_QUADRATIC * s + i] * overshoot + w[(side + SOFT + SLACK) * s + i]);
    }

    private static double stiffness(double[] w, int s, int i) {
        return w[STIFFNESS * s + i] * w[Reg.RHO];
    }
}
