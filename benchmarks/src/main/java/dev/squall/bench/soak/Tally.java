package dev.squall.bench.soak;

import com.sun.management.ThreadMXBean;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import java.lang.management.ManagementFactory;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes a loop's steps, judges each, and keeps its time and the bytes that it allocated. */
final class Tally {
    /** A solved step's answer must be this near the right one. */
    private static final double NEAR = 1e-3;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The steps of one kind. */
    static final class Counts {
        /** False claims: a wrong status or answer, a NaN that was taken, or good data that was refused. */
        long wrong;

        /** The steps that gave up, and said so. */
        long unsolved;

        long allocating;
        long bytes;
    }

    private final Loop loop;
    private final float[] micros;
    private final Map<Event, Counts> counts = new EnumMap<>(Event.class);
    private int taken;

    Tally(Loop loop, int steps) {
        this.loop = loop;
        micros = new float[steps];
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

    /** Takes steps until there have been this many. */
    Tally runTo(int steps) {
        while (taken < steps) {
            step();
        }
        return this;
    }

    /** Returns the times of the steps of one kind, in order. */
    double[] micros(Event event) {
        return IntStream.range(0, taken)
                .filter(step -> Event.at(step) == event)
                .mapToDouble(step -> micros[step])
                .toArray();
    }

    Counts of(Event event) {
        return Objects.requireNonNull(counts.get(event));
    }

    private void step() {
        Event event = Event.at(taken);
        loop.stage(event);
        long allocated = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        Status status = statusUnlessRefused(event);
        micros[taken++] = (System.nanoTime() - start) / 1e3f;
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - allocated;
        Counts kind = of(event);
        kind.bytes += bytes;
        kind.allocating += Long.signum(bytes);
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
