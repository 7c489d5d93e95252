package dev.squall.demo;

import dev.squall.demo.BatchRun.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** How one figure differs between trials. */
public final class Spread {
    private final double[] sorted;
    private final int worst;

    public Spread(List<Trial> trials, ToDoubleFunction<Trial> figure) {
        double[] values = trials.stream().mapToDouble(figure).toArray();
        sorted = Arrays.stream(values).sorted().toArray();
        worst = IntStream.range(0, values.length)
                .filter(k -> Double.compare(values[k], sorted[sorted.length - 1]) == 0)
                .findFirst()
                .orElseThrow();
    }

    /** Returns the least value that this share of the trials, in percent, do not exceed. */
    public double percentile(int percent) {
        return sorted[(int) Math.max(Math.ceilDiv((long) percent * sorted.length, 100) - 1, 0)];
    }

    public double mean() {
        return Arrays.stream(sorted).average().orElseThrow();
    }

    /** Returns the first trial with the largest value. */
    public int worst() {
        return worst;
    }
}
