package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;
import static dev.squall.engine.cpu.PanelKernels.LANES;
import static dev.squall.engine.cpu.PanelKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op;
import jdk.incubator.vector.DoubleVector;

/**
 * A tile's later products within a block, as the first one plus a rounded operator times the change in the pulls: see
 * {@link Op.Iterate}. Each member's change is scaled to a unit norm, so no data is out of a float's range.
 */
final class TileIncrement {
    private final int start;
    private final int length;
    private final double[] firstPull;
    private final double[] firstValue;
    private final double[] norms = new double[HEIGHT];
    private final double[] wide;
    private final float[] change;
    private final float[] product;

    /** Makes room for the rows from {@code first} to {@code end}. */
    TileIncrement(int first, int end) {
        start = first * HEIGHT;
        length = (end - first) * HEIGHT;
        firstPull = new double[length];
        firstValue = new double[length];
        wide = new double[length];
        change = new float[length];
        product = new float[length + RoundedStrips.STRIP * HEIGHT];
    }

    /** Keeps a product in double precision. */
    void begin(double[] pull, double[] value) {
        System.arraycopy(pull, start, firstPull, 0, length);
        System.arraycopy(value, start, firstValue, 0, length);
    }

    void multiply(RoundedStrips operator, double[] pull, double[] value) {
        for (int lane = 0; lane < HEIGHT; lane += LANES) {
            normalise(operator.scale, pull, lane);
        }
        for (int i = 0; i < length; i++) {
            change[i] = (float) wide[i];
        }
        operator.multiply(change, product);
        for (int i = 0; i < length; i++) {
            wide[i] = product[i];
        }
        for (int lane = 0; lane < HEIGHT; lane += LANES) {
            add(operator.scale, value, lane);
        }
    }

    private void normalise(double[] scale, double[] pull, int lane) {
        DoubleVector norm = broadcast(SPECIES, Double.MIN_NORMAL);
        for (int row = 0; row < scale.length; row++) {
            int at = row * HEIGHT + lane;
            DoubleVector scaled = fromArray(SPECIES, pull, start + at)
                    .sub(fromArray(SPECIES, firstPull, at))
                    .mul(scale[row]);
            scaled.intoArray(wide, at);
            norm = norm.add(scaled.abs());
        }
        norm.intoArray(norms, lane);
        DoubleVector inverse = broadcast(SPECIES, 1.0).div(norm);
        for (int at = lane; at < length; at += HEIGHT) {
            DoubleVector unit = fromArray(SPECIES, wide, at).mul(inverse);
            unit.blend(0.0, unit.abs().lt(RoundedOperator.NEGLIGIBLE)).intoArray(wide, at);
        }
    }

    private void add(double[] scale, double[] value, int lane) {
        DoubleVector norm = fromArray(SPECIES, norms, lane);
        for (int row = 0; row < scale.length; row++) {
            int at = row * HEIGHT + lane;
            fromArray(SPECIES, wide, at)
                    .mul(scale[row])
                    .fma(norm, fromArray(SPECIES, firstValue, at))
                    .intoArray(value, start + at);
        }
    }
}
