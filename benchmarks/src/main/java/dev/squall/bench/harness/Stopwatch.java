package dev.squall.bench.harness;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times Java code call by call with JMH. It does not fork and stays on the caller's thread, because compiled kernels
 * belong to the process and TornadoVM's command queues to the thread.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 0)
@Fork(0)
public class Stopwatch {
    /** The work of the run in progress, which JMH has no other way to hand to a benchmark. */
    private static @Nullable Work current;

    private final Work work = requireNonNull(current);

    static {
        System.setProperty("jmh.ignoreLock", "true");
        System.setProperty("jmh.executor", "CUSTOM");
        System.setProperty("jmh.executor.class", CallersThread.class.getName());
    }

    private record Work(Runnable before, Runnable call, Runnable after) {}

    /** Returns the milliseconds of each call. */
    public static double[] time(int calls, Runnable call) {
        return time(calls, () -> {}, call, () -> {});
    }

    /** Returns the milliseconds of each call, without the work before and after it. */
    public static double[] time(int calls, Runnable before, Runnable call, Runnable after) {
        current = new Work(before, call, after);
        OptionsBuilder options = new OptionsBuilder();
        options.measurementIterations(calls).shouldFailOnError(true).verbosity(VerboseMode.SILENT);
        try {
            return new Runner(options)
                    .runSingle().getBenchmarkResults().stream()
                            .flatMap(run -> run.getIterationResults().stream())
                            .mapToDouble(shot -> shot.getPrimaryResult().getScore())
                            .toArray();
        } catch (RunnerException e) {
            // JMH hangs what the call threw two levels down.
            if (e.getCause() != null
                    && e.getCause().getSuppressed().length > 0
                    && e.getCause().getSuppressed()[0] instanceof RuntimeException thrown) {
                throw thrown;
            }
            throw new IllegalStateException("a timed call failed", e);
        } finally {
            current = null;
        }
    }

    @Setup(Level.Iteration)
    public void before() {
        work.before().run();
    }

    @Benchmark
    public void call() {
        work.call().run();
    }

    @TearDown(Level.Iteration)
    public void after() {
        work.after().run();
    }

    /** The executor that JMH makes by name. */
    public static final class CallersThread extends AbstractExecutorService {
        public CallersThread(int threads, String prefix) {}

        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return true;
        }

        @Override
        public boolean isTerminated() {
            return true;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return true;
        }
    }
}
