package dev.squall.bench.harness;

import java.util.Arrays;
import java.util.List;

/** The typical time of a call and its 99th percentile, in milliseconds. */
public record Timing(double ms, double p99Ms) {
    /** Summarises calls by their median. */
    public static Timing of(double[] calls) {
        double[] sorted = calls.clone();
        Arrays.sort(sorted);
        int count = sorted.length;
        return new Timing((sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[Math.ceilDiv(99 * count, 100) - 1]);
    }

    /** Summarises instances by their mean time and their worst percentile. */
    public static Timing across(List<Timing> instances) {
        return new Timing(
                instances.stream().mapToDouble(Timing::ms).average().orElseThrow(),
                instances.stream().mapToDouble(Timing::p99Ms).max().orElseThrow());
    }
}
