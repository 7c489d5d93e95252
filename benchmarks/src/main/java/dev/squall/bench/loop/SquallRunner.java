package dev.squall.bench.loop;

import dev.squall.bench.harness.Stopwatch;
import dev.squall.qp.Status;
import java.util.function.Supplier;

/** Squall's controller in its own loop. */
final class SquallRunner extends Runner {
    private final Loop loop;
    private final double setupMs;

    private int step;
    private double cost;
    private Status status = Status.SOLVED;

    SquallRunner(Supplier<Loop> setup) {
        long start = System.nanoTime();
        loop = setup.get();
        setupMs = (System.nanoTime() - start) / 1e6;
    }

    @Override
    double run(double[] millis) {
        double[] input = loop.restart();
        step = 0;
        cost = 0;
        double[] times =
                Stopwatch.time(millis.length, () -> loop.measure(step), () -> status = loop.control(input), () -> {
                    cost += loop.apply(step++, input);
                    cost = status == Status.SOLVED ? cost : Double.NaN;
                });
        System.arraycopy(times, 0, millis, 0, times.length);
        return cost;
    }

    @Override
    int steps() {
        return loop.steps();
    }

    @Override
    double setupMs() {
        return setupMs;
    }

    @Override
    public String device() {
        return loop.device();
    }

    @Override
    public void close() {
        loop.close();
    }
}
