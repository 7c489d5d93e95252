package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.LANES;
import static dev.squall.engine.cpu.PanelKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Op;
import dev.squall.engine.Op.Fold;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.qp.Mode;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * {@link Op.Iterate} on whole vectors of lanes. The rows' data is copied to arrays that are padded with rows of penalty
 * 0 and
 * infinite size, which pull on nothing and are always settled.
 */
final class DenseIterations {
    private final int n;
    private final int rows;
    private final int first;
    private final boolean factored;
    private final PanelMatrix c;
    private final PanelProduct product;
    private final double[] state;
    private final int stride;

    private final double[] base;
    private final double[] value;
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

    DenseIterations(DenseShape shape, Mode mode, PanelMatrix c, PanelProduct product, double[] state) {
        n = shape.variables();
        rows = shape.rows();
        first = shape.firstRow(mode);
        factored = mode == Mode.TWO_KERNELS;
        this.c = c;
        this.product = product;
        this.state = state;
        stride = Vec.stride(rows);
        int length = PanelMatrix.padded(rows);
        base = new double[length];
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

    void run(PanelMatrix operator) {
        anchor(operator);
        int steps = 0;
        boolean moving = true;
        for (; steps < state[Reg.STEPS] && moving; steps++) {
            if (factored) {
                updateVariables(operator, pull);
                double[] cx = product.multiply(Fold.SUM, c, 0, rows - n, 0, n, value, 0);
                System.arraycopy(cx, 0, value, n, rows - n);
            } else {
                add(product.multiply(Fold.SUM, operator, first, rows, first, rows, pull, 0), first, rows);
            }
            moving = relax();
        }
        if (!factored && first > 0) {
            updateVariables(operator, lastPull);
        }
        System.arraycopy(value, 0, state, Vec.X * stride, n);
        System.arraycopy(inside, first, state, Vec.S * stride + first, rows - first);
        for (int i = first; i < rows; i++) {
            state[Vec.Y * stride + i] = rho[i] * scaledMultiplier[i];
        }
        state[Reg.STEPS_DONE] = steps;
    }

    private void anchor(PanelMatrix operator) {
        double[] step = product.multiply(Fold.SUM, operator, 0, operator.rows(), 0, n, state, Vec.GRADIENT * stride);
        for (int i = 0; i < operator.rows(); i++) {
            base[i] = state[Vec.X * stride + i] - step[i];
        }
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

    private void take(int vector, double[] target) {
        System.arraycopy(state, vector * stride + first, target, first, rows - first);
    }

    private void updateVariables(PanelMatrix operator, double[] by) {
        add(product.multiply(Fold.SUM, operator, 0, n, first, rows, by, 0), 0, n);
    }

    private void add(double[] correction, int from, int to) {
        for (int i = from; i < to; i++) {
            value[i] = base[i] + correction[i];
        }
    }

    /** Updates every iterated row from its value, and tells whether any has yet to settle. */
    private boolean relax() {
        double settled = state[Reg.SETTLED];
        double[] next = lastPull;
        boolean moving = false;
        for (int i = first - first % LANES; i < rows; i += LANES) {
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
        lastPull = pull;
        pull = next;
        return moving;
    }
}
