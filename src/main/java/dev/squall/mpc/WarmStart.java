package dev.squall.mpc;

import java.util.Arrays;

/** The latest departures and multipliers, which start the next solve once they have been moved on by a stage. */
final class WarmStart {
    final double[] multipliers;

    /** The multipliers of the variables' bounds, of which there are none. */
    final double[] ofBounds;

    // For each entry, the one that it succeeds.
    final int[] variableShift;
    final int[] rowShift;

    private final double[] departures;
    private final Law law;

    /** Whether the departures have yet to be found from the multipliers. */
    private boolean implied;

    WarmStart(Layout layout, Law law) {
        this.law = law;
        departures = new double[layout.variables()];
        multipliers = new double[layout.rows.size()];
        ofBounds = new double[layout.variables()];
        variableShift = layout.variableShift();
        rowShift = layout.rowShift();
    }

    /** Returns the departures, always in the same array. */
    double[] departures() {
        if (implied) {
            law.findDepartures(multipliers, departures);
            implied = false;
        }
        return departures;
    }

    /** Notes that the multipliers have been written, and that the departures are those that they imply. */
    void multipliersChanged() {
        implied = true;
    }

    /** Takes what another knows of its departures. */
    void keep(WarmStart other) {
        implied = other.implied;
        double[] known = implied ? other.multipliers : other.departures;
        System.arraycopy(known, 0, implied ? multipliers : departures, 0, known.length);
    }

    /** Copies both vectors to a member's place in the arrays of a batch. */
    void save(double[] allDepartures, double[] allMultipliers, int member) {
        System.arraycopy(departures(), 0, allDepartures, member * departures.length, departures.length);
        System.arraycopy(multipliers, 0, allMultipliers, member * multipliers.length, multipliers.length);
    }

    void restore(double[] allDepartures, double[] allMultipliers, int member) {
        System.arraycopy(allDepartures, member * departures.length, departures, 0, departures.length);
        System.arraycopy(allMultipliers, member * multipliers.length, multipliers, 0, multipliers.length);
        implied = false;
    }

    void clear() {
        Arrays.fill(departures, 0);
        Arrays.fill(multipliers, 0);
        implied = false;
    }

    void dropIfNotFinite() {
        if (!Products.finite(multipliers) || !Products.finite(departures())) {
            clear();
        }
    }

    void shift() {
        dropIfNotFinite();
        shift(departures, 0, variableShift);
        shift(multipliers, 0, rowShift);
    }

    /** Shifts the entries from an index on. Works in place, as no entry's source lies before it. */
    static void shift(double[] vector, int at, int[] source) {
        for (int i = 0; i < source.length; i++) {
            vector[at + i] = vector[at + source[i]];
        }
    }
}
