package dev.squall.engine;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Loops over the host's vectors. Each sums in a fixed order, so results repeat bit for bit. */
public final class VectorMath {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private VectorMath() {}

    /** Adds {@code factor} times {@code length} entries of x, from {@code at}, to the first entries of y. */
    public static void addMultiple(double factor, double[] x, int at, double[] y, int length) {
        DoubleVector f = broadcast(SPECIES, factor);
        int j = 0;
        for (; j <= length - LANES; j += LANES) {
            fromArray(SPECIES, x, at + j).fma(f, fromArray(SPECIES, y, j)).intoArray(y, j);
        }
        for (; j < length; j++) {
            y[j] += factor * x[at + j];
        }
    }

    /**
     * Sets y to {@code factor} times the sum of the first entries of each row times its weight, and returns how many
     * weights are not zero. Only their rows are read.
     */
    public static int combine(double factor, double[] weights, double[][] rows, double[] y) {
        Arrays.fill(y, 0);
        int count = 0;
        int a = 0;
        int b = 0;
        int c = 0;
        for (int d = 0; d < weights.length; d++) {
            if (weights[d] != 0) {
                if (++count % 4 == 0) {
                    addFour(
                            factor * weights[a],
                            rows[a],
                            factor * weights[b],
                            rows[b],
                            factor * weights[c],
                            rows[c],
                            factor * weights[d],
                            rows[d],
                            y);
                }
                a = b;
                b = c;
                c = d;
            }
        }
        int left = count % 4;
        if (left > 0) {
            addFour(
                    left > 2 ? factor * weights[a] : 0,
                    rows[left > 2 ? a : c],
                    left > 1 ? factor * weights[b] : 0,
                    rows[left > 1 ? b : c],
                    factor * weights[c],
                    rows[c],
                    0,
                    rows[c],
                    y);
        }
        return count;
    }

    /** Returns the product of {@code length} entries of a, from {@code at}, with the first entries of x. */
    public static double dot(double[] a, int at, double[] x, int length) {
        int whole = length - length % (2 * LANES);
        double sum = whole > 0 ? dotOfWholeVectors(a, at, x, whole) : 0;
        for (int j = whole; j < length; j++) {
            sum += a[at + j] * x[j];
        }
        return sum;
    }

    private static void addFour(
            double fa, double[] a, double fb, double[] b, double fc, double[] c, double fd, double[] d, double[] y) {
        int j = 0;
        for (; j <= y.length - LANES; j += LANES) {
            DoubleVector sum = fromArray(SPECIES, a, j).fma(broadcast(SPECIES, fa), fromArray(SPECIES, y, j));
            sum = fromArray(SPECIES, b, j).fma(broadcast(SPECIES, fb), sum);
            sum = fromArray(SPECIES, c, j).fma(broadcast(SPECIES, fc), sum);
            fromArray(SPECIES, d, j).fma(broadcast(SPECIES, fd), sum).intoArray(y, j);
        }
        for (; j < y.length; j++) {
            y[j] += fa * a[j] + fb * b[j] + fc * c[j] + fd * d[j];
        }
    }

    private static double dotOfWholeVectors(double[] a, int at, double[] x, int length) {
        DoubleVector even = broadcast(SPECIES, 0);
        DoubleVector odd = even;
        for (int j = 0; j < length; j += 2 * LANES) {
            even = fromArray(SPECIES, a, at + j).fma(fromArray(SPECIES, x, j), even);
            odd = fromArray(SPECIES, a, at + j + LANES).fma(fromArray(SPECIES, x, j + LANES), odd);
        }
        DoubleVector lanes = even.add(odd);
        double sum = 0;
        for (int lane = 0; lane < LANES; lane++) {
            sum += lanes.lane(lane);
        }
        return sum;
    }
}
