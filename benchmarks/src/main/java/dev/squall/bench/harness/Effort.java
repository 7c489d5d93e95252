package dev.squall.bench.harness;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How long a step is warmed up and repeated: one rule for every solver.
 *
 * @param seconds the length of one measurement
 * @param turns a file that is locked during each measurement, so that runs side by side take turns
 */
public record Effort(double seconds, @Nullable Path turns) {
    private static final int MOST_CALLS = 1000;
    private static final int FEWEST_CALLS = 3;
    private static final double SLOW_MS = 1000;

    /** The share of a batch's time above which the JIT compiler counts as busy. */
    private static final double BUSY = 0.2;

    /** How long the JIT compiler must have been quiet for warm-up to end, and the longest wait for that. */
    private static final double QUIET_MS = 250;

    private static final double PATIENCE_MS = 2000;

    /** Times a step. A first call that the judge refuses is not repeated. */
    public Timing measure(Session session, Step step, Judge judge) {
        Timing first = Timing.of(session.time(step, 1, judge));
        if (!judge.satisfied()) {
            return first;
        }
        if (turns == null) {
            return repeat(session, step, judge, first.ms());
        }
        try (FileChannel file = FileChannel.open(turns, CREATE, WRITE)) {
            file.lock();
            return repeat(session, step, judge, first.ms());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Timing repeat(Session session, Step step, Judge judge, double firstMs) {
        double lengthMs = 1000 * seconds;
        double start = nowMs();
        double warmAt = start + lengthMs / 2;
        double callMs = firstMs;
        do {
            double batchStart = nowMs();
            long compiledBefore = compilationMs();
            Timing batch = Timing.of(session.time(step, calls(lengthMs / 4, callMs, 1), judge));
            callMs = batch.ms();
            if (callMs > SLOW_MS) {
                return batch;
            }
            if (compilationMs() - compiledBefore > BUSY * (nowMs() - batchStart)) {
                warmAt = Math.max(warmAt, Math.min(nowMs() + QUIET_MS, start + PATIENCE_MS));
            }
        } while (nowMs() < warmAt);
        return Timing.of(session.time(step, calls(lengthMs, callMs, FEWEST_CALLS), judge));
    }

    private static int calls(double lengthMs, double callMs, int fewest) {
        return Math.clamp(Math.round(lengthMs / callMs), fewest, MOST_CALLS);
    }

    private static double nowMs() {
        return System.nanoTime() / 1e6;
    }

    private static long compilationMs() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }
}
