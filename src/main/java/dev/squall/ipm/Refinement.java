package dev.squall.ipm;

import dev.squall.engine.NewtonStep;

/** Decides how often to refine a direction. */
final class Refinement {
    private static final int MOST_SOLVES = 10;
    private static final double WORTHWHILE_GAIN = 2;

    private Refinement() {}

    /** Refines the direction until its residual reaches the goal or stops falling. */
    static void refine(NewtonStep step, double goal) {
        double before = Double.POSITIVE_INFINITY;
        for (int solves = 1;
                solves < MOST_SOLVES && step.residual() > goal && step.residual() * WORTHWHILE_GAIN < before;
                solves++) {
            before = step.residual();
            step.refine();
        }
    }
}
