package dev.squall.ipm;

import dev.squall.engine.NewtonStep;

/** The primal and dual proximal weights: as small as the factorisation will bear, since they slow every step. */
final class Regularisation {
    private static final double FIRST_PRIMAL = 1e-6;
    private static final double FIRST_DUAL = 1e-4;
    private static final double LEAST_PRIMAL = 1e-10;
    private static final double LEAST_DUAL = 1e-9;
    private static final int MOST_RETRIES = 10;

    private static final double FLOOR_DROP = 0.03;
    private static final double LOWEST_FLOOR = 1e-15;

    private double primal;
    private double dual;
    private double primalFloor;
    private double dualFloor;

    void begin() {
        primal = FIRST_PRIMAL;
        dual = FIRST_DUAL;
        primalFloor = LEAST_PRIMAL;
        dualFloor = LEAST_DUAL;
    }

    /** Factors, with more regularisation if need be, and tells whether that worked. */
    boolean factor(NewtonStep step) {
        for (int retry = 0; retry <= MOST_RETRIES; retry++, raise()) {
            if (step.factor(primal, dual)) {
                return true;
            }
        }
        return false;
    }

    private void raise() {
        primal *= 100;
        dual *= 100;
    }

    /**
     * Shrinks both weights by a factor, and further where they have held a step back. A solution far from the origin
     * needs that: the dual weight limits how far multipliers move, and so feasibility; the primal one limits stationarity.
     */
    void shrink(double factor, boolean feasibilityHeldBack, boolean stationarityHeldBack) {
        if (feasibilityHeldBack && dual <= dualFloor) {
            dualFloor = Math.max(LOWEST_FLOOR, dualFloor * FLOOR_DROP);
        }
        if (stationarityHeldBack && primal <= primalFloor) {
            primalFloor = Math.max(LOWEST_FLOOR, primalFloor * FLOOR_DROP);
        }
        primal = Math.max(primalFloor, primal * (stationarityHeldBack ? Math.min(factor, FLOOR_DROP) : factor));
        dual = Math.max(dualFloor, dual * (feasibilityHeldBack ? Math.min(factor, FLOOR_DROP) : factor));
    }
}
