package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The search on the CPU: a dual active-set method, which admits one row at a time and updates a Cholesky factor. */
final class ActiveSet implements Search {
    private static final int NONE = -1;

    /** The factor has room for this many soft rows that yield. It grows with their square, so more are handed over. */
    private static final int MOST_YIELDING = 500;

    // What an interior-point solve costs for each row, in this search's multiplications: times n², and besides.
    private static final double SOLVER_WORK_PER_SQUARE = 1.5;
    private static final double SOLVER_WORK_PER_ROW = 10_000;

    private final ParametricQp qp;
    private final Law law;
    private final WarmStart iterate;
    private final Settings settings;
    private final WorkingRows working;
    private final double[] z;
    private final double[] y;
    private final Holds holds;
    private final RowValues values;
    private final boolean soft;

    /** The work after which a step is handed over. Without soft rows the factor is never larger than the solver's. */
    private final double mostWork;

    /** The way that the working rows' multipliers are to move. */
    private final double[] move;

    private int iterations;

    ActiveSet(ParametricQp qp, Law law, WarmStart iterate, Settings settings) {
        this.qp = qp;
        this.law = law;
        this.iterate = iterate;
        this.settings = settings;
        z = iterate.departures();
        y = iterate.multipliers;
        holds = new Holds(qp, y);
        soft = holds.anySoft();
        double solverWork = y.length * (SOLVER_WORK_PER_SQUARE * z.length * z.length + SOLVER_WORK_PER_ROW);
        mostWork = soft ? solverWork : Double.POSITIVE_INFINITY;
        move = new double[Math.min(z.length + (soft ? MOST_YIELDING : 0), y.length)];
        working = new WorkingRows(qp, move.length, z.length);
        values = new RowValues(qp, law, holds, iterate, settings.tolerance());
    }

    @Override
    public int iterations() {
        return iterations;
    }

    /** Allocates nothing. */
    @Override
    public @Nullable Status solve(double[] start, Deadline deadline, double[] input) {
        iterations = 0;
        Outlook outlook = qp.moveTo(start);
        if (outlook == Outlook.ZERO_IS_OPTIMAL) {
            iterate.clear();
            law.input(0, start, z, input);
            return Status.SOLVED;
        }
        iterate.shift();
        if (outlook == Outlook.OVERFLOW || !law.definite()) {
            return null;
        }
        qp.condense();
        holds.adopt();
        values.forgetShortlist();
        Status status = shiftIsOptimal() ? Status.SOLVED : exchangeRows(deadline);
        values.findDepartures();
        law.input(0, start, z, input);
        return status;
    }

    /** An interior point gives every row some multiplier, which would be taken for a held one. */
    @Override
    public void adoptAnswer() {
        for (int row = 0; row < y.length; row++) {
            double margin = Math.sqrt(settings.tolerance()) * StoppingRule.leastScale(qp.largestIn(row));
            holds.settle(row, qp.rowTimes(row, z), margin);
        }
    }

    /** Tests the shifted multipliers, which solve the step if the last was predicted exactly. */
    private boolean shiftIsOptimal() {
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

    private @Nullable Status exchangeRows(Deadline deadline) {
        double held = soft ? holds.working() : 0;
        if (held > move.length || held * held * held / 6 > mostWork) {
            return null;
        }
        working.clear();
        for (int row = 0; row < y.length; row++) {
            if (holds.isWorking(row) && !addToFactor(row)) {
                holds.release(row);
            }
        }
        while (iterations < 2 * move.length + 10) {
            iterations++;
            holdWorkingRows();
            int row = values.nextRow();
            if (row == RowValues.NONE) {
                return values.pass() ? Status.SOLVED : null;
            }
            if (iterations >= settings.iterationLimit()) {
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

    /** Tells whether the factor may have to refuse a row that does not depend on the others. */
    private boolean isCrowded() {
        return soft && working.size() == move.length;
    }

    private boolean addToFactor(int row) {
        return working.add(row, law.scale() * holds.give(row));
    }

    /** Moves to the optimum with the working rows as they are held, dropping each that reaches the end of its phase. */
    private void holdWorkingRows() {
        do {
            boolean pulled = findPullAtPrices();
            for (int i = 0; i < working.size(); i++) {
                int row = working.row(i);
                move[i] = -law.scale() * holds.anchor(row) - (pulled ? qp.rowTimes(row, z) : 0);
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
