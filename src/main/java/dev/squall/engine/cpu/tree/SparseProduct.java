package dev.squall.engine.cpu.tree;

import static dev.squall.engine.cpu.arrow.TileGrid.SIZE;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op.Fold;
import dev.squall.engine.Team;
import java.util.function.IntConsumer;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Products of {@link Panels} with a vector. Each panel is summed by one thread, in a fixed order. */
final class SparseProduct {
    /** The lanes down a strip. */
    static final VectorSpecies<Double> STRIP =
            DoubleVector.SPECIES_PREFERRED.length() > SIZE ? DoubleVector.SPECIES_512 : DoubleVector.SPECIES_PREFERRED;

    /** The strips that make it worth handing work to a thread. */
    private static final int LEAST_STRIPS = 2048;

    private static final int PARTS_PER_THREAD = 4;

    private final Team team;
    private final IntConsumer multiplyPart = this::multiplyPart;

    /** The results, with a gap after each part: a short panel writes past its rows, and the next overwrites that. */
    private final double[] results;

    // The product in progress.
    private Fold fold = Fold.SUM;
    private Panels matrix = Panels.empty();
    private double[] x = {};
    private double[] y = {};
    private int from;
    private int to;
    private int parts;

    SparseProduct(int mostRows, Team team) {
        this.team = team;
        results = new double[mostRows + SIZE * PARTS_PER_THREAD * team.size()];
    }

    /** Multiplies x from index {@code from}, and writes y from index {@code to}. The two ranges must not overlap. */
    void multiply(Fold fold, Panels matrix, double[] x, int from, double[] y, int to) {
        this.fold = fold;
        this.matrix = matrix;
        this.x = x;
        this.from = from;
        this.y = y;
        this.to = to;
        parts = Math.clamp(matrix.columns.length / LEAST_STRIPS, 1, PARTS_PER_THREAD * team.size());
        team.run(parts, multiplyPart);
    }

    private void multiplyPart(int part) {
        int first = (int) ((long) part * matrix.count() / parts);
        int end = (int) ((part + 1L) * matrix.count() / parts);
        int gap = SIZE * part;
        for (int panel = first; panel < end; panel++) {
            for (int lane = 0; lane < SIZE; lane += STRIP.length()) {
                int at = gap + matrix.firstRow[panel] + lane;
                int shift = matrix.shift[panel] + lane;
                switch (fold) {
                    case SUM -> sum(panel, shift, at);
                    case SUM_OF_MAGNITUDES -> sumMagnitudes(panel, shift, at);
                    case LARGEST_MAGNITUDE -> findLargest(panel, shift, at);
                }
            }
        }
        int top = matrix.firstRow[first];
        System.arraycopy(results, gap + top, y, to + top, matrix.firstRow[end] - top);
    }

    private void sum(int panel, int shift, int at) {
        double[] values = matrix.values;
        int[] columns = matrix.columns;
        int end = matrix.firstStrip[panel + 1];
        DoubleVector even = DoubleVector.zero(STRIP);
        DoubleVector odd = even;
        int k = matrix.firstStrip[panel];
        for (; k < end - 1; k += 2) {
            even = fromArray(STRIP, values, SIZE * k + shift).fma(broadcast(STRIP, x[from + columns[k]]), even);
            odd = fromArray(STRIP, values, SIZE * k + SIZE + shift)
                    .fma(broadcast(STRIP, x[from + columns[k + 1]]), odd);
        }
        if (k < end) {
            even = fromArray(STRIP, values, SIZE * k + shift).fma(broadcast(STRIP, x[from + columns[k]]), even);
        }
        even.add(odd).intoArray(results, at);
    }

    private void sumMagnitudes(int panel, int shift, int at) {
        DoubleVector sum = DoubleVector.zero(STRIP);
        for (int k = matrix.firstStrip[panel]; k < matrix.firstStrip[panel + 1]; k++) {
            sum = fromArray(STRIP, matrix.values, SIZE * k + shift)
                    .mul(x[from + matrix.columns[k]])
                    .abs()
                    .add(sum);
        }
        sum.intoArray(results, at);
    }

    private void findLargest(int panel, int shift, int at) {
        DoubleVector most = DoubleVector.zero(STRIP);
        for (int k = matrix.firstStrip[panel]; k < matrix.firstStrip[panel + 1]; k++) {
            most = fromArray(STRIP, matrix.values, SIZE * k + shift)
                    .mul(x[from + matrix.columns[k]])
                    .abs()
                    .max(most);
        }
        most.intoArray(results, at);
    }
}
