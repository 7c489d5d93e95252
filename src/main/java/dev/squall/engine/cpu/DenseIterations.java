package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.LANES;
import static dev.squall.engine.cpu.PanelKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Op;
import dev.squall.engine.Op.Fold;
import dev.squall.engine.Reg;
import dev.squall.engine.Team;
import dev.squall.engine.Vec;
import dev.squall.qp.Execution;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import org.jspecify.annotations.Nullable;

/** {@link Op.Iterate} with an inverted operator. */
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
    private final RowUpdate update;
    private final @Nullable RoundedOperator rounded;
    private final double[] firstValue;
    private final double[] firstPull;
    private @Nullable PanelMatrix roundedFrom;

    DenseIterations(
            DenseShape shape, Execution execution, PanelMatrix c, PanelProduct product, double[] state, Team team) {
        n = shape.variables();
        rows = shape.rows();
        first = shape.firstRow(execution.mode());
        factored = execution.mode() == Mode.TWO_KERNELS;
        this.c = c;
        this.product = product;
        this.state = state;
        stride = Vec.stride(rows);
        update = new RowUpdate(state, n, rows, first);
        value = update.value;
        base = new double[value.length];
        rounded = execution.precision() == Precision.SINGLE ? new RoundedOperator(first, rows, team) : null;
        firstValue = new double[rows];
        firstPull = new double[rows];
    }

    void operatorChanged() {
        roundedFrom = null;
    }

    void run(PanelMatrix operator) {
        RoundedOperator cheap = state[Reg.ROUNDING] > 0 ? rounded : null;
        anchor(operator);
        int steps = 0;
        boolean moving = true;
        for (; steps < state[Reg.STEPS] && moving; steps++) {
            if (cheap == null || steps == 0) {
                multiply(operator);
            } else {
                if (steps == 1) {
                    beginRounded(cheap, operator);
                }
                cheap.multiply(firstValue, update.pull(), firstPull, value);
            }
            moving = update.relax(first, rows);
            update.turn();
        }
        if ((!factored && first > 0) || (cheap != null && steps > 1)) {
            updateVariables(operator, update.lastPull());
        }
        update.end(steps);
    }

    private void multiply(PanelMatrix operator) {
        if (factored) {
            updateVariables(operator, update.pull());
            double[] cx = product.multiply(Fold.SUM, c, 0, rows - n, 0, n, value, 0);
            System.arraycopy(cx, 0, value, n, rows - n);
        } else {
            add(product.multiply(Fold.SUM, operator, first, rows, first, rows, update.pull(), 0), first, rows);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Each slot is one object.
    private void beginRounded(RoundedOperator cheap, PanelMatrix operator) {
        if (operator != roundedFrom) {
            cheap.round(operator);
            roundedFrom = operator;
        }
        System.arraycopy(value, 0, firstValue, 0, rows);
        System.arraycopy(update.lastPull(), 0, firstPull, 0, rows);
    }

    private void anchor(PanelMatrix operator) {
        double[] step = product.multiply(Fold.SUM, operator, 0, operator.rows(), 0, n, state, Vec.GRADIENT * stride);
        for (int i = 0; i < operator.rows(); i++) {
            base[i] = state[Vec.X * stride + i] - step[i];
        }
        update.begin();
    }

    private void updateVariables(PanelMatrix operator, double[] by) {
        add(product.multiply(Fold.SUM, operator, 0, n, first, rows, by, 0), 0, n);
    }

    /** Works on whole vectors, which the next step can load at once. The rows that this takes in are written again or unused. */
    private void add(double[] correction, int from, int to) {
        for (int i = from - from % LANES; i < to; i += LANES) {
            fromArray(SPECIES, base, i).add(fromArray(SPECIES, correction, i)).intoArray(value, i);
        }
    }
}
