package dev.squall.engine.cpu;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op.Fold;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The inner loops over {@link PanelMatrix panels}. A column of a panel is two vectors. No loop sums across lanes, since
 * the JIT may reorder such a sum and results must repeat bit for bit. No vector passes through a method of ours: the
 * JIT is not bound to inline one, and would then allocate the vector.
 */
final class PanelKernels {
    static final VectorSpecies<Double> SPECIES =
            DoubleVector.SPECIES_PREFERRED.length() > 1 ? DoubleVector.SPECIES_PREFERRED : DoubleVector.SPECIES_128;
    static final int LANES = SPECIES.length();
    static final int HEIGHT = 2 * LANES;

    /** Whether there are registers for sixteen accumulators. */
    private static final boolean WIDE = LANES >= 8;

    private static final int STRIP = WIDE ? 8 : 4;

    private PanelKernels() {}

    /** Writes the product of a panel's columns {@code [from, to)} with {@code x[xAt + from, xAt + to)}. */
    static void multiply(
            Fold fold, PanelMatrix a, int panel, int from, int to, double[] x, int xAt, double[] out, int outAt) {
        int first = Math.max(from, a.spanStart[panel]);
        int count = Math.min(to, a.spanEnd[panel]) - first;
        if (fold == Fold.SUM) {
            sum(a.data, a.at(panel, first), x, xAt + first, count, out, outAt);
        } else {
            magnitudes(fold == Fold.LARGEST_MAGNITUDE, a.data, a.at(panel, first), x, xAt + first, count, out, outAt);
        }
    }

    /** Adds {@code sign} times (a's panel i)(b's panel j)', over the columns below {@code end}, to c's tile (i, j). */
    static void addProduct(double sign, PanelMatrix a, int i, PanelMatrix b, int j, int end, PanelMatrix c) {
        int first = Math.max(a.spanStart[i], b.spanStart[j]);
        int count = Math.min(end, Math.min(a.spanEnd[i], b.spanEnd[j])) - first;
        for (int column = 0; column < HEIGHT && count > 0; column += STRIP) {
            strip(
                    sign,
                    a.data,
                    a.at(i, first),
                    b.data,
                    b.at(j, first) + column,
                    count,
                    c.data,
                    c.at(i, j * HEIGHT + column));
        }
    }

    /** Writes {@code factor} times one column of a panel. */
    static void scale(double[] from, int fromAt, double factor, double[] to, int toAt) {
        fromArray(SPECIES, from, fromAt).mul(factor).intoArray(to, toAt);
        fromArray(SPECIES, from, fromAt + LANES).mul(factor).intoArray(to, toAt + LANES);
    }

    /** Divides a tile's column by its pivot and takes it out of the later ones, by the factor's diagonal tile. */
    static void eliminate(double[] tile, int tileAt, int column, double reciprocal, double[] diagonal, int diagonalAt) {
        int at = tileAt + column * HEIGHT;
        DoubleVector top = fromArray(SPECIES, tile, at).mul(reciprocal);
        DoubleVector bottom = fromArray(SPECIES, tile, at + LANES).mul(reciprocal);
        top.intoArray(tile, at);
        bottom.intoArray(tile, at + LANES);
        for (int later = column + 1; later < HEIGHT; later++) {
            DoubleVector factor = broadcast(SPECIES, -diagonal[diagonalAt + column * HEIGHT + later]);
            int to = tileAt + later * HEIGHT;
            top.fma(factor, fromArray(SPECIES, tile, to)).intoArray(tile, to);
            bottom.fma(factor, fromArray(SPECIES, tile, to + LANES)).intoArray(tile, to + LANES);
        }
    }

    private static void sum(double[] a, int aAt, double[] x, int xAt, int count, double[] out, int outAt) {
        DoubleVector top = broadcast(SPECIES, 0);
        DoubleVector bottom = top;
        DoubleVector nextTop = top;
        DoubleVector nextBottom = top;
        int k = 0;
        for (; k < count - 1; k += 2) {
            int at = aAt + k * HEIGHT;
            DoubleVector even = broadcast(SPECIES, x[xAt + k]);
            DoubleVector odd = broadcast(SPECIES, x[xAt + k + 1]);
            top = fromArray(SPECIES, a, at).fma(even, top);
            bottom = fromArray(SPECIES, a, at + LANES).fma(even, bottom);
            nextTop = fromArray(SPECIES, a, at + HEIGHT).fma(odd, nextTop);
            nextBottom = fromArray(SPECIES, a, at + HEIGHT + LANES).fma(odd, nextBottom);
        }
        top.add(nextTop).intoArray(out, outAt);
        bottom.add(nextBottom).intoArray(out, outAt + LANES);
        if (k < count) {
            DoubleVector last = broadcast(SPECIES, x[xAt + k]);
            fromArray(SPECIES, a, aAt + k * HEIGHT)
                    .fma(last, fromArray(SPECIES, out, outAt))
                    .intoArray(out, outAt);
            fromArray(SPECIES, a, aAt + k * HEIGHT + LANES)
                    .fma(last, fromArray(SPECIES, out, outAt + LANES))
                    .intoArray(out, outAt + LANES);
        }
    }

    private static void magnitudes(
            boolean largest, double[] a, int aAt, double[] x, int xAt, int count, double[] out, int outAt) {
        DoubleVector top = broadcast(SPECIES, 0);
        DoubleVector bottom = top;
        for (int k = 0; k < count; k++) {
            DoubleVector factor = broadcast(SPECIES, x[xAt + k]);
            DoubleVector upper =
                    fromArray(SPECIES, a, aAt + k * HEIGHT).mul(factor).abs();
            DoubleVector lower =
                    fromArray(SPECIES, a, aAt + k * HEIGHT + LANES).mul(factor).abs();
            top = largest ? top.blend(upper, top.lt(upper)) : top.add(upper);
            bottom = largest ? bottom.blend(lower, bottom.lt(lower)) : bottom.add(lower);
        }
        top.intoArray(out, outAt);
        bottom.intoArray(out, outAt + LANES);
    }

    /** The matrix product's register block: a panel's height by STRIP columns. */
    private static void strip(double sign, double[] a, int aAt, double[] b, int bAt, int count, double[] c, int cAt) {
        DoubleVector zero = broadcast(SPECIES, 0);
        DoubleVector top0 = zero;
        DoubleVector bottom0 = zero;
        DoubleVector top1 = zero;
        DoubleVector bottom1 = zero;
        DoubleVector top2 = zero;
        DoubleVector bottom2 = zero;
        DoubleVector top3 = zero;
        DoubleVector bottom3 = zero;
        DoubleVector top4 = zero;
        DoubleVector bottom4 = zero;
        DoubleVector top5 = zero;
        DoubleVector bottom5 = zero;
        DoubleVector top6 = zero;
        DoubleVector bottom6 = zero;
        DoubleVector top7 = zero;
        DoubleVector bottom7 = zero;
        for (int k = 0; k < count * HEIGHT; k += HEIGHT) {
            DoubleVector top = fromArray(SPECIES, a, aAt + k);
            DoubleVector bottom = fromArray(SPECIES, a, aAt + k + LANES);
            DoubleVector b0 = broadcast(SPECIES, b[bAt + k]);
            top0 = top.fma(b0, top0);
            bottom0 = bottom.fma(b0, bottom0);
            DoubleVector b1 = broadcast(SPECIES, b[bAt + k + 1]);
            top1 = top.fma(b1, top1);
            bottom1 = bottom.fma(b1, bottom1);
            DoubleVector b2 = broadcast(SPECIES, b[bAt + k + 2]);
            top2 = top.fma(b2, top2);
            bottom2 = bottom.fma(b2, bottom2);
            DoubleVector b3 = broadcast(SPECIES, b[bAt + k + 3]);
            top3 = top.fma(b3, top3);
            bottom3 = bottom.fma(b3, bottom3);
            if (WIDE) {
                DoubleVector b4 = broadcast(SPECIES, b[bAt + k + 4]);
                top4 = top.fma(b4, top4);
                bottom4 = bottom.fma(b4, bottom4);
                DoubleVector b5 = broadcast(SPECIES, b[bAt + k + 5]);
                top5 = top.fma(b5, top5);
                bottom5 = bottom.fma(b5, bottom5);
                DoubleVector b6 = broadcast(SPECIES, b[bAt + k + 6]);
                top6 = top.fma(b6, top6);
                bottom6 = bottom.fma(b6, bottom6);
                DoubleVector b7 = broadcast(SPECIES, b[bAt + k + 7]);
                top7 = top.fma(b7, top7);
                bottom7 = bottom.fma(b7, bottom7);
            }
        }
        DoubleVector factor = broadcast(SPECIES, sign);
        top0.fma(factor, fromArray(SPECIES, c, cAt)).intoArray(c, cAt);
        bottom0.fma(factor, fromArray(SPECIES, c, cAt + LANES)).intoArray(c, cAt + LANES);
        top1.fma(factor, fromArray(SPECIES, c, cAt + HEIGHT)).intoArray(c, cAt + HEIGHT);
        bottom1.fma(factor, fromArray(SPECIES, c, cAt + HEIGHT + LANES)).intoArray(c, cAt + HEIGHT + LANES);
        top2.fma(factor, fromArray(SPECIES, c, cAt + 2 * HEIGHT)).intoArray(c, cAt + 2 * HEIGHT);
        bottom2.fma(factor, fromArray(SPECIES, c, cAt + 2 * HEIGHT + LANES)).intoArray(c, cAt + 2 * HEIGHT + LANES);
        top3.fma(factor, fromArray(SPECIES, c, cAt + 3 * HEIGHT)).intoArray(c, cAt + 3 * HEIGHT);
        bottom3.fma(factor, fromArray(SPECIES, c, cAt + 3 * HEIGHT + LANES)).intoArray(c, cAt + 3 * HEIGHT + LANES);
        if (WIDE) {
            top4.fma(factor, fromArray(SPECIES, c, cAt + 4 * HEIGHT)).intoArray(c, cAt + 4 * HEIGHT);
            bottom4.fma(factor, fromArray(SPECIES, c, cAt + 4 * HEIGHT + LANES)).intoArray(c, cAt + 4 * HEIGHT + LANES);
            top5.fma(factor, fromArray(SPECIES, c, cAt + 5 * HEIGHT)).intoArray(c, cAt + 5 * HEIGHT);
            bottom5.fma(factor, fromArray(SPECIES, c, cAt + 5 * HEIGHT + LANES)).intoArray(c, cAt + 5 * HEIGHT + LANES);
            top6.fma(factor, fromArray(SPECIES, c, cAt + 6 * HEIGHT)).intoArray(c, cAt + 6 * HEIGHT);
            bottom6.fma(factor, fromArray(SPECIES, c, cAt + 6 * HEIGHT + LANES)).intoArray(c, cAt + 6 * HEIGHT + LANES);
            top7.fma(factor, fromArray(SPECIES, c, cAt + 7 * HEIGHT)).intoArray(c, cAt + 7 * HEIGHT);
            bottom7.fma(factor, fromArray(SPECIES, c, cAt + 7 * HEIGHT + LANES)).intoArray(c, cAt + 7 * HEIGHT + LANES);
        }
    }
}
