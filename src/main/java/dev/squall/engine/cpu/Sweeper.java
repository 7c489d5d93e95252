package dev.squall.engine.cpu;

import dev.squall.engine.Op;
import dev.squall.engine.Rules;
import dev.squall.engine.Vec;
import java.util.function.IntConsumer;

/** Runs {@link Op.Sweep} in parts of a fixed length, so that sums do not depend on the threads. */
final class Sweeper {
    /** The rows of a part: few enough that its tallies are still in the cache when they are reduced. */
    private static final int PART = 512;

    private static final int LEAST_SHARED_PARTS = 4;

    private final double[] state;
    private final int n;
    private final int rows;
    private final int stride;
    private final int parts;
    private final Team team;
    private final double[] partials;
    private final IntConsumer sweepPart = this::sweepPart;

    private Op.Sweep sweep = new Op.Sweep(0);

    Sweeper(double[] state, int variables, int rows, Team team) {
        this.state = state;
        this.rows = rows;
        this.team = team;
        n = variables;
        stride = Vec.stride(rows);
        parts = Math.ceilDiv(rows, PART);
        partials = new double[Vec.TALLIES * parts];
    }

    void run(Op.Sweep next) {
        sweep = next;
        team.run(parts, parts >= LEAST_SHARED_PARTS, sweepPart);
        for (int k = 0; k < sweep.maxima() + sweep.sums(); k++) {
            state[sweep.register() + k] = reduce(k, partials, k * parts, (k + 1) * parts);
        }
    }

    private void sweepPart(int part) {
        int from = part * PART;
        int to = Math.min(rows, from + PART);
        int rule = sweep.rule();
        for (int i = from; i < to; i++) {
            Rules.apply(rule, state, stride, n, i);
        }
        for (int k = 0; k < sweep.maxima() + sweep.sums(); k++) {
            int tally = (Vec.TALLY + k) * stride;
            partials[k * parts + part] = reduce(k, state, tally + from, tally + to);
        }
    }

    private double reduce(int tally, double[] values, int from, int to) {
        return tally < sweep.maxima() ? largest(values, from, to) : sum(values, from, to);
    }

    private static double largest(double[] values, int from, int to) {
        double largest = 0;
        for (int i = from; i < to; i++) {
            if (values[i] > largest) {
                largest = values[i];
            }
        }
        return largest;
    }

    private static double sum(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum;
    }
}
