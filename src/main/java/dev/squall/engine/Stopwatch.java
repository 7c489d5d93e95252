package dev.squall.engine;

import java.time.Duration;

/** Times work that the JIT compiler, or other users of the machine, may slow at first. */
public final class Stopwatch {
    private static final int FEWEST_RUNS = 5;

    private Stopwatch() {}

    /** Runs the work once untimed, then for this long, and returns its least time. */
    public static double leastNanos(Runnable work, Duration length) {
        work.run();
        long least = Long.MAX_VALUE;
        long start = System.nanoTime();
        long last = start;
        for (int runs = 0; runs < FEWEST_RUNS || last - start < length.toNanos(); runs++) {
            work.run();
            long now = System.nanoTime();
            least = Math.min(least, now - last);
            last = now;
        }
        return (double) least;
    }
}
