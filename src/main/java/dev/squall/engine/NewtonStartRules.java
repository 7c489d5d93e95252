package dev.squall.engine;

import static dev.squall.engine.Rows.HUGE;
import static dev.squall.engine.Rows.clip;
import static dev.squall.engine.Rows.finiteOrZero;
import static dev.squall.engine.Rows.fixed;
import static dev.squall.engine.Rows.hard;
import static dev.squall.engine.Rows.keepIfBest;
import static dev.squall.engine.Rows.larger;
import static dev.squall.engine.Rows.metric;
import static dev.squall.engine.Rows.overshoot;
import static dev.squall.engine.Rows.price;
import static dev.squall.engine.Rows.rememberPoint;
import static dev.squall.engine.Rows.smaller;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Rows.zeroPoint;
import static dev.squall.engine.Vec.DX;
import static dev.squall.engine.Vec.DY;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.LOWER_SIDE;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.SOFT_LINEAR;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.STIFFNESS;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.UPPER_SIDE;
import static dev.squall.engine.Vec.WEIGHT;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;
import static java.lang.Math.sqrt;

/** The {@link Rules} that give {@link NewtonRules} their first point. */
final class NewtonStartRules {
    // What spread tallies: two maxima and two sums.
    static final int MOST_VIOLATED = 0;
    static final int DEAREST = 1;
    static final int PAIRS = 2;
    static final int WORK = 3;

    private static final double WEIGHT_PER_PRICE = 10;

    private NewtonStartRules() {}

    /** Starts at zero, so that the first direction is a least-squares fit of the bounds, in which far ones count less. */
    static void begin(double[] w, int s, int i) {
        keepIfBest(w, s, i);
        zeroPoint(w, s, i);
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double held = fixed(w, s, i);
        w[S * s + i] = held > 0.5 ? 0.5 * (lower + upper) : 0.0;
        w[STIFFNESS * s + i] = held * metric(w, s, i);
        beginSide(w, s, i, LOWER_SIDE, -lower, held);
        beginSide(w, s, i, UPPER_SIDE, upper, held);
    }

    /** Measures how far that fit is from the bounds, what that costs in a soft row, and the work of its multipliers. */
    static void spread(double[] w, int s, int i) {
        double outside = larger(w[LOWER * s + i] - w[DX * s + i], w[DX * s + i] - w[UPPER * s + i]);
        tally(w, s, i, MOST_VIOLATED, outside * weight(w, s, i));
        double excess = larger(outside, 0.0);
        tally(w, s, i, DEAREST, excess * price(w, s, i, excess));
        double sides = present(w, s, i, LOWER_SIDE) + present(w, s, i, UPPER_SIDE);
        tally(w, s, i, PAIRS, sides * (2.0 - hard(w, s, i)));
        tally(w, s, i, WORK, w[DX * s + i] * w[DY * s + i]);
    }

    /** Moves to the fit, with every product of slack and multiplier at the target. */
    static void centre(double[] w, int s, int i) {
        double sides = centreSide(w, s, i, UPPER_SIDE, w[DX * s + i] - finiteOrZero(w[UPPER * s + i]))
                - centreSide(w, s, i, LOWER_SIDE, finiteOrZero(w[LOWER * s + i]) - w[DX * s + i]);
        rememberPoint(w, s, i);
        w[X * s + i] = w[DX * s + i];
        w[Y * s + i] = w[STIFFNESS * s + i] > 0.0 ? w[DY * s + i] : sides;
    }

    /** Holds the rows that look active at their bounds, and frees the rest. */
    static void guessActive(double[] w, int s, int i) {
        keepIfBest(w, s, i);
        double x = w[X * s + i];
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double pushed = x + w[Y * s + i] / (w[Reg.COST_SIZE] * metric(w, s, i));
        double outside = larger(lower - pushed, pushed - upper) > 0.0 ? 1.0 : 0.0;
        double held = larger(outside, fixed(w, s, i));
        w[S * s + i] = clip(w, s, i, pushed) + (hard(w, s, i) > 0.5 ? 0.0 : overshoot(w, s, i));
        w[STIFFNESS * s + i] = held * metric(w, s, i);
        w[Y * s + i] *= held;
        setSide(w, s, i, LOWER_SIDE, 1.0, 0.0);
        setSide(w, s, i, UPPER_SIDE, 1.0, 0.0);
    }

    private static void beginSide(double[] w, int s, int i, int side, double room, double held) {
        double weight = weight(w, s, i);
        double slack = larger(1.0, finiteOrZero(room) * weight);
        double dual = (room < HUGE ? 1.0 - held : 0.0) * w[Reg.TARGET] / slack;
        setSide(w, s, i, side, slack / weight, dual * weight);
    }

    private static double centreSide(double[] w, int s, int i, int side, double outside) {
        double weight = weight(w, s, i);
        double violation = outside * weight;
        double product = w[Reg.TARGET] / w[Reg.COST_SIZE];
        double greater = 0.5 * (abs(violation) + sqrt(violation * violation + 4.0 * product));
        double dual = violation > 0.0 ? greater : product / greater;
        double soft = present(w, s, i, side) * (1.0 - hard(w, s, i));
        setSide(w, s, i, side, product / (dual * weight), present(w, s, i, side) * dual * weight * w[Reg.COST_SIZE]);
        double reserve = finiteOrZero(w[SOFT_LINEAR * s + i]) + sqrt(w[Reg.TARGET] * w[Reg.COST_SIZE]) * weight;
        w[(side + NewtonRules.SOFT + NewtonRules.SLACK) * s + i] = reserve;
        w[(side + NewtonRules.SOFT + NewtonRules.DUAL) * s + i] = soft * w[Reg.TARGET] / reserve;
        return w[(side + NewtonRules.DUAL) * s + i];
    }

    /** Equilibration weighs a row that the variables barely reach heavily, but a soft one pulls only as its price allows. */
    private static double weight(double[] w, int s, int i) {
        double linear = w[SOFT_LINEAR * s + i] / w[Reg.COST_SIZE];
        double quadratic = sqrt(w[SOFT_QUADRATIC * s + i] / w[Reg.COST_SIZE]);
        return smaller(w[WEIGHT * s + i], WEIGHT_PER_PRICE * larger(linear, quadratic));
    }

    /** Sets a hard side, which is absent if its multiplier is 0. */
    private static void setSide(double[] w, int s, int i, int side, double slack, double dual) {
        w[(side + NewtonRules.SLACK) * s + i] = dual > 0.0 ? slack : 1.0;
        w[(side + NewtonRules.DUAL) * s + i] = dual;
        w[(side + NewtonRules.SOFT + NewtonRules.SLACK) * s + i] = 1.0;
        w[(side + NewtonRules.SOFT + NewtonRules.DUAL) * s + i] = 0.0;
    }

    private static double present(double[] w, int s, int i, int side) {
        return NewtonRules.present(w, s, i, side) ? 1.0 : 0.0;
    }
}
