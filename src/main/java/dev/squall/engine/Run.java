package dev.squall.engine;

import dev.squall.qp.Method;
import dev.squall.qp.ProgressListener;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.StoppingRule;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The account of one solve across its methods: what it has spent, and whether it is over. */
public final class Run {
    private final double tolerance;
    private final int iterationLimit;
    private final long longestNanos;
    private final Deadline deadline = new Deadline();

    private long nanosLimit;
    private ProgressListener listener = (_, _, _) -> {};
    private int iterations;
    private Method method = Method.ADMM;

    public Run(Settings settings) {
        tolerance = settings.tolerance();
        iterationLimit = settings.iterationLimit();
        longestNanos = TimeUnit.NANOSECONDS.convert(settings.timeLimit());
        nanosLimit = longestNanos;
    }

    /** Sets the time that solves may take, within the settings' limit. */
    public void limitTime(long nanos) {
        nanosLimit = Math.clamp(nanos, 0, longestNanos);
    }

    public void onProgress(ProgressListener listener) {
        this.listener = listener;
    }

    /** Starts the clock and the count. */
    public void start(Method first) {
        deadline.start(nanosLimit);
        iterations = 0;
        method = first;
    }

    public double tolerance() {
        return tolerance;
    }

    public int iterations() {
        return iterations;
    }

    public int iterationsLeft() {
        return iterationLimit - iterations;
    }

    /** Returns the method that last moved the point. */
    public Method method() {
        return method;
    }

    public Deadline deadline() {
        return deadline;
    }

    public boolean outOfTime() {
        return deadline.nanosLeft() <= 0;
    }

    /** Counts the iterations that led to a point, and returns the status that ends the solve there, if one does. */
    public @Nullable Status judge(Method by, int steps, Point point) {
        method = by;
        iterations += steps;
        listener.onProgress(by, iterations, point.error());
        return StoppingRule.ending(point.error(), tolerance, iterations >= iterationLimit, deadline.isNear());
    }

    /** Counts iterations that have led to no point, and have left some to go. */
    public void count(int steps) {
        iterations += steps;
    }

    /** Counts an iteration whose point is not judged, unless it must be because the solve is at a limit. */
    public boolean goesOn(Method by) {
        if (iterationsLeft() <= 1 || deadline.isNear()) {
            return false;
        }
        method = by;
        iterations++;
        return true;
    }

    /** Returns the status of a point at which the solve has stopped for the given reason. */
    public Status verdict(Point point, Status reason) {
        return StoppingRule.verdict(point.feasibility(), point.optimality(), tolerance, reason);
    }
}
