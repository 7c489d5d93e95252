package dev.squall.engine.cpu;

import static dev.squall.engine.batch.MemberRules.CY;
import static dev.squall.engine.batch.MemberRules.LOWER;
import static dev.squall.engine.batch.MemberRules.PX;
import static dev.squall.engine.batch.MemberRules.S;
import static dev.squall.engine.batch.MemberRules.UPPER;
import static dev.squall.engine.batch.MemberRules.X;
import static dev.squall.engine.batch.MemberRules.Y;
import static dev.squall.engine.cpu.PanelKernels.HEIGHT;
import static dev.squall.engine.cpu.PanelKernels.LANES;
import static dev.squall.engine.cpu.PanelKernels.SPECIES;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op;
import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.RowTable;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import org.jspecify.annotations.Nullable;

/**
 * One thread's work on as many members as a panel has rows. Their vectors are gathered into panels, a member in each lane,
 * so that an iteration is one matrix product. Lanes that no member fills repeat the last one.
 */
final class MemberTile {
    private final MemberStates states;
    private final PanelMatrix stacked;
    private final PanelMatrix transposed;
    private final int n;
    private final int rows;
    private final int first;

    /** Where each lane's member starts in a vector of the state. */
    private final int[] bases = new int[HEIGHT];

    private final PanelMatrix factor;
    private final PanelMatrix product;
    private final double[] anchor;
    private final double[] inside;
    private final double[] multiplier;
    private final double[] lower;
    private final double[] upper;
    private final double[] offset;
    private final TileIncrement increment;

    MemberTile(BatchShape shape, MemberStates states, PanelMatrix stacked, PanelMatrix transposed) {
        this.states = states;
        this.stacked = stacked;
        this.transposed = transposed;
        n = shape.variables();
        rows = shape.rows();
        first = shape.firstRow();
        factor = new PanelMatrix(HEIGHT, rows);
        product = new PanelMatrix(HEIGHT, rows);
        anchor = new double[product.data.length];
        inside = new double[anchor.length];
        multiplier = new double[anchor.length];
        lower = new double[anchor.length];
        upper = new double[anchor.length];
        offset = new double[anchor.length];
        increment = new TileIncrement(first, rows);
    }

    /** Loads and judges the members from an index on, as many as fit. */
    void start(int[] members, int from, boolean warm) {
        int count = seat(members, from);
        for (int lane = 0; lane < count; lane++) {
            states.load(members[from + lane], warm);
        }
        if (warm) {
            evaluate();
        }
        judge(members, from, count);
    }

    /** Runs a block on the members from an index on, as many as fit, and judges them. */
    void run(int[] members, int from, double rho, PanelMatrix operator, @Nullable RoundedStrips rounded) {
        int count = seat(members, from);
        begin(rho);
        if (first > 0) {
            multiply(operator, first, rows, 0, first, anchor);
            System.arraycopy(product.data, n * HEIGHT, anchor, n * HEIGHT, (rows - n) * HEIGHT);
        }
        for (int step = 1; step <= BatchMachine.STEPS; step++) {
            if (step == BatchMachine.STEPS && first > 0) {
                multiply(operator, 0, n, 0, rows, anchor);
                scatter(product.data, X, 0, n);
            }
            boolean givesVariables = step == BatchMachine.STEPS && first == 0;
            if (rounded == null || step == 1 || givesVariables) {
                multiply(operator, first, rows, first, rows, anchor);
            } else {
                increment.multiply(rounded, factor.data, product.data);
            }
            if (rounded != null && step == 1) {
                increment.begin(factor.data, product.data);
            }
            for (int i = first; i < rows; i++) {
                relax(i, rho * states.table[RowTable.METRIC * rows + i]);
            }
        }
        scatter(product.data, X, first, n);
        scatter(inside, S, first, rows);
        scatter(multiplier, Y, first, rows);
        evaluate();
        judge(members, from, count);
    }

    private int seat(int[] members, int from) {
        int count = Math.min(HEIGHT, members.length - from);
        Arrays.setAll(bases, lane -> states.at(0, members[from + Math.min(lane, count - 1)]));
        return count;
    }

    private void begin(double rho) {
        gather(X, anchor, 0, rows);
        gather(S, inside, first, rows);
        gather(Y, multiplier, first, rows);
        gather(LOWER, lower, first, rows);
        gather(UPPER, upper, first, rows);
        for (int lane = 0; lane < HEIGHT; lane++) {
            for (int i = 0; i < rows; i++) {
                int at = bases[lane] + i;
                double penalty = i < first ? 0 : rho * states.table[RowTable.METRIC * rows + i];
                double shift = MemberRules.offset(states.w, states.stride, at, n, i, penalty);
                offset[i * HEIGHT + lane] = shift;
                factor.data[i * HEIGHT + lane] = MemberRules.pull(states.w, states.stride, at, penalty, shift);
            }
        }
    }

    /** Does what {@link MemberRules#relax} and {@link MemberRules#pull} do, in every lane of a row. */
    private void relax(int row, double rho) {
        double linear = states.table[RowTable.SOFT_LINEAR * rows + row];
        double give = 1 / (rho + states.table[RowTable.SOFT_QUADRATIC * rows + row]);
        double reciprocal = 1 / rho;
        for (int at = row * HEIGHT; at < (row + 1) * HEIGHT; at += LANES) {
            DoubleVector old = fromArray(SPECIES, inside, at);
            DoubleVector zeta = fromArray(SPECIES, product.data, at)
                    .sub(old)
                    .mul(Op.Iterate.RELAXATION)
                    .add(old)
                    .add(fromArray(SPECIES, multiplier, at).mul(reciprocal));
            DoubleVector least = fromArray(SPECIES, lower, at);
            DoubleVector most = fromArray(SPECIES, upper, at);
            DoubleVector clipped = zeta.blend(least, zeta.lt(least)).blend(most, most.lt(zeta));
            DoubleVector excess = zeta.sub(clipped).mul(rho);
            DoubleVector capped = excess.blend(linear, excess.neg().lt(-linear)).blend(-linear, excess.lt(-linear));
            DoubleVector drawn = excess.sub(capped).mul(give).add(clipped);
            DoubleVector y = zeta.sub(drawn).mul(rho);
            drawn.intoArray(inside, at);
            y.intoArray(multiplier, at);
            drawn.mul(rho).sub(y).add(fromArray(SPECIES, offset, at)).intoArray(factor.data, at);
        }
    }

    private void evaluate() {
        gather(X, factor.data, 0, n);
        gather(Y, factor.data, n, rows);
        Arrays.fill(anchor, 0);
        multiply(stacked, 0, rows, 0, n, anchor);
        scatter(product.data, PX, 0, n);
        scatter(product.data, X, n, rows);
        multiply(transposed, 0, n, n, rows, anchor);
        scatter(product.data, CY, 0, n);
    }

    private void judge(int[] members, int from, int count) {
        for (int lane = 0; lane < count; lane++) {
            states.judge(members[from + lane]);
        }
    }

    /** Sets some rows of the product to those of {@code base}, plus some columns of a matrix times the factor. */
    private void multiply(PanelMatrix matrix, int top, int bottom, int left, int right, double[] base) {
        factor.spanStart[0] = left;
        for (int panel = top / HEIGHT; panel < PanelMatrix.panels(bottom); panel++) {
            int at = panel * HEIGHT * HEIGHT;
            System.arraycopy(base, at, product.data, at, HEIGHT * HEIGHT);
            PanelKernels.addProduct(1, factor, 0, matrix, panel, right, product);
        }
    }

    private void gather(int vector, double[] panel, int top, int bottom) {
        double[] w = states.w;
        for (int lane = 0; lane < HEIGHT; lane++) {
            int from = vector * states.stride + bases[lane];
            for (int i = top; i < bottom; i++) {
                panel[i * HEIGHT + lane] = w[from + i];
            }
        }
    }

    private void scatter(double[] panel, int vector, int top, int bottom) {
        double[] w = states.w;
        for (int lane = 0; lane < HEIGHT; lane++) {
            int to = vector * states.stride + bases[lane];
            for (int i = top; i < bottom; i++) {
                w[to + i] = panel[i * HEIGHT + lane];
            }
        }
    }
}
