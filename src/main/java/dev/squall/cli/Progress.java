package dev.squall.cli;

import dev.squall.qp.Method;
import dev.squall.qp.ProgressListener;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Says at intervals what a run is doing, so a short run says nothing. Its own thread also covers reading and setup. */
final class Progress implements ProgressListener, AutoCloseable {
    static final Duration INTERVAL = Duration.ofSeconds(3);

    private final Timer timer = new Timer("squall-progress", true);
    private final long start = System.nanoTime();
    private String task = "starting";
    private @Nullable Method method;
    private int iterations;
    private double error;

    Progress(PrintWriter err, Duration interval) {
        TimerTask report = new TimerTask() {
            @Override
            public void run() {
                Words.tell(err, state());
            }
        };
        timer.schedule(report, interval.toMillis(), interval.toMillis());
    }

    synchronized void begin(String task) {
        this.task = task;
        method = null;
    }

    @Override
    public synchronized void onProgress(Method method, int iterations, double error) {
        this.method = method;
        this.iterations = iterations;
        this.error = error;
    }

    @Override
    public void close() {
        timer.cancel();
    }

    private synchronized String state() {
        String solve = method == null
                ? ""
                : String.format(Locale.ROOT, ": %s iteration %d, error %.1e", Words.of(method), iterations, error);
        return Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s: " + task + solve;
    }
}
