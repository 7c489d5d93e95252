package dev.squall.ipm;

import dev.squall.engine.PivotStep;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.qp.Method;
import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/**
 * Solves for a guess of the active rows, corrects every wrong one at once, and repeats. That takes fewer and cheaper
 * steps than the interior-point method, but may cycle, so it gives up once the corrections stop getting fewer.
 */
public final class Pivoting {
    // The proximal weights, for the equilibrated problem.
    private static final double PRIMAL = 1e-9;
    private static final double DUAL = 1e-8;

    /** The share of the tolerance by which a free row may be violated. */
    private static final double VIOLATION = 0.1;

    private static final int MOST_SETBACKS = 4;
    private static final int MOST_STEPS = 30;
    private static final double PROGRESS = 0.9;

    // A step has diverged if it changes a few rows more than this share of the free variables, or this many times the
    // fewest.
    private static final int FEW = 10;
    private static final double WILD_SHARE = 0.7;
    private static final double WILD_GROWTH = 2.5;

    private final PivotStep step;
    private final Point point;

    public Pivoting(PivotStep step, Point point) {
        this.step = step;
        this.point = point;
    }

    /** Pivots to a status, or returns null once it gives up. */
    public @Nullable Status solve(Run run) {
        step.begin(PRIMAL, DUAL, VIOLATION * run.tolerance());
        double changes = Double.POSITIVE_INFINITY;
        double fewest = Double.POSITIVE_INFINITY;
        double error = Double.POSITIVE_INFINITY;
        int setbacks = 0;
        for (int steps = 0; steps < MOST_STEPS && setbacks <= MOST_SETBACKS; steps++) {
            double before = changes;
            changes = before == 0 ? step.refine() : step.pivot();
            if (Double.isNaN(changes)) {
                return null;
            }
            if (changes > 0 && run.goesOn(Method.IPM)) {
                setbacks += changes < PROGRESS * before ? 0 : 1;
                fewest = Math.min(fewest, changes);
                if (changes > FEW + Math.min(WILD_SHARE * step.freedom(), WILD_GROWTH * fewest)) {
                    return null;
                }
                continue;
            }
            step.judge();
            Status status = run.judge(Method.IPM, 1, point);
            if (status != null && status != Status.NUMERICAL_FAILURE) {
                return status;
            }
            if (changes == 0 && before == 0 && !(point.error() < 0.5 * error)) {
                return null;
            }
            error = point.error();
        }
        return null;
    }
}
