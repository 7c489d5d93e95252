package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.step.Fit;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The search on the CPU: a dual active-set method, which admits one row at a time and updates a Cholesky factor. */
final class ActiveSet implements Search {
    private static final int NONE = -1;

    private final ParametricQp qp;
    private final Law law;
    private final WarmStart iterate;
    private final Settings settings;
    private final WorkingRows working;
    private final double[] z;
    private final double[] y;
    private final double[] values;

    /** For each row, 1 if it is held at its upper bound, -1 at its lower, and otherwise 0. */
    private final int[] side;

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
        move = new double[Math.min(z.length, y.length)];
        working = new WorkingRows(qp, move.length, z.length);
        values = new double[y.length];
        side = new int[y.length];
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
        if (outlook == Outlook.OVERFLOW || !law.definite() || pastSoftLimit()) {
            return null;
        }
        qp.condense();
        adoptSides();
        Status status = shiftIsOptimal() ? Status.SOLVED : exchangeRows(deadline);
        findDepartures();
        law.input(0, start, z, input);
        return status;
    }

    /** Tests the shifted multipliers, which solve the step if the last was predicted exactly. */
    private boolean shiftIsOptimal() {
        double[][] gram = qp.gram();
        int first = 0;
        while (first < y.length && y[first] == 0) {
            first++;
        }
        if (gram == null || first == y.length) {
            return false;
        }
        values[first] = -Products.dot(gram[first], 0, y, y.length) / law.scale();
        if (!(error(first, bound(first)) <= Fit.MARGIN * settings.tolerance())) {
            return false;
        }
        iterations++;
        evaluate();
        return worstRow() == NONE && passes();
    }

    private @Nullable Status exchangeRows(Deadline deadline) {
        working.clear();
        for (int row = 0; row < y.length; row++) {
            if (side[row] != 0 && !working.add(row)) {
                release(row);
            }
        }
        while (iterations < 2 * move.length + 10) {
            iterations++;
            holdWorkingRows();
            if (pastSoftLimit()) {
                return null;
            }
            evaluate();
            int row = worstRow();
            if (row == NONE) {
                return passes() ? Status.SOLVED : null;
            }
            if (iterations >= settings.iterationLimit()) {
                return Status.ITERATION_LIMIT;
            }
            if (deadline.isNear()) {
                return Status.TIME_LIMIT;
            }
            if (!admit(row)) {
                return null;
            }
        }
        return null;
    }

    /** Tells whether a multiplier has reached the price at which its soft row gives way. */
    private boolean pastSoftLimit() {
        for (int row = 0; row < y.length; row++) {
            if (y[row] != 0 && Fit.givesWay(y[row], qp.linearWeight(row))) {
                return true;
            }
        }
        return false;
    }

    private void adoptSides() {
        for (int row = 0; row < y.length; row++) {
            side[row] = (int) Math.signum(y[row]);
            if (side[row] != 0 && Double.isInfinite(bound(row))) {
                release(row);
            }
        }
    }

    /** Moves to the optimum with the working rows at their bounds, dropping each whose multiplier reaches zero. */
    private void holdWorkingRows() {
        do {
            for (int i = 0; i < working.size(); i++) {
                move[i] = -law.scale() * bound(working.row(i));
            }
            working.solve(move);
            for (int i = 0; i < working.size(); i++) {
                move[i] -= y[working.row(i)];
            }
        } while (moveMultipliers(1) < 1);
    }

    private void findDepartures() {
        Arrays.fill(z, 0);
        for (int row = 0; row < y.length; row++) {
            if (y[row] != 0) {
                qp.addRow(-y[row] / law.scale(), row, z);
            }
        }
    }

    /** Finds the rows' values under the multipliers. */
    private void evaluate() {
        double[][] gram = qp.gram();
        if (gram == null) {
            findDepartures();
            for (int row = 0; row < values.length; row++) {
                values[row] = qp.rowTimes(row, z);
            }
            return;
        }
        Arrays.fill(values, 0);
        for (int row = 0; row < y.length; row++) {
            if (y[row] != 0) {
                Products.addMultiple(-y[row] / law.scale(), gram[row], 0, values, values.length);
            }
        }
    }

    /** Makes a row a working one, in exchange for those it depends on. Fails if none of them can give way. */
    private boolean admit(int row) {
        side[row] = values[row] > qp.upper[row] ? 1 : -1;
        while (!working.add(row)) {
            working.expressRefused(move);
            for (int i = 0; i < working.size(); i++) {
                move[i] *= -side[row];
            }
            double step = moveMultipliers(Double.POSITIVE_INFINITY);
            if (step == Double.POSITIVE_INFINITY) {
                return false;
            }
            y[row] += side[row] * step;
        }
        return true;
    }

    /** Takes the longest step, up to a limit, that changes no multiplier's sign, and drops the row that ends it. */
    private double moveMultipliers(double longest) {
        double step = longest;
        int blocking = NONE;
        for (int i = 0; i < working.size(); i++) {
            int row = working.row(i);
            if (side[row] * move[i] < 0 && -y[row] / move[i] < step) {
                step = Math.max(0, -y[row] / move[i]);
                blocking = i;
            }
        }
        for (int i = 0; i < working.size() && step < Double.POSITIVE_INFINITY; i++) {
            y[working.row(i)] += step * move[i];
        }
        if (blocking != NONE) {
            release(working.row(blocking));
            working.remove(blocking);
        }
        return step;
    }

    /** Returns the row that is farthest from being met. */
    private int worstRow() {
        int worst = NONE;
        double farthest = 0;
        for (int row = 0; row < values.length; row++) {
            double nearest = Math.clamp(values[row], qp.lower[row], qp.upper[row]);
            if (side[row] == 0 && values[row] != nearest && error(row, nearest) > Fit.MARGIN * settings.tolerance()) {
                double distance = Math.abs(values[row] - nearest) / qp.largestIn(row);
                worst = distance > farthest ? row : worst;
                farthest = Math.max(farthest, distance);
            }
        }
        return worst;
    }

    /** Applies the stopping rule, whose test of feasibility the rows that are not held have passed. */
    private boolean passes() {
        double[][] gram = qp.gram();
        double feasibility = 0;
        double gap = 0;
        double objective = 0;
        double terms = 0;
        double reach = 0;
        for (int row = 0; row < y.length; row++) {
            if (side[row] != 0) {
                double length = gram == null ? qp.largestIn(row) : Math.sqrt(gram[row][row]);
                feasibility = Math.max(feasibility, error(row, bound(row)));
                gap += y[row] * (bound(row) - values[row]);
                objective -= 0.5 * y[row] * values[row];
                terms += Math.abs(y[row]) * length;
                reach = gram == null ? 0 : Math.max(reach, length / Math.max(size(row), Math.abs(bound(row))));
            }
        }
        return Fit.passes(feasibility, gap, objective, terms, reach, law.scale(), settings.tolerance());
    }

    private double error(int row, double bound) {
        return Fit.error(values[row], bound, size(row));
    }

    private double size(int row) {
        return StoppingRule.leastScale(qp.largestIn(row));
    }

    private double bound(int row) {
        return side[row] > 0 ? qp.upper[row] : qp.lower[row];
    }

    private void release(int row) {
        side[row] = 0;
        y[row] = 0;
    }
}
