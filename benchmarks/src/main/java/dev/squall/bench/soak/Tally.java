package dev.squall.bench.soak;

import com.sun.management.ThreadMXBean;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a loop's steps, judges each, and keeps its time and the bytes that it allocated. */
final class Tally {
    /** A solved step's answer must be this near the right one. */
    private static final double NEAR = 1e-3;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Loop loop;
    private final Map<Event, Counts> counts = new EnumMap<>(Event.class);
    private long taken;

    Tally(Loop loop) {
        this.loop = loop;
        for (Event event : Event.values()) {
            counts.put(event, new Counts());
        }
    }

    static double distance(double[] a, double[] b) {
        double largest = 0;
        for (int i = 0; i < a.length; i++) {
            largest = Math.max(largest, Math.abs(a[i] - b[i]));
        }
        return largest;
    }

    /** Takes steps until there have been this many, or the time is up. */
    Tally runTo(long steps, long nanos) {
        long start = System.nanoTime();
        while (taken < steps && System.nanoTime() - start < nanos) {
            step();
        }
        return this;
    }

    long taken() {
        return taken;
    }

    Counts of(Event event) {
        return Objects.requireNonNull(counts.get(event));
    }

    private void step() {
        Event event = Event.at(taken++);
        loop.stage(event);
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        Status status = statusUnlessRefused(event);
        long nanos = System.nanoTime() - start;
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - allocated;
        Counts kind = of(event);
        kind.count(nanos, bytes);
        if (!isTrue(status, event)) {
            kind.wrong++;
        } else if (status != null && status != Status.SOLVED && status != Status.INFEASIBLE) {
            kind.unsolved++;
        }
    }

    private @Nullable Status statusUnlessRefused(Event event) {
        try {
            return loop.step(event);
        } catch (InvalidProblemException _) {
            return null;
        }
    }

    private boolean isTrue(@Nullable Status status, Event event) {
        if (status == null || event == Event.NAN) {
            return status == null && event == Event.NAN;
        }
        return switch (status) {
            case SOLVED -> event != Event.INFEASIBLE && loop.error() <= NEAR;
            case INACCURATE -> event != Event.INFEASIBLE;
            case INFEASIBLE -> event == Event.INFEASIBLE;
            case UNBOUNDED, NONCONVEX -> false;
            case ITERATION_LIMIT, TIME_LIMIT, NUMERICAL_FAILURE -> true;
        };
    }
}
