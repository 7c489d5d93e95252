package dev.squall.admm;

import dev.squall.qp.Execution;

/** How fast the least error so far is falling, over the last few blocks. */
final class Pace {
    private static final int WINDOW = 4;
    private static final double PROGRESS = 0.9;
    private static final int FEW_STEPS = 24;
    private static final int SHORT_SOLVE = Execution.LONGEST_BLOCK;

    private final double[] errors = new double[WINDOW];
    private final int[] iterations = new int[WINDOW];
    private int blocks;
    private double milestone;
    private int milestoneAt;

    void begin() {
        blocks = 0;
        milestone = Double.POSITIVE_INFINITY;
        milestoneAt = 0;
    }

    void record(int iteration, double error) {
        errors[blocks % WINDOW] = blocks == 0 ? error : Math.min(error, errors[(blocks - 1) % WINDOW]);
        iterations[blocks % WINDOW] = iteration;
        blocks++;
        if (error < PROGRESS * milestone) {
            milestone = error;
            milestoneAt = iteration;
        }
    }

    /** Returns how many iterations have passed without real progress. */
    int idle() {
        return iterations[(blocks - 1) % WINDOW] - milestoneAt;
    }

    /** Tells whether a short solve has come so far, from an error of 1, that a few more steps will do. */
    boolean isArriving(double tolerance) {
        int now = (blocks - 1) % WINDOW;
        return iterations[now] <= SHORT_SOLVE
                && iterations[now] * Math.log(errors[now] / tolerance) < -FEW_STEPS * Math.log(errors[now]);
    }

    /** Returns how many more iterations this pace needs to reach the tolerance: 0 while it is too early to tell. */
    double remaining(double tolerance) {
        if (blocks < WINDOW) {
            return 0;
        }
        int now = (blocks - 1) % WINDOW;
        int then = blocks % WINDOW;
        double rate = Math.log(errors[then] / errors[now]) / (iterations[now] - iterations[then]);
        return rate > 0 ? Math.log(errors[now] / tolerance) / rate : Double.POSITIVE_INFINITY;
    }
}
