package dev.squall.engine;

import static dev.squall.engine.Rows.fixed;
import static dev.squall.engine.Rows.keepIfBest;
import static dev.squall.engine.Rows.larger;
import static dev.squall.engine.Rows.metric;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Rows.zeroPoint;
import static dev.squall.engine.Vec.BY_C;
import static dev.squall.engine.Vec.DY;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PX;
import static dev.squall.engine.Vec.Q;
import static dev.squall.engine.Vec.RHS;
import static dev.squall.engine.Vec.SIZE;
import static dev.squall.engine.Vec.SOFT_LINEAR;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.STIFFNESS;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;

/**
 * The {@link Rules} of Newton's method on a guess of each row's stance: free, held at a bound, or past a soft one. A row
 * then acts as a spring, whose force DY at X grows with its STIFFNESS.
 */
final class PivotRules {
    // The sums that are tallied. The first is NaN if the point is not finite.
    static final int CHANGES = 0;
    static final int EQUALITIES = 1;
    static final int SUMS = 2;

    /** The vector of stances, which are negative at lower bounds. */
    private static final int STANCE = Vec.LOWER_SIDE;

    private static final double HELD = 1;
    private static final double PAST = 2;
    private static final double EQUALITY = 3;

    private PivotRules() {}

    /** Makes a first guess or takes a step, and then settles the row's next stance. */
    static void pivot(int rule, double[] w, int s, int n, int i) {
        keepIfBest(w, s, i);
        if (rule == Rules.PIVOT_BEGIN) {
            guess(w, s, i);
        } else {
            double step = w[RHS * s + i];
            w[X * s + i] += step;
            w[Y * s + i] = w[DY * s + i] + w[STIFFNESS * s + i] * step;
        }
        double stance = w[STANCE * s + i];
        double next = stance > PAST + 0.5 ? stance : abs(stance) < 0.5 ? ifFree(w, s, i) : ifActive(w, s, i, stance);
        double changed = abs(next - stance) > 0.5 ? 1.0 : 0.0;
        tally(w, s, i, CHANGES, changed + 0.0 * w[X * s + i]);
        tally(w, s, i, EQUALITIES, stance > PAST + 0.5 ? 1.0 : 0.0);
        if ((rule == Rules.PIVOT_BEGIN ? 1.0 : changed) > 0.5) {
            take(w, s, n, i, next);
        }
        double beyond = abs(next) < 0.5 ? 0.0 : w[X * s + i] - w[(next > 0.0 ? UPPER : LOWER) * s + i];
        double force = w[Y * s + i] + w[STIFFNESS * s + i] * beyond;
        if (abs(abs(next) - PAST) < 0.5) {
            force = (next > 0.0 ? 1.0 : -1.0) * w[SOFT_LINEAR * s + i] + w[STIFFNESS * s + i] * beyond;
            w[Y * s + i] = force;
        }
        w[DY * s + i] = force;
    }

    /** Sets the right-hand side, given PX and C'DY. */
    static void demand(double[] w, int s, int n, int i) {
        if (i < n) {
            w[RHS * s + i] = -(w[PX * s + i] + w[Q * s + i] + (w[BY_C * s + i] + w[DY * s + i]));
        }
    }

    /** Holds a row whose multiplier outweighs its distance from the bound. */
    private static void guess(double[] w, int s, int i) {
        if (w[Reg.ORIGIN] > AdmmRules.ZERO - 0.5) {
            zeroPoint(w, s, i);
        }
        double y = w[Y * s + i];
        double room = y > 0.0 ? w[UPPER * s + i] - w[X * s + i] : w[X * s + i] - w[LOWER * s + i];
        double side = y > 0.0 ? 1.0 : -1.0;
        double active = abs(y) > larger(room, 0.0) * w[Reg.COST_SIZE] * metric(w, s, i) ? side : 0.0;
        double kind = abs(y) < w[SOFT_LINEAR * s + i] ? HELD : PAST;
        w[STANCE * s + i] = fixed(w, s, i) > 0.5 ? EQUALITY : active * kind;
    }

    private static double ifFree(double[] w, int s, int i) {
        double over = w[X * s + i] - w[UPPER * s + i];
        double under = w[LOWER * s + i] - w[X * s + i];
        double stance = 0.0;
        if (larger(over, under) > w[Reg.SETTLED] * w[SIZE * s + i]) {
            stance = (over > 0.0 ? 1.0 : -1.0) * (w[SOFT_LINEAR * s + i] > 0.0 ? HELD : PAST);
        }
        return stance;
    }

    private static double ifActive(double[] w, int s, int i, double stance) {
        double side = stance > 0.0 ? 1.0 : -1.0;
        double linear = w[SOFT_LINEAR * s + i];
        double outwards = side * w[Y * s + i];
        double beyond = side * (w[X * s + i] - w[(stance > 0.0 ? UPPER : LOWER) * s + i]);
        double ifHeld = outwards < 0.0 ? 0.0 : outwards > linear ? side * PAST : stance;
        double ifPast = beyond < 0.0 ? (linear > 0.0 ? side : 0.0) : stance;
        return abs(stance) < HELD + 0.5 ? ifHeld : ifPast;
    }

    /** Gives a row a stance. A multiplier starts from zero if the row was free, and ends there if it is freed. */
    private static void take(double[] w, int s, int n, int i, double stance) {
        double held = abs(stance) > 0.5 ? w[Reg.RHO] * metric(w, s, i) : 0.0;
        double stiffness = abs(abs(stance) - PAST) < 0.5 ? w[SOFT_QUADRATIC * s + i] : held;
        w[Y * s + i] = abs(stance * w[STANCE * s + i]) > 0.5 ? w[Y * s + i] : 0.0;
        w[STANCE * s + i] = stance;
        w[STIFFNESS * s + i] = stiffness;
        w[PENALTY * s + i] = stiffness + (i < n ? w[Reg.SIGMA] * metric(w, s, i) : 0.0);
    }
}
