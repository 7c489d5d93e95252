package dev.squall.engine;

import static dev.squall.engine.Vec.BEST_X;
import static dev.squall.engine.Vec.BEST_Y;
import static dev.squall.engine.Vec.CY;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.PREVIOUS_X;
import static dev.squall.engine.Vec.PREVIOUS_Y;
import static dev.squall.engine.Vec.PX;
import static dev.squall.engine.Vec.Q;
import static dev.squall.engine.Vec.SIZE;
import static dev.squall.engine.Vec.SOFT_LINEAR;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.TALLY;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.WEIGHT;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;

/** The words that {@link Rules} are written in. */
final class Rows {
    /** Above every finite bound. */
    static final double HUGE = 1e300;

    private Rows() {}

    /** Returns the larger, without the cost of {@code Math.max}'s care for NaN and signed zeros. */
    static double larger(double a, double b) {
        return a > b ? a : b;
    }

    /** Returns the smaller likewise. */
    static double smaller(double a, double b) {
        return a < b ? a : b;
    }

    static double finiteOrZero(double bound) {
        return abs(bound) < HUGE ? bound : 0.0;
    }

    /** Returns 1 for a row with a finite bound, else 0. */
    static double constrained(double lower, double upper) {
        return smaller(abs(lower), abs(upper)) < HUGE ? 1.0 : 0.0;
    }

    /** Returns 1 for a row whose bounds meet or, by round-off, cross; else 0. */
    static double equality(double lower, double upper, double size) {
        return upper - lower <= 1e-10 * larger(size, abs(finiteOrZero(lower))) ? 1.0 : 0.0;
    }

    /** Returns 1 for a hard row, else 0. */
    static double hard(double[] w, int s, int i) {
        return w[SOFT_LINEAR * s + i] < HUGE ? 0.0 : 1.0;
    }

    /** Returns 1 for a hard equality, else 0. */
    static double fixed(double[] w, int s, int i) {
        return hard(w, s, i) * equality(w[LOWER * s + i], w[UPPER * s + i], w[SIZE * s + i]);
    }

    static double clip(double[] w, int s, int i, double value) {
        return smaller(larger(value, w[LOWER * s + i]), w[UPPER * s + i]);
    }

    /**
     * Returns how far above (positive) or below its bounds a soft row is taken to stand. A violation is taken for error, as in
     * a hard row, while that is the smaller error: while the multiplier is further from the linear weight.
     */
    static double overshoot(double[] w, int s, int i) {
        double inside = clip(w, s, i, w[X * s + i]);
        double excess = w[X * s + i] - inside;
        double linear = finiteOrZero(w[SOFT_LINEAR * s + i]);
        double shortfall = (linear - abs(w[Y * s + i])) / larger(w[Reg.COST_SIZE], linear);
        return shortfall < abs(excess) / larger(w[SIZE * s + i], abs(inside)) ? excess : 0.0;
    }

    /** Returns the multiplier of a soft row that exceeds its bound by this much; 0 for a hard row. */
    static double price(double[] w, int s, int i, double excess) {
        return finiteOrZero(w[SOFT_LINEAR * s + i]) + w[SOFT_QUADRATIC * s + i] * excess;
    }

    static double boundFor(double multiplier, double lower, double upper) {
        return multiplier > 0.0 ? upper : lower;
    }

    /** Returns the multiplier, or 0 if it points at an infinite bound. */
    static double admissible(double[] w, int s, int i, double multiplier) {
        return abs(boundFor(multiplier, w[LOWER * s + i], w[UPPER * s + i])) < HUGE
                ? multiplier
                : 0.0 * abs(multiplier);
    }

    /** Returns what turns a penalty of the equilibrated problem into this row's. */
    static double metric(double[] w, int s, int i) {
        return w[WEIGHT * s + i] * w[WEIGHT * s + i];
    }

    /** Returns a variable's entry of {@code Px + q + G'y}. */
    static double gradient(double[] w, int s, int i) {
        return w[PX * s + i] + w[Q * s + i] + w[CY * s + i] + w[Y * s + i];
    }

    static void tally(double[] w, int s, int i, int index, double value) {
        w[(TALLY + index) * s + i] = value;
    }

    static void tallyMore(double[] w, int s, int i, int index, double value) {
        w[(TALLY + index) * s + i] += value;
    }

    static void tallyLarger(double[] w, int s, int i, int index, double value) {
        tally(w, s, i, index, larger(w[(TALLY + index) * s + i], value));
    }

    static void keepIfBest(double[] w, int s, int i) {
        if (w[Reg.KEEP] > 0.5) {
            w[BEST_X * s + i] = w[X * s + i];
            w[BEST_Y * s + i] = w[Y * s + i];
        }
    }

    static void rememberPoint(double[] w, int s, int i) {
        w[PREVIOUS_X * s + i] = w[X * s + i];
        w[PREVIOUS_Y * s + i] = w[Y * s + i];
    }

    static void zeroPoint(double[] w, int s, int i) {
        w[X * s + i] = 0.0;
        w[Y * s + i] = 0.0;
        w[PX * s + i] = 0.0;
        w[CY * s + i] = 0.0;
    }

    static void restoreBest(double[] w, int s, int i) {
        keepIfBest(w, s, i);
        w[X * s + i] = w[BEST_X * s + i];
        w[Y * s + i] = admissible(w, s, i, w[BEST_Y * s + i]);
    }
}
