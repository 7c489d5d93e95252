package dev.squall.engine.search;

import dev.squall.engine.VectorMath;
import dev.squall.engine.step.Fit;

/**
 * The rows' values under an active-set search's multipliers: which row is to be admitted next, and whether the answer
 * passes. Finding all values costs a pass over every held row, so where those are many the worst rows are kept on a
 * shortlist, which is used up first.
 */
final class RowValues {
    static final int NONE = -1;

    private static final int SHORTLIST = 16;
    private static final int HELD_WORTH_A_SHORTLIST = 4 * SHORTLIST;

    private final LeastDistance qp;
    private final double[] lower;
    private final double[] upper;
    private final Holds holds;
    private final double tolerance;
    private final double[] y;
    private final double[] z;
    private final double[] values;

    // The rows that were farthest from being met, farthest first.
    private final int[] shortlist = new int[SHORTLIST];
    private final double[] distances = new double[SHORTLIST];
    private int listed;

    RowValues(LeastDistance qp, Holds holds, double[] z, double[] y, double tolerance) {
        this.qp = qp;
        lower = qp.lower();
        upper = qp.upper();
        this.holds = holds;
        this.tolerance = tolerance;
        this.y = y;
        this.z = z;
        values = new double[y.length];
    }

    /** Returns the value of the row that {@link #nextRow} has returned. */
    double of(int row) {
        return values[row];
    }

    /** Starts a search. */
    void forgetShortlist() {
        listed = 0;
    }

    /** Tells whether one held row is at its bound: a quick sign of whether they all may be. There must be a GMG'. */
    boolean meetsItsBound(int row) {
        find(row);
        return error(row, holds.bound(row)) <= Fit.MARGIN * tolerance;
    }

    /** Returns a row, other than a working one, that is far from being met. If there is none, all values are current. */
    int nextRow() {
        int row = listed > 1 ? worstListed() : NONE;
        return row == NONE ? worstOfAll() : row;
    }

    /** Applies the stopping rule, whose test of feasibility the rows that are not held have passed. */
    boolean pass() {
        double[][] gram = qp.gram();
        double feasibility = 0;
        double gap = 0;
        double objective = 0;
        double terms = 0;
        double reach = 0;
        for (int row = 0; row < y.length; row++) {
            if (holds.side(row) != 0) {
                double bound = holds.bound(row);
                double length = gram == null ? qp.length(row) : Math.sqrt(gram[row][row]);
                feasibility = Math.max(feasibility, error(row, bound));
                gap += y[row] * (bound + holds.slack(row, values[row]) - values[row]);
                objective -= 0.5 * y[row] * values[row];
                terms += Math.abs(y[row]) * length;
                reach = gram == null ? 0 : Math.max(reach, length / Math.max(qp.size(row), Math.abs(bound)));
            }
        }
        return Fit.passes(feasibility, gap, objective, terms, reach, qp.scale(), tolerance);
    }

    private int worstListed() {
        if (qp.gram() == null) {
            qp.findDepartures(y, z);
        }
        int candidates = listed;
        listed = 0;
        for (int i = 0; i < candidates; i++) {
            int row = shortlist[i];
            if (!holds.isWorking(row)) {
                find(row);
                list(row, SHORTLIST);
            }
        }
        return listed == 0 ? NONE : shortlist[0];
    }

    private int worstOfAll() {
        int places = findAll() >= HELD_WORTH_A_SHORTLIST ? SHORTLIST : 1;
        listed = 0;
        for (int row = 0; row < values.length; row++) {
            if (values[row] != aim(row) && !holds.isWorking(row)) {
                list(row, places);
            }
        }
        return listed == 0 ? NONE : shortlist[0];
    }

    private double aim(int row) {
        return holds.side(row) == 0 ? Math.clamp(values[row], lower[row], upper[row]) : holds.bound(row);
    }

    /** Puts a row in its place among the first few, unless it is met. */
    private void list(int row, int places) {
        double aim = aim(row);
        if (!(error(row, aim) > Fit.MARGIN * tolerance)) {
            return;
        }
        double distance = Math.abs(values[row] - aim) / qp.length(row);
        if (listed == places && !(distance > distances[listed - 1])) {
            return;
        }
        listed = Math.min(listed + 1, places);
        int place = listed - 1;
        for (; place > 0 && distance > distances[place - 1]; place--) {
            shortlist[place] = shortlist[place - 1];
            distances[place] = distances[place - 1];
        }
        shortlist[place] = row;
        distances[place] = distance;
    }

    /** Finds one value. Without GMG', the departures must be current. */
    private void find(int row) {
        double[][] gram = qp.gram();
        values[row] = gram == null ? qp.rowTimes(row, z) : -VectorMath.dot(gram[row], 0, y, y.length) / qp.scale();
    }

    /** Finds every value, and returns how many rows' worth of work that was. */
    private int findAll() {
        double[][] gram = qp.gram();
        if (gram == null) {
            qp.findDepartures(y, z);
            for (int row = 0; row < values.length; row++) {
                find(row);
            }
            return values.length;
        }
        return VectorMath.combine(-1 / qp.scale(), y, gram, values);
    }

    private double error(int row, double bound) {
        return Fit.error(values[row] - holds.slack(row, values[row]), bound, qp.size(row));
    }
}
