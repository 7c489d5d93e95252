package dev.squall.engine.search;

import dev.squall.engine.Deadline;
import dev.squall.qp.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A dual active-set method, which admits one row at a time and updates a Cholesky factor. A search allocates nothing. */
public final class ActiveSet {
    private static final int NONE = -1;

    /** The factor has room for this many soft rows that yield. It grows with their square, so more are handed over. */
    private static final int MOST_YIELDING = 500;

    private final LeastDistance qp;
    private final double tolerance;
    private final WorkingRows working;
    private final double[] z;
    private final double[] y;
    private final Holds holds;
    private final RowValues values;
    private final boolean soft;

    /** The way that the working rows' multipliers are to move. */
    private final double[] move;

    private int iterations;

    /** Works on the caller's departures z and multipliers y. Each search starts from y. */
    public ActiveSet(LeastDistance qp, double[] z, double[] y, double tolerance) {
        this.qp = qp;
        this.z = z;
        this.y = y;
        this.tolerance = tolerance;
        holds = new Holds(qp, y);
        soft = holds.anySoft();
        move = new double[Math.min(z.length + (soft ? MOST_YIELDING : 0), y.length)];
        working = new WorkingRows(qp, move.length, z.length);
        values = new RowValues(qp, holds, z, y, tolerance);
    }

    public boolean anySoft() {
        return soft;
    }

    /** Returns the iterations since {@link #begin}. */
    public int iterations() {
        return iterations;
    }

    /** Returns the multiplications that the last {@link #exchangeRows} spent on its factor. */
    public long work() {
        return working.work();
    }

    /** Notes that the matrices have changed. Otherwise a search keeps what it can of the last one's factor. */
    public void forgetFactor() {
        working.cut(0);
    }

    /** Starts a search at the present bounds and multipliers. */
    public void begin() {
        iterations = 0;
        holds.adopt();
        values.forgetShortlist();
    }

    /** Mends the answer of another method, in z and y: an interior point gives every row some multiplier. */
    public void dropTraces() {
        for (int row = 0; row < y.length; row++) {
            holds.settle(row, qp.rowTimes(row, z), Math.sqrt(tolerance) * qp.size(row));
        }
    }

    /** Tests the multipliers as they are, which needs no factor. */
    public boolean startsAtTheOptimum() {
        int first = 0;
        while (first < y.length && y[first] == 0) {
            first++;
        }
        if (qp.gram() == null || first == y.length || !values.meetsItsBound(first)) {
            return false;
        }
        iterations++;
        return values.nextRow() == RowValues.NONE && values.pass();
    }

    /**
     * Exchanges rows until none is violated, which gives {@code SOLVED} though round-off has yet to be judged.
     *
     * @return that, the limit that it has met, or null if the problem seems infeasible or is too much work
     */
    public @Nullable Status exchangeRows(int iterationLimit, double mostWork, Deadline deadline) {
        double held = soft ? holds.working() : 0;
        if (held > move.length || held * held * held / 6 > mostWork) {
            return null;
        }
        factorHeldRows();
        while (iterations < 2 * move.length + 10) {
            iterations++;
            holdWorkingRows();
            int row = values.nextRow();
            if (row == RowValues.NONE) {
                return Status.SOLVED;
            }
            if (iterations >= iterationLimit) {
                return Status.ITERATION_LIMIT;
            }
            if (deadline.isNear()) {
                return Status.TIME_LIMIT;
            }
            if (isCrowded() || working.work() > mostWork || !admit(row)) {
                return null;
            }
        }
        return null;
    }

    /** Applies the stopping rule once no row is violated, to a problem whose M is the identity. */
    public boolean passes() {
        return values.pass();
    }

    /** Equalities come first, where no later change touches their part of the factor. */
    private void factorHeldRows() {
        int kept = 0;
        while (kept < working.size() && isAsFactored(working.row(kept))) {
            kept++;
        }
        working.cut(kept);
        addHeldRows(true);
        addHeldRows(false);
    }

    private boolean isAsFactored(int row) {
        return holds.isWorking(row) && working.extra(row) == qp.scale() * holds.give(row);
    }

    private void addHeldRows(boolean fixed) {
        for (int row = 0; row < y.length; row++) {
            if (holds.isWorking(row) && holds.isFixed(row) == fixed && !working.contains(row) && !addToFactor(row)) {
                holds.release(row);
            }
        }
    }

    /** Tells whether the factor may have to refuse a row that does not depend on the others. */
    private boolean isCrowded() {
        return soft && working.size() == move.length;
    }

    private boolean addToFactor(int row) {
        return working.add(row, qp.scale() * holds.give(row));
    }

    /** Moves to the optimum with the working rows as they are held, dropping each that reaches the end of its phase. */
    private void holdWorkingRows() {
        do {
            boolean pulled = findPullAtPrices();
            for (int i = 0; i < working.size(); i++) {
                int row = working.row(i);
                move[i] = -qp.scale() * holds.anchor(row) - (pulled ? qp.rowTimes(row, z) : 0);
            }
            working.solve(move);
            for (int i = 0; i < working.size(); i++) {
                move[i] -= y[working.row(i)];
            }
        } while (moveMultipliers(1) < 1);
    }

    /** Sums in z the rows whose multipliers rest at their prices, times those, and tells whether there are any. */
    private boolean findPullAtPrices() {
        boolean any = false;
        for (int row = 0; soft && row < y.length; row++) {
            if (holds.isAtPrice(row)) {
                Arrays.fill(z, 0, any ? 0 : z.length, 0);
                qp.addRow(y[row], row, z);
                any = true;
            }
        }
        return any;
    }

    /** Makes a row a working one, in exchange for those it depends on. Fails if none of them can give way. */
    private boolean admit(int row) {
        int way = holds.engage(row, values.of(row));
        while (!addToFactor(row)) {
            working.expressRefused(move);
            for (int i = 0; i < working.size(); i++) {
                move[i] *= -way;
            }
            double room = holds.room(row, way);
            double step = moveMultipliers(room);
            if (step == Double.POSITIVE_INFINITY) {
                return false;
            }
            if (step == room) {
                holds.stop(row, way);
                return true;
            }
            y[row] += way * step;
        }
        return true;
    }

    /** Takes the longest step, up to a limit, that keeps each row in its phase, and drops the row that ends it. */
    private double moveMultipliers(double longest) {
        double step = longest;
        int blocking = NONE;
        for (int i = 0; i < working.size(); i++) {
            double room = holds.room(working.row(i), move[i]);
            if (room < step) {
                step = room;
                blocking = i;
            }
        }
        for (int i = 0; i < working.size() && step < Double.POSITIVE_INFINITY; i++) {
            y[working.row(i)] += step * move[i];
        }
        if (blocking != NONE) {
            holds.stop(working.row(blocking), move[blocking]);
            working.remove(blocking);
        }
        return step;
    }
}
