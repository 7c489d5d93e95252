package dev.squall.ipm;

import dev.squall.engine.Point;
import java.util.Arrays;

/** Decides when progress has ended. Interior points trade one error for another, so a new low in any of them counts. */
final class Headway {
    private static final int MOST_IDLE = 40;
    private static final int STALLING = 4;
    private static final double PROGRESS = 0.9;

    private final double[] lows = new double[3];
    private int idle;
    private boolean stalled;

    void begin() {
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        idle = 0;
        stalled = false;
    }

    /** Tells whether several iterations in a row have made no progress, at any time in this solve. */
    boolean stalled() {
        return stalled;
    }

    /** Notes an iteration's point, and tells whether to give up. */
    boolean ended(Point point, double tolerance) {
        idle++;
        note(0, Math.max(point.feasibility(), tolerance));
        note(1, Math.max(point.stationarity(), tolerance));
        note(2, Math.max(point.optimality(), tolerance));
        stalled |= idle >= STALLING;
        return idle > MOST_IDLE;
    }

    private void note(int test, double error) {
        if (error < PROGRESS * lows[test]) {
            lows[test] = error;
            idle = 0;
        }
    }
}
