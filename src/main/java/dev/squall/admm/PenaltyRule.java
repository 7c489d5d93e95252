package dev.squall.admm;

import static dev.squall.admm.OperatorBank.DECADE;

/** Moves the penalty so as to balance the primal and dual residuals. It counts iterations and never reads the clock. */
final class PenaltyRule {
    /** The farthest level from the default. */
    static final int REACH = 8 * DECADE;

    private static final double WORTH_CHANGING = Math.log10(3.5) * DECADE;
    private static final int LONGEST_MOVE = 3 * DECADE;
    private static final int FIRST_WAIT = 20;

    private int home;
    private int spacing = 1;
    private int level;
    private int wait;
    private int waited;

    int level() {
        return level;
    }

    /** From now on starts at this level and moves by whole decades, so that the bank's operators serve. */
    void settleOn(int level) {
        home = level;
        spacing = DECADE;
        reset();
    }

    boolean isProbed() {
        return spacing == DECADE;
    }

    void reset() {
        level = home;
    }

    void beginSolve() {
        wait = FIRST_WAIT;
        waited = 0;
    }

    /** Tells whether the penalty changes after these iterations. Changes grow rarer, as convergence needs. */
    boolean adapt(int steps, double imbalance) {
        waited += steps;
        double wanted = Math.log10(imbalance) * DECADE / 2;
        if (waited < wait || !(Math.abs(wanted) >= WORTH_CHANGING)) {
            return false;
        }
        int move = spacing * (int) Math.round(Math.clamp(wanted, -LONGEST_MOVE, LONGEST_MOVE) / spacing);
        if (Math.abs(level + move) > REACH) {
            return false;
        }
        level += move;
        waited = 0;
        wait += wait / 2;
        return true;
    }
}
