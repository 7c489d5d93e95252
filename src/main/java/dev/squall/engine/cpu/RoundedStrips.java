package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;
import static dev.squall.engine.cpu.RoundedOperator.SPECIES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/**
 * An operator's iterated rows in single precision and scaled to a unit diagonal, for products with a tile of members. A tile's
 * row is one vector of floats. The rows are stored in strips, each column by column.
 */
final class RoundedStrips {
    static final int STRIP = 8;

    /** What each row and column was divided by. */
    final double[] scale;

    private final int size;
    private final float[] entries;

    /** Rounds the rows and columns from {@code first} on. */
    RoundedStrips(PanelMatrix operator, int first) {
        size = operator.rows() - first;
        scale = new double[size];
        RoundedOperator.findScale(operator, first, scale);
        entries = new float[Math.ceilDiv(size, STRIP) * STRIP * size];
        for (int column = 0; column < size; column++) {
            for (int row = 0; row < size; row++) {
                double entry = operator.data[operator.index(first + row, first + column)];
                entries[(row / STRIP * size + column) * STRIP + row % STRIP] =
                        RoundedOperator.rounded(entry / scale[row] / scale[column]);
            }
        }
    }

    /** Writes the product with a tile, in whole strips. */
    void multiply(float[] tile, float[] product) {
        for (int top = 0; top < size; top += STRIP) {
            multiplyStrip(top * size, tile, product, top * HEIGHT);
        }
    }

    private void multiplyStrip(int from, float[] tile, float[] product, int to) {
        float[] a = entries;
        FloatVector sum0 = broadcast(SPECIES, 0f);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        FloatVector sum4 = sum0;
        FloatVector sum5 = sum0;
        FloatVector sum6 = sum0;
        FloatVector sum7 = sum0;
        for (int k = 0; k < size; k++) {
            FloatVector x = fromArray(SPECIES, tile, k * HEIGHT);
            int at = from + k * STRIP;
            sum0 = x.fma(broadcast(SPECIES, a[at]), sum0);
            sum1 = x.fma(broadcast(SPECIES, a[at + 1]), sum1);
            sum2 = x.fma(broadcast(SPECIES, a[at + 2]), sum2);
            sum3 = x.fma(broadcast(SPECIES, a[at + 3]), sum3);
            sum4 = x.fma(broadcast(SPECIES, a[at + 4]), sum4);
            sum5 = x.fma(broadcast(SPECIES, a[at + 5]), sum5);
            sum6 = x.fma(broadcast(SPECIES, a[at + 6]), sum6);
            sum7 = x.fma(broadcast(SPECIES, a[at + 7]), sum7);
        }
        sum0.intoArray(product, to);
        sum1.intoArray(product, to + HEIGHT);
        sum2.intoArray(product, to + 2 * HEIGHT);
        sum3.intoArray(product, to + 3 * HEIGHT);
        sum4.intoArray(product, to + 4 * HEIGHT);
        sum5.intoArray(product, to + 5 * HEIGHT);
        sum6.intoArray(product, to + 6 * HEIGHT);
        sum7.intoArray(product, to + 7 * HEIGHT);
    }
}
