package dev.squall.engine;

import static dev.squall.engine.Rows.admissible;
import static dev.squall.engine.Rows.finiteOrZero;
import static dev.squall.engine.Rows.gradient;
import static dev.squall.engine.Rows.keepIfBest;
import static dev.squall.engine.Rows.larger;
import static dev.squall.engine.Rows.metric;
import static dev.squall.engine.Rows.rememberPoint;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Vec.BY_C;
import static dev.squall.engine.Vec.BY_P;
import static dev.squall.engine.Vec.DX;
import static dev.squall.engine.Vec.DY;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.LOWER_SIDE;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.RHS;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.STIFFNESS;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.UPPER_SIDE;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;

/**
 * The {@link Rules} of a regularised Newton step, for the interior-point method and for polishing.
 *
 * <p>A row is either held at S with a stiffness, or has a slack and a multiplier for each finite side. A side that is
 * absent has slack 1 and multiplier 0, which takes it out of every formula. A step first aims DY with DX at zero, and
 * then repeatedly solves for the correction that cancels the stationarity residual: the first solve and iterative
 * refinement are the same operation.
 */
final class NewtonRules {
    // A side's vectors, counted from Vec.LOWER_SIDE or Vec.UPPER_SIDE.
    static final int SLACK = 0;
    static final int DUAL = 1;
    static final int DUAL_STEP = 2;
    static final int WANTED_CHANGE = 3;

    // What residual tallies: three maxima and four sums.
    static final int RESIDUAL = 0;
    static final int SLACK_SHRINK = 1;
    static final int DUAL_SHRINK = 2;
    static final int PRODUCT = 3;
    static final int PRODUCT_BY_SLACK_STEP = 4;
    static final int PRODUCT_BY_DUAL_STEP = 5;
    static final int PRODUCT_OF_STEPS = 6;

    private NewtonRules() {}

    static void penalise(double[] w, int s, int n, int i) {
        double proximal = i < n ? w[Reg.SIGMA] * metric(w, s, i) : 0.0;
        w[PENALTY * s + i] = proximal + stiffness(w, s, i) + theta(w, s, i, LOWER_SIDE) + theta(w, s, i, UPPER_SIDE);
    }

    /** Aims at zero products of slack and multiplier: the predictor. */
    static void aim(double[] w, int s, int i) {
        double x = w[X * s + i];
        double down = aimSide(w, s, i, LOWER_SIDE, finiteOrZero(w[LOWER * s + i]) - x);
        double up = aimSide(w, s, i, UPPER_SIDE, x - finiteOrZero(w[UPPER * s + i]));
        w[DX * s + i] = 0.0;
        w[DY * s + i] = stiffness(w, s, i) * (x - w[S * s + i]) + up - down;
    }

    /** Moves the aim to the target product, less the predictor's second-order term: the corrector. */
    static void aimAgain(double[] w, int s, int i) {
        w[DY * s + i] += aimSideAgain(w, s, i, UPPER_SIDE) - aimSideAgain(w, s, i, LOWER_SIDE);
    }

    /** Sets the next right-hand side, given the direction's products, and measures the direction. */
    static void residual(double[] w, int s, int n, int i) {
        double proximal = w[Reg.SIGMA] * metric(w, s, i) * w[DX * s + i];
        double change = w[BY_P * s + i] + proximal + (w[BY_C * s + i] + w[DY * s + i]);
        double residual = i < n ? -(gradient(w, s, i) + change) : 0.0;
        w[RHS * s + i] = residual;
        tally(w, s, i, RESIDUAL, i < n ? abs(residual) / JudgeRules.stationarityScale(w, s, i) : 0.0);

        double lowS = w[(LOWER_SIDE + SLACK) * s + i];
        double lowZ = w[(LOWER_SIDE + DUAL) * s + i];
        double lowDs = slackStep(w, s, i, LOWER_SIDE);
        double lowDz = w[(LOWER_SIDE + DUAL_STEP) * s + i];
        double upS = w[(UPPER_SIDE + SLACK) * s + i];
        double upZ = w[(UPPER_SIDE + DUAL) * s + i];
        double upDs = slackStep(w, s, i, UPPER_SIDE);
        double upDz = w[(UPPER_SIDE + DUAL_STEP) * s + i];
        tally(w, s, i, SLACK_SHRINK, larger(-lowDs / lowS, -upDs / upS));
        tally(w, s, i, DUAL_SHRINK, larger(-over(lowDz, lowZ), -over(upDz, upZ)));
        tally(w, s, i, PRODUCT, lowS * lowZ + upS * upZ + 0.0 * residual);
        tally(w, s, i, PRODUCT_BY_SLACK_STEP, lowDs * lowZ + upDs * upZ);
        tally(w, s, i, PRODUCT_BY_DUAL_STEP, lowS * lowDz + upS * upDz);
        tally(w, s, i, PRODUCT_OF_STEPS, lowDs * lowDz + upDs * upDz);
    }

    /** Adds the solved correction, as G times it, to the direction. */
    static void correct(double[] w, int s, int i) {
        double step = w[RHS * s + i];
        double down = theta(w, s, i, LOWER_SIDE) * step;
        double up = theta(w, s, i, UPPER_SIDE) * step;
        w[DX * s + i] += step;
        w[DY * s + i] += stiffness(w, s, i) * step + up + down;
        w[(LOWER_SIDE + DUAL_STEP) * s + i] -= down;
        w[(UPPER_SIDE + DUAL_STEP) * s + i] += up;
    }

    static void advance(double[] w, int s, int i) {
        keepIfBest(w, s, i);
        rememberPoint(w, s, i);
        double sides = advanceSide(w, s, i, UPPER_SIDE) - advanceSide(w, s, i, LOWER_SIDE);
        double held = admissible(w, s, i, w[Y * s + i] + w[Reg.DUAL_STEP] * w[DY * s + i]);
        w[X * s + i] += w[Reg.PRIMAL_STEP] * w[DX * s + i];
        w[Y * s + i] = w[STIFFNESS * s + i] > 0.0 ? held : sides;
    }

    private static double aimSide(double[] w, int s, int i, int side, double violation) {
        double step = theta(w, s, i, side) * violation;
        w[(side + DUAL_STEP) * s + i] = step;
        w[(side + WANTED_CHANGE) * s + i] = -w[(side + SLACK) * s + i] * w[(side + DUAL) * s + i];
        return step;
    }

    private static double aimSideAgain(double[] w, int s, int i, int side) {
        double more = w[Reg.TARGET] - slackStep(w, s, i, side) * w[(side + DUAL_STEP) * s + i];
        double step = theta(w, s, i, side) * over(more, w[(side + DUAL) * s + i]);
        w[(side + WANTED_CHANGE) * s + i] += more;
        w[(side + DUAL_STEP) * s + i] += step;
        return step;
    }

    private static double advanceSide(double[] w, int s, int i, int side) {
        w[(side + SLACK) * s + i] += w[Reg.PRIMAL_STEP] * slackStep(w, s, i, side);
        w[(side + DUAL) * s + i] += w[Reg.DUAL_STEP] * w[(side + DUAL_STEP) * s + i];
        return w[(side + DUAL) * s + i];
    }

    private static double slackStep(double[] w, int s, int i, int side) {
        double slack = w[(side + SLACK) * s + i];
        return over(
                w[(side + WANTED_CHANGE) * s + i] - slack * w[(side + DUAL_STEP) * s + i], w[(side + DUAL) * s + i]);
    }

    /** Returns how much a side's multiplier moves per unit of the row's value: 1/(slack/multiplier + δ). */
    private static double theta(double[] w, int s, int i, int side) {
        double dual = w[(side + DUAL) * s + i];
        return dual / (w[(side + SLACK) * s + i] + dual / (w[Reg.RHO] * metric(w, s, i)));
    }

    private static double stiffness(double[] w, int s, int i) {
        return w[STIFFNESS * s + i] * w[Reg.RHO];
    }

    private static double over(double value, double dual) {
        return dual > 0.0 ? value / dual : 0.0;
    }
}
