package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.LANES;
import static dev.squall.engine.cpu.PanelKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * The part of {@link Op.Iterate} that is local to a row, on whole vectors of lanes. The rows' data is copied to arrays
 * that are padded with rows of penalty 0 and infinite size, which pull on nothing and are always settled.
 */
public final class RowUpdate {
    /** Each row's t, which the caller writes before each iteration. */
    public final double[] value;

    private final int n;
    private final int rows;
    private final int first;
    private final double[] state;
    private final int stride;

    private final double[] inside;
    private final double[] scaledMultiplier;
    private final double[] lower;
    private final double[] upper;
    private final double[] size;
    private final double[] rho;
    private final double[] offset;
    private final double[] cap;
    private final double[] give;
    private double[] pull;
    private double[] lastPull;

    /** Works on a machine's rows from {@code first} on. */
    public RowUpdate(double[] state, int variables, int rows, int first) {
        n = variables;
        this.rows = rows;
        this.first = first;
        this.state = state;
        stride = Vec.stride(rows);
        int length = PanelMatrix.padded(rows);
        value = new double[length];
        inside = new double[length];
        scaledMultiplier = new double[length];
        lower = new double[length];
        upper = new double[length];
        size = new double[length];
        Arrays.fill(size, Double.POSITIVE_INFINITY);
        rho = new double[length];
        offset = new double[length];
        cap = new double[length];
        give = new double[length];
        pull = new double[length];
        lastPull = new double[length];
    }

    public double[] pull() {
        return pull;
    }

    /** Returns the pull that led to the present values. */
    double[] lastPull() {
        return lastPull;
    }

    /** Takes the rows from the machine's state. */
    public void begin() {
        take(Vec.S, inside);
        take(Vec.LOWER, lower);
        take(Vec.UPPER, upper);
        take(Vec.SIZE, size);
        take(Vec.PENALTY, rho);
        take(Vec.OFFSET, offset);
        take(Vec.CAP, cap);
        take(Vec.GIVE, give);
        take(Vec.PULL, pull);
        for (int i = first; i < rows; i++) {
            scaledMultiplier[i] = state[Vec.Y * stride + i] / rho[i];
        }
    }

    /**
     * Updates a range of rows from their values, and tells whether any has yet to settle. Ranges that threads work on
     * together must start at multiples of 16.
     */
    public boolean relax(int from, int to) {
        double settled = state[Reg.SETTLED];
        double[] next = lastPull;
        boolean moving = false;
        for (int i = from - from % LANES; i < to; i += LANES) {
            DoubleVector old = fromArray(SPECIES, inside, i);
            DoubleVector step = fromArray(SPECIES, value, i).sub(old);
            DoubleVector zeta = step.mul(Op.Iterate.RELAXATION).add(old).add(fromArray(SPECIES, scaledMultiplier, i));
            DoubleVector clipped = zeta.max(fromArray(SPECIES, lower, i)).min(fromArray(SPECIES, upper, i));
            DoubleVector excess = zeta.sub(clipped);
            DoubleVector most = fromArray(SPECIES, cap, i);
            DoubleVector drawn = excess.sub(excess.min(most).max(most.neg())).fma(fromArray(SPECIES, give, i), clipped);
            DoubleVector multiplier = zeta.sub(drawn);
            drawn.intoArray(inside, i);
            multiplier.intoArray(scaledMultiplier, i);
            drawn.sub(multiplier)
                    .fma(fromArray(SPECIES, rho, i), fromArray(SPECIES, offset, i))
                    .intoArray(next, i);
            moving |= old.abs()
                    .max(fromArray(SPECIES, size, i))
                    .mul(settled)
                    .lt(step.abs())
                    .anyTrue();
        }
        return moving;
    }

    /** Ends an iteration in which every row has been relaxed. */
    public void turn() {
        double[] next = lastPull;
        lastPull = pull;
        pull = next;
    }

    /** Returns the rows to the machine's state, after this many iterations. */
    public void end(int steps) {
        System.arraycopy(value, 0, state, Vec.X * stride, n);
        System.arraycopy(inside, first, state, Vec.S * stride + first, rows - first);
        for (int i = first; i < rows; i++) {
            state[Vec.Y * stride + i] = rho[i] * scaledMultiplier[i];
        }
        state[Reg.STEPS_DONE] = steps;
    }

    private void take(int vector, double[] target) {
        System.arraycopy(state, vector * stride + first, target, first, rows - first);
    }
}
