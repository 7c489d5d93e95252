package dev.squall.engine.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.squall.engine.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The lower triangle of an operator's iterated rows, in single precision: a quarter of the bytes. Each entry serves its
 * row and its column in one pass.
 *
 * <p>The matrix is scaled to a unit diagonal and the vector to a unit norm, so no data is out of a float's range. It is
 * stored in strips of four columns, from the diagonal down, and the strips are cut into parts that depend on the size
 * alone, so that sums do not depend on the threads.
 */
final class RoundedOperator {
    static final VectorSpecies<Float> SPECIES = PanelKernels.SPECIES.withLanes(float.class);
    private static final int LANES = SPECIES.length();
    private static final int STRIP = 4;
    private static final int PART_ENTRIES = 1 << 16;
    private static final int MOST_PARTS = 16;

    /** Scaled values below this are dropped: their products could be subnormal, which is slow. */
    static final double NEGLIGIBLE = 1e-15;

    private final int first;
    private final int size;
    private final int length;
    private final Team team;
    private final int[] stripAt;
    private final int[] firstStrip;
    private final float[] entries;
    private final double[] scale;
    private final double[] scaled;
    private final float[] x;
    private final float[][] sums;
    private final IntConsumer multiplyPart = this::multiplyPart;
    private final IntConsumer roundPart = this::roundPart;
    private PanelMatrix source = new PanelMatrix(0, 0);

    /** Makes room for the rows and columns from {@code first} to {@code end}. */
    RoundedOperator(int first, int end, Team team) {
        this.first = first;
        this.team = team;
        size = end - first;
        length = Math.ceilDiv(size, LANES) * LANES;
        int strips = Math.ceilDiv(size, STRIP);
        stripAt = new int[strips + 1];
        for (int strip = 0; strip < strips; strip++) {
            stripAt[strip + 1] = stripAt[strip] + STRIP * (length - top(strip));
        }
        entries = new float[stripAt[strips]];
        int parts = Integer.highestOneBit(Math.clamp(entries.length / PART_ENTRIES, 1, MOST_PARTS));
        firstStrip = new int[parts + 1];
        for (int strip = 0; strip < strips; strip++) {
            firstStrip[1 + (int) ((long) stripAt[strip] * parts / entries.length)] = strip + 1;
        }
        scale = new double[size];
        scaled = new double[size];
        x = new float[length];
        sums = new float[parts][length + STRIP * LANES];
    }

    void round(PanelMatrix operator) {
        source = operator;
        findScale(operator, first, scale);
        for (int i = 0; i < size; i++) {
            scaled[i] = 1 / scale[i];
        }
        team.run(sums.length, roundPart);
    }

    /** Writes {@code base + W (pull − anchor)} to {@code out}. All are indexed as the operator's rows. */
    void multiply(double[] base, double[] pull, double[] anchor, double[] out) {
        double norm = Double.MIN_NORMAL;
        for (int i = 0; i < size; i++) {
            scaled[i] = scale[i] * (pull[first + i] - anchor[first + i]);
            norm += Math.abs(scaled[i]);
        }
        double inverse = 1 / norm;
        for (int i = 0; i < size; i++) {
            x[i] = rounded(scaled[i] * inverse);
        }
        team.run(sums.length, multiplyPart);
        float[] total = sums[0];
        for (int part = 1; part < sums.length; part++) {
            for (int i = top(firstStrip[part]); i < length; i += LANES) {
                fromArray(SPECIES, total, i)
                        .add(fromArray(SPECIES, sums[part], i))
                        .intoArray(total, i);
            }
        }
        for (int i = 0; i < size; i++) {
            out[first + i] = base[first + i] + norm * scale[i] * total[i];
        }
    }

    /** Writes what divides the rows and columns from {@code first} on so as to leave a unit diagonal. */
    static void findScale(PanelMatrix operator, int first, double[] scale) {
        for (int i = 0; i < scale.length; i++) {
            double diagonal = operator.data[operator.index(first + i, first + i)];
            scale[i] = diagonal > 0 ? Math.sqrt(diagonal) : 1;
        }
    }

    /** Returns the first row that a strip stores. */
    private static int top(int strip) {
        return strip * STRIP / LANES * LANES;
    }

    static float rounded(double value) {
        return Math.abs(value) < NEGLIGIBLE ? 0 : (float) value;
    }

    /** Halves the diagonal, which a product takes twice. */
    private void roundPart(int part) {
        for (int column = firstStrip[part] * STRIP; column < Math.min(size, firstStrip[part + 1] * STRIP); column++) {
            int at = stripAt[column / STRIP] + column % STRIP * LANES - top(column / STRIP) * STRIP;
            for (int row = column; row < size; row++) {
                double entry = source.data[source.index(first + row, first + column)] * scaled[row] * scaled[column];
                entries[at + row / LANES * LANES * STRIP + row % LANES] = rounded(row == column ? entry / 2 : entry);
            }
        }
    }

    private void multiplyPart(int part) {
        float[] y = sums[part];
        Arrays.fill(y, top(firstStrip[part]), length, 0);
        for (int strip = firstStrip[part]; strip < firstStrip[part + 1]; strip++) {
            multiplyStrip(strip, y);
            for (int k = 0; k < STRIP; k++) {
                int at = length + k * LANES;
                float sum = 0;
                for (int lane = at; lane < at + LANES; lane += 4) {
                    sum += (y[lane] + y[lane + 1]) + (y[lane + 2] + y[lane + 3]);
                }
                y[strip * STRIP + k] += sum;
            }
        }
    }

    /** Adds the strip's product to y, and leaves the lanes of its transposed product after y's end. */
    private void multiplyStrip(int strip, float[] y) {
        float[] a = entries;
        FloatVector x0 = broadcast(SPECIES, x[strip * STRIP]);
        FloatVector x1 = broadcast(SPECIES, x[strip * STRIP + 1]);
        FloatVector x2 = broadcast(SPECIES, x[strip * STRIP + 2]);
        FloatVector x3 = broadcast(SPECIES, x[strip * STRIP + 3]);
        FloatVector dot0 = broadcast(SPECIES, 0f);
        FloatVector dot1 = dot0;
        FloatVector dot2 = dot0;
        FloatVector dot3 = dot0;
        int start = stripAt[strip] - top(strip) * STRIP;
        for (int row = top(strip); row < length; row += LANES) {
            int at = start + row * STRIP;
            FloatVector a0 = fromArray(SPECIES, a, at);
            FloatVector a1 = fromArray(SPECIES, a, at + LANES);
            FloatVector a2 = fromArray(SPECIES, a, at + 2 * LANES);
            FloatVector a3 = fromArray(SPECIES, a, at + 3 * LANES);
            FloatVector beside = fromArray(SPECIES, x, row);
            dot0 = a0.fma(beside, dot0);
            dot1 = a1.fma(beside, dot1);
            dot2 = a2.fma(beside, dot2);
            dot3 = a3.fma(beside, dot3);
            a3.fma(x3, a2.fma(x2, a1.fma(x1, a0.fma(x0, fromArray(SPECIES, y, row)))))
                    .intoArray(y, row);
        }
        dot0.intoArray(y, length);
        dot1.intoArray(y, length + LANES);
        dot2.intoArray(y, length + 2 * LANES);
        dot3.intoArray(y, length + 3 * LANES);
    }
}
