package dev.squall.mpc;

import java.util.Arrays;

/** The latest departures and multipliers, which start the next solve once they have been moved on by a stage. */
final class WarmStart {
    final double[] departures;
    final double[] multipliers;

    /** The multipliers of the variables' bounds, of which there are none. */
    final double[] ofBounds;

    private final int[] variableShift;
    private final int[] rowShift;

    WarmStart(Layout layout) {
        departures = new double[layout.variables()];
        multipliers = new double[layout.rows.size()];
        ofBounds = new double[layout.variables()];
        variableShift = layout.variableShift();
        rowShift = layout.rowShift();
    }

    void clear() {
        Arrays.fill(departures, 0);
        Arrays.fill(multipliers, 0);
    }

    void dropIfNotFinite() {
        if (!Products.finite(departures) || !Products.finite(multipliers)) {
            clear();
        }
    }

    void shift() {
        dropIfNotFinite();
        shift(departures, variableShift);
        shift(multipliers, rowShift);
    }

    /** Works in place, as no entry's source lies before it. */
    private static void shift(double[] vector, int[] source) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] = vector[source[i]];
        }
    }
}
