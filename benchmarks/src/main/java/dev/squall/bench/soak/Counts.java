package dev.squall.bench.soak;

import java.util.Locale;

/** What came of the steps of one kind. Times are kept in bins 1 % wide, so a run of any length takes the same memory. */
final class Counts {
    static final String HEADING =
            "step           count wrong unsolved  first_us median_us  p99.9_us  worst_us allocating bytes_each";

    private static final double BINS_PER_E_FOLD = 100;

    private final long[] bins = new long[bin(Long.MAX_VALUE) + 1];

    long steps;

    /** False claims: a wrong status or answer, a NaN that was taken, or good data that was refused. */
    long wrong;

    /** The steps that gave up, and said so. */
    long unsolved;

    private long firstNanos;
    private long worstNanos;
    private long allocating;
    private long bytes;

    void count(long nanos, long allocated) {
        firstNanos = steps++ == 0 ? nanos : firstNanos;
        worstNanos = Math.max(worstNanos, nanos);
        bins[bin(nanos)]++;
        allocating += Long.signum(allocated);
        bytes += allocated;
    }

    /** Adds another loop's steps. Of the first steps, the slower is kept. */
    void add(Counts other) {
        steps += other.steps;
        wrong += other.wrong;
        unsolved += other.unsolved;
        firstNanos = Math.max(firstNanos, other.firstNanos);
        worstNanos = Math.max(worstNanos, other.worstNanos);
        allocating += other.allocating;
        bytes += other.bytes;
        for (int bin = 0; bin < bins.length; bin++) {
            bins[bin] += other.bins[bin];
        }
    }

    /** Returns a time that this share of the steps do not exceed. */
    double quantileNanos(double share) {
        int bin = 0;
        for (long below = bins[0]; below < share * (double) steps; below += bins[bin]) {
            bin++;
        }
        return Math.min(Math.exp((bin + 1) / BINS_PER_E_FOLD), (double) worstNanos);
    }

    String row(String name) {
        return String.format(
                Locale.ROOT,
                "%-10s %9d %5d %8d %9.1f %9.1f %9.1f %9.1f %10d %10d",
                name,
                steps,
                wrong,
                unsolved,
                (double) firstNanos / 1e3,
                quantileNanos(0.5) / 1e3,
                quantileNanos(0.999) / 1e3,
                (double) worstNanos / 1e3,
                allocating,
                bytes / Math.max(steps, 1));
    }

    private static int bin(long nanos) {
        return (int) (BINS_PER_E_FOLD * Math.log((double) Math.max(nanos, 1)));
    }
}
