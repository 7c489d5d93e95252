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
        if (step.factorAndAim(REGULARISATION, REGULARISATION)) {
            step.advance(1, 1);
            double before = Double.POSITIVE_INFINITY;
            for (int steps = 1; steps < MOST_STEPS && point.error() >= EXACT && point.error() < 0.5 * before; steps++) {
                before = point.error();
                step.aim();
                step.advance(1, 1);
            }
        }
        point.returnToBest();
    }
}
