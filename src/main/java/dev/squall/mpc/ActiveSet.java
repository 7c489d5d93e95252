package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shortest departure that meets the rows, by a dual active-set method that starts from the rows of the last
 * step. Few of those change in a step, so it needs no inversion. What it cannot settle it leaves to the solver: an
 * infeasible problem, a soft limit that is worth exceeding, a flat cost, or too much round-off.
 */
final class ActiveSet {
    private static final int NONE = -1;

    /** A row joins once it is violated by this share of its allowance, and a soft row's price is as exact. */
    private static final double MARGIN = 0.01;

    private final ParametricQp qp;
    private final Law law;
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
        this.settings = settings;
        z = iterate.departures;
        y = iterate.multipliers;
        move = new double[Math.min(z.length, y.length)];
        working = new WorkingRows(qp, move.length, z.length);
        values = new double[y.length];
        side = new int[y.length];
    }

    int iterations() {
        return iterations;
    }

    /** Improves the iterate to a status, or returns null to hand over. Allocates nothing. */
    @Nullable
    Status solve(Deadline deadline) {
        iterations = 0;
        if (!law.definite() || pastSoftLimit()) {
            return null;
        }
        adoptMultipliers();
        while (iterations < 2 * move.length + 10) {
            iterations++;
            holdWorkingRows();
            if (pastSoftLimit()) {
                return null;
            }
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
            if (y[row] != 0 && Math.abs(y[row]) >= (1 - MARGIN) * qp.linearWeight(row)) {
                return true;
            }
        }
        return false;
    }

    private void adoptMultipliers() {
        working.clear();
        for (int row = 0; row < y.length; row++) {
            side[row] = (int) Math.signum(y[row]);
            if (side[row] == 0 || Double.isInfinite(bound(row)) || !working.add(row)) {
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
        Arrays.fill(z, 0);
        for (int i = 0; i < working.size(); i++) {
            qp.addRow(-y[working.row(i)] / law.scale(), working.row(i), z);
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

    /** Evaluates the rows, and returns the one that is farthest from being met. */
    private int worstRow() {
        int worst = NONE;
        double farthest = 0;
        for (int row = 0; row < values.length; row++) {
            values[row] = qp.rowTimes(row, z);
            double nearest = Math.clamp(values[row], qp.lower[row], qp.upper[row]);
            if (side[row] == 0 && values[row] != nearest && error(row, nearest) > MARGIN * settings.tolerance()) {
                double distance = Math.abs(values[row] - nearest) / qp.largestIn(row);
                worst = distance > farthest ? row : worst;
                farthest = Math.max(farthest, distance);
            }
        }
        return worst;
    }

    /** Applies the stopping rule's tests, of which the other rows have passed theirs. Only round-off mars stationarity. */
    private boolean passes() {
        double feasibility = 0;
        double gap = 0;
        double terms = 0;
        for (int i = 0; i < working.size(); i++) {
            int row = working.row(i);
            feasibility = Math.max(feasibility, error(row, bound(row)));
            gap += y[row] * (bound(row) - values[row]);
            terms += Math.abs(y[row]) * qp.largestIn(row);
        }
        double objective = 0.5 * law.scale() * Products.dot(z, 0, z, z.length);
        double optimality = Math.max(
                StoppingRule.error(0, law.scale(), terms),
                StoppingRule.error(Math.abs(gap), Math.max(law.scale(), objective), 0));
        return StoppingRule.verdict(feasibility, optimality, settings.tolerance(), Status.NUMERICAL_FAILURE)
                == Status.SOLVED;
    }

    private double error(int row, double bound) {
        double scale = Math.max(StoppingRule.leastScale(qp.largestIn(row)), Math.abs(bound));
        return StoppingRule.error(Math.abs(values[row] - bound), scale, 0);
    }

    private double bound(int row) {
        return side[row] > 0 ? qp.upper[row] : qp.lower[row];
    }

    private void release(int row) {
        side[row] = 0;
        y[row] = 0;
    }
}
