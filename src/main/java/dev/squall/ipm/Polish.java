package dev.squall.ipm;

import dev.squall.engine.NewtonStep;
import dev.squall.engine.Point;

/** Guesses the active rows and solves for the point that meets them exactly. */
public final class Polish {
    private static final double REGULARISATION = 1e-7;
    private static final int MOST_STEPS = 5;
    private static final double EXACT = 1e-13;

    private final NewtonStep step;
    private final Point point;

    public Polish(NewtonStep step, Point point) {
        this.step = step;
        this.point = point;
    }

    /** Polishes the current point, and ends at the best one seen, which may be an earlier one. */
    public void run() {
        step.guessActiveRows();
        if (step.factor(REGULARISATION, REGULARISATION)) {
            double before = Double.POSITIVE_INFINITY;
            for (int steps = 0; steps < MOST_STEPS; steps++) {
                step.aim();
                step.advance(1, 1);
                if (point.error() < EXACT || !(point.error() < 0.5 * before)) {
                    break;
                }
                before = point.error();
            }
        }
        point.returnToBest();
    }
}
