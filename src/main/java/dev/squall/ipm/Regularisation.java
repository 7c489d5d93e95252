package dev.squall.ipm;

import dev.squall.engine.NewtonStep;

/**
 * The primal and dual proximal weights. The dual one limits how far multipliers move in a step, and so holds feasibility
 * back; the primal one does the same to stationarity. The factorisation bears only so small a product of the two, so the
 * weight that holds a step back falls, and the other pays for it.
 */
final class Regularisation {
    private static final double FIRST_PRIMAL = 1e-6;
    private static final double PRIMAL_PER_PRODUCT = 1e-7;
    private static final double MOST_FIRST_PRIMAL = 0.1;
    private static final double FIRST_DUAL = 1e-7;
    private static final double USUAL_PRIMAL = 1e-10;
    private static final double USUAL_DUAL = 1e-9;
    private static final double LEAST = 1e-18;
    private static final double DROP = 0.03;
    private static final double RAISE = 100;
    private static final int SPARING_RETRIES = 3;
    private static final int MOST_RETRIES = 10;

    private double primal;
    private double dual;
    private double primalFloor;
    private double dualFloor;
    private boolean sparePrimal;
    private boolean spareDual;

    void begin() {
        primal = FIRST_PRIMAL;
        dual = FIRST_DUAL;
        primalFloor = USUAL_PRIMAL;
        dualFloor = USUAL_DUAL;
        sparePrimal = false;
        spareDual = false;
    }

    /** Raises the primal weight with the first product, which would otherwise push the point far along flat directions. */
    void startAt(double product) {
        primal = Math.max(primal, Math.min(MOST_FIRST_PRIMAL, PRIMAL_PER_PRODUCT * product));
    }

    /** Factors and aims, with more regularisation if need be, and tells whether that worked. */
    boolean factorAndAim(NewtonStep step) {
        for (int retry = 0; retry <= MOST_RETRIES; retry++) {
            if (step.factorAndAim(primal, dual)) {
                return true;
            }
            boolean early = retry < SPARING_RETRIES;
            primal *= sparePrimal && early ? 1 : RAISE;
            dual *= spareDual && early ? 1 : RAISE;
        }
        return false;
    }

    /** Shrinks both weights by a factor, and further the one that has held the last step back. */
    void shrink(double factor, boolean feasibilityHeldBack, boolean stationarityHeldBack) {
        if (feasibilityHeldBack || stationarityHeldBack) {
            spareDual = feasibilityHeldBack && !stationarityHeldBack;
            sparePrimal = stationarityHeldBack && !feasibilityHeldBack;
        }
        if (feasibilityHeldBack && dual <= dualFloor) {
            dualFloor = Math.max(LEAST, dualFloor * DROP);
        }
        if (stationarityHeldBack && primal <= primalFloor) {
            primalFloor = Math.max(LEAST, primalFloor * DROP);
        }
        primal = Math.max(primalFloor, primal * (stationarityHeldBack ? Math.min(factor, DROP) : factor));
        dual = Math.max(dualFloor, dual * (feasibilityHeldBack ? Math.min(factor, DROP) : factor));
    }
}
