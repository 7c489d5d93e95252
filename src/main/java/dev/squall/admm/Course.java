package dev.squall.admm;

/** What ADMM decides between the blocks of one problem, alone or in a batch: the next penalty, and whether to go on. */
final class Course {
    final PenaltyRule penalty = new PenaltyRule();

    private final Pace pace = new Pace();
    private double tolerance;
    private int iterations;

    void begin(double tolerance) {
        this.tolerance = tolerance;
        penalty.beginSolve();
        pace.begin();
    }

    /** Takes the end of a block of {@code steps} iterations, which has brought the solve's count to {@code total}. */
    void afterBlock(int total, int steps, double error, double imbalance) {
        iterations = total;
        pace.record(total, error);
        if (!(penalty.isProbed() && pace.isArriving(tolerance))) {
            penalty.adapt(steps, imbalance);
        }
    }

    /** Returns how many iterations have passed without real progress. */
    int idle() {
        return pace.idle();
    }

    /** Tells whether the solve is expected to need more iterations than the patience. */
    boolean outlasts(int patience) {
        return iterations + pace.remaining(tolerance) > patience;
    }
}
