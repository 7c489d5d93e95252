package dev.squall.solver;

import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Threads that share loops over the members of a batch. */
public final class Workers implements AutoCloseable {
    /** Touching this many numbers takes several times as long as waking a thread. */
    private static final double WORTH_SHARING = 100_000;

    private final ForkJoinPool pool;

    /** Makes this many threads when they are first needed, but no more than there are cores. */
    public Workers(int threads) {
        pool = new ForkJoinPool(Math.min(threads, Runtime.getRuntime().availableProcessors()));
    }

    /** Calls {@code body} for 0 to {@code count - 1} in any order, each call touching about {@code work} numbers. */
    public void forEach(int count, double work, IntConsumer body) {
        if (pool.getParallelism() == 1 || count * work < WORTH_SHARING) {
            IntStream.range(0, count).forEach(body);
        } else {
            pool.submit(() -> IntStream.range(0, count).parallel().forEach(body))
                    .join();
        }
    }

    /** Copies an array of the same length that holds this many members. */
    void copy(double[] source, double[] target, int members) {
        int length = target.length / members;
        forEach(members, length, k -> System.arraycopy(source, k * length, target, k * length, length));
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
