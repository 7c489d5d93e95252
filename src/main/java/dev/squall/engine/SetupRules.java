package dev.squall.engine;

import static dev.squall.engine.Rows.larger;
import static dev.squall.engine.Rows.tally;
import static dev.squall.engine.Vec.BY_C;
import static dev.squall.engine.Vec.BY_P;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.Q;
import static dev.squall.engine.Vec.SCALE;
import static dev.squall.engine.Vec.WEIGHT;
import static java.lang.Math.abs;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;

/** {@link Rules} that run once per set of matrices. */
final class SetupRules {
    // What equilibrate tallies: two maxima and a sum.
    static final int IMBALANCE = 0;
    static final int LARGEST_Q = 1;
    static final int P_COLUMNS = 2;

    private SetupRules() {}

    static void unitScale(double[] w, int s, int i) {
        w[SCALE * s + i] = 1.0;
    }

    /** Makes one pass of Ruiz's method, given each row's largest entry of P and C under the other side's scale. */
    static void equilibrate(double[] w, int s, int n, int i) {
        double scale = w[SCALE * s + i];
        double inP = i < n ? scale * w[BY_P * s + i] : 0.0;
        double largest = larger(inP / w[Reg.COST_SIZE], scale * w[BY_C * s + i]);
        double limited = largest > 0.0 ? min(larger(largest, 1e-4), 1e4) : 1.0;
        double next = scale / sqrt(limited);
        w[SCALE * s + i] = next;
        w[WEIGHT * s + i] = i < n ? 1.0 / next : next;
        tally(w, s, i, IMBALANCE, larger(limited, 1.0 / limited));
        tally(w, s, i, LARGEST_Q, scale * abs(w[Q * s + i]));
        tally(w, s, i, P_COLUMNS, inP);
    }

    /** Makes the next factorisation that of P + σI. */
    static void shift(double[] w, int s, int n, int i) {
        w[PENALTY * s + i] = i < n ? w[Reg.SIGMA] : 0.0;
    }
}
