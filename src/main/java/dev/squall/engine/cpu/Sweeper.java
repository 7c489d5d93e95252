package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.LANES;
import static dev.squall.engine.cpu.PanelKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op;
import dev.squall.engine.Rules;
import dev.squall.engine.Team;
import dev.squall.engine.Vec;
import java.util.function.IntConsumer;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;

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
    private final int pitch;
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
        pitch = PanelMatrix.padded(parts);
        partials = new double[Vec.TALLIES * pitch];
    }

    void run(Op.Sweep next) {
        sweep = next;
        team.run(parts, parts >= LEAST_SHARED_PARTS, sweepPart);
        for (int k = 0; k < sweep.maxima() + sweep.sums(); k++) {
            state[sweep.register() + k] =
                    parts == 1 ? partials[k * pitch] : reduce(k, partials, k * pitch, k * pitch + parts);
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
            partials[k * pitch + part] = reduce(k, state, tally + from, tally + to);
        }
    }

    private double reduce(int tally, double[] values, int from, int to) {
        return tally < sweep.maxima() ? largest(values, from, to) : sum(values, from, to);
    }

    /** Reads whole vectors. Past the rows and the parts there are zeros. */
    private static double largest(double[] values, int from, int to) {
        DoubleVector lanes = DoubleVector.zero(SPECIES);
        for (int i = from; i < to; i += LANES) {
            DoubleVector next = fromArray(SPECIES, values, i);
            lanes = lanes.blend(next, lanes.lt(next));
        }
        return lanes.reduceLanes(VectorOperators.MAX);
    }

    /** Sums in four chains, which do not wait for each other. */
    private static double sum(double[] values, int from, int to) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            a += values[i];
            b += values[i + 1];
            c += values[i + 2];
            d += values[i + 3];
        }
        for (; i < to; i++) {
            a += values[i];
        }
        return (a + b) + (c + d);
    }
}
