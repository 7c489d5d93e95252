package dev.squall.bench.harness;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How long a step is warmed up and repeated: one rule for every solver. */
public final class Effort {
    private static final int MOST_CALLS = 1000;
    private static final int FEWEST_CALLS = 3;
    private static final double SLOW_MS = 1000;

    /** The share of a batch's time above which the JIT compiler counts as busy. */
    private static final double BUSY = 0.2;

    /** The longest wait for the JIT compiler on a step that has not run before. */
    private static final double FIRST_PATIENCE_MS = 2000;

    /** The longest wait otherwise, in measurements. One such part of the wait must pass in quiet. */
    private static final double PATIENCE = 6;

    private final double lengthMs;
    private final @Nullable Path turns;
    private final Set<List<Object>> warmed = new HashSet<>();

    /**
     * Sets the length of one measurement.
     *
     * @param turns a file that is locked during each measurement, so that runs side by side take turns
     */
    public Effort(double seconds, @Nullable Path turns) {
        lengthMs = 1000 * seconds;
        this.turns = turns;
    }

    /** Times a step. A first call that the judge refuses is not repeated. */
    public Timing measure(Session session, Step step, Judge judge) {
        return measure(session, step, judge, 1);
    }

    /** Times a step on one of several instances that share a measurement. */
    public Timing measure(Session session, Step step, Judge judge, int instances) {
        Timing first = Timing.of(session.time(step, 1, judge));
        if (!judge.satisfied()) {
            return first;
        }
        return Turn.take(turns, () -> repeat(session, step, judge, lengthMs / instances, first.ms()));
    }

    private Timing repeat(Session session, Step step, Judge judge, double shareMs, double firstMs) {
        double patienceMs = patienceMs(session, step);
        double start = nowMs();
        double warmAt = start + shareMs / 2;
        double callMs = firstMs;
        do {
            double batchStart = nowMs();
            long compiledBefore = compilationMs();
            Timing batch = Timing.of(session.time(step, calls(shareMs / 4, callMs, 1), judge));
            callMs = batch.ms();
            if (callMs > SLOW_MS) {
                return batch;
            }
            if (compilationMs() - compiledBefore > BUSY * (nowMs() - batchStart)) {
                warmAt = Math.max(warmAt, Math.min(nowMs() + patienceMs / PATIENCE, start + patienceMs));
            }
        } while (nowMs() < warmAt);
        return Timing.of(session.time(step, calls(shareMs, callMs, FEWEST_CALLS), judge));
    }

    private double patienceMs(Session session, Step step) {
        if (session instanceof Peer.Loaded) {
            return 0;
        }
        return Math.max(PATIENCE * lengthMs, warmed.add(List.of(session.getClass(), step)) ? FIRST_PATIENCE_MS : 0);
    }

    private static int calls(double fillMs, double callMs, int fewest) {
        return Math.clamp(Math.round(fillMs / callMs), fewest, MOST_CALLS);
    }

    private static double nowMs() {
        return System.nanoTime() / 1e6;
    }

    private static long compilationMs() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }
}
