package dev.squall.engine;

import static dev.squall.engine.Rows.clip;
import static dev.squall.engine.Rows.constrained;
import static dev.squall.engine.Rows.fixed;
import static dev.squall.engine.Rows.gradient;
import static dev.squall.engine.Rows.hard;
import static dev.squall.engine.Rows.keepIfBest;
import static dev.squall.engine.Rows.metric;
import static dev.squall.engine.Rows.rememberPoint;
import static dev.squall.engine.Rows.zeroPoint;
import static dev.squall.engine.Vec.CAP;
import static dev.squall.engine.Vec.GIVE;
import static dev.squall.engine.Vec.GRADIENT;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.OFFSET;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PULL;
import static dev.squall.engine.Vec.S;
import static dev.squall.engine.Vec.SOFT_LINEAR;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;

/** The {@link Rules} around {@link Op.Iterate}. */
final class AdmmRules {
    // Values of Reg.ORIGIN.
    static final double LAST_BLOCK = 0;
    static final double POINT = 1;
    static final double ZERO = 2;

    private static final double EQUALITY_FACTOR = 1000;

    private AdmmRules() {}

    /** Sets the diagonal of the operator. Its σ ties the variables to the anchor of each block. */
    static void penalise(double[] w, int s, int n, int i) {
        double proximal = i < n ? w[Reg.SIGMA] : 0.0;
        w[PENALTY * s + i] = penalty(w, s, n, i) + proximal * metric(w, s, i);
    }

    /** Anchors a block at the current point, for the current q and bounds. */
    static void begin(double[] w, int s, int n, int i) {
        keepIfBest(w, s, i);
        if (w[Reg.ORIGIN] > ZERO - 0.5) {
            zeroPoint(w, s, i);
        }
        rememberPoint(w, s, i);
        double x = w[X * s + i];
        double from = w[Reg.ORIGIN] > LAST_BLOCK + 0.5 ? x : w[S * s + i];
        double inside = hard(w, s, i) > 0.5 ? clip(w, s, i, from) : from;
        double rho = penalty(w, s, n, i);
        w[S * s + i] = inside;
        w[PENALTY * s + i] = rho;
        w[CAP * s + i] = w[SOFT_LINEAR * s + i] / rho;
        w[GIVE * s + i] = rho / (rho + w[SOFT_QUADRATIC * s + i]);
        w[GRADIENT * s + i] = i < n ? gradient(w, s, i) : 0.0;
        w[PULL * s + i] = rho * (inside - x);
        w[OFFSET * s + i] = w[Y * s + i] - rho * x;
    }

    private static double penalty(double[] w, int s, int n, int i) {
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double usual = i < n ? w[Reg.RHO] : w[Reg.DENSE_FACTOR] * w[Reg.RHO];
        double rho = fixed(w, s, i) > 0.5 ? EQUALITY_FACTOR * usual : usual;
        return (constrained(lower, upper) > 0.5 ? rho : w[Reg.SIGMA]) * metric(w, s, i);
    }
}
