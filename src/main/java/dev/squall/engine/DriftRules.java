package dev.squall.engine;

import static dev.squall.engine.Rows.admissible;
import static dev.squall.engine.Rows.boundFor;
import static dev.squall.engine.Rows.finiteOrZero;
import static dev.squall.engine.Rows.hard;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Vec.BY_C;
import static dev.squall.engine.Vec.BY_P;
import static dev.squall.engine.Vec.DX;
import static dev.squall.engine.Vec.DY;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.PREVIOUS_X;
import static dev.squall.engine.Vec.PREVIOUS_Y;
import static dev.squall.engine.Vec.Q;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.WEIGHT;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;
import static java.lang.Math.abs;

/** {@link Rules} that measure how nearly a diverging iterate is a certificate, in equilibrated units. */
final class DriftRules {
    // What screen tallies: five maxima and two sums.
    static final int MULTIPLIER_NORM = 0;
    static final int UNBALANCED = 1;
    static final int RAY_NORM = 2;
    static final int CURVATURE = 3;
    static final int BLOCKED = 4;
    static final int SUPPORT = 5;
    static final int SLOPE = 6;

    private DriftRules() {}

    static void drift(double[] w, int s, int i) {
        w[DX * s + i] = w[X * s + i] - w[Reg.DIFFERENCE] * w[PREVIOUS_X * s + i];
        w[DY * s + i] = hard(w, s, i) * admissible(w, s, i, w[Y * s + i] - w[Reg.DIFFERENCE] * w[PREVIOUS_Y * s + i]);
    }

    static void screen(double[] w, int s, int n, int i) {
        double dx = w[DX * s + i];
        double dy = w[DY * s + i];
        double lower = w[LOWER * s + i];
        double upper = w[UPPER * s + i];
        double weight = w[WEIGHT * s + i];
        tally(w, s, i, MULTIPLIER_NORM, abs(dy) / weight);
        tally(w, s, i, UNBALANCED, i < n ? abs(w[BY_C * s + i] + dy) / weight : 0.0);
        tally(w, s, i, RAY_NORM, i < n ? abs(dx) * weight : 0.0);
        tally(w, s, i, CURVATURE, i < n ? abs(w[BY_P * s + i]) / (weight * w[Reg.COST_SIZE]) : 0.0);
        tally(w, s, i, BLOCKED, abs(admissible(w, s, i, dx)) * weight);
        tally(w, s, i, SUPPORT, finiteOrZero(boundFor(dy, lower, upper)) * dy);
        tally(w, s, i, SLOPE, w[Q * s + i] * dx);
    }
}
