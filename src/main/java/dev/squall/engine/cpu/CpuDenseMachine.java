package dev.squall.engine.cpu;

import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Op;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.Rules;
import dev.squall.engine.Vec;
import dev.squall.qp.Matrix;
import dev.squall.qp.Mode;
import java.util.List;

/** Interprets programs on panel matrices. The host shares its memory, so nothing is staged or sent. */
final class CpuDenseMachine implements DenseMachine {
    private final int n;
    private final int rows;
    private final int stride;
    private final Mode mode;
    private final double[] state;
    private final Team team;
    private final DenseMatrices matrices;
    private final PanelProduct product;
    private final PanelCholesky cholesky;
    private final OperatorStore operators;
    private final DenseIterations iterations;

    CpuDenseMachine(DenseShape shape, Mode mode, int threads) {
        this.mode = mode;
        n = shape.variables();
        rows = shape.rows();
        stride = Vec.stride(rows);
        state = new double[Vec.COUNT * stride];
        team = new Team(threads);
        matrices = new DenseMatrices(shape);
        product = new PanelProduct(team, rows);
        cholesky = new PanelCholesky(matrices, team);
        operators = new OperatorStore(shape, storedRows(shape, mode), matrices, cholesky, team);
        iterations = new DenseIterations(shape, mode, matrices.c, product, state);
    }

    /** Returns how many rows of each operator a mode reads. */
    static int storedRows(DenseShape shape, Mode mode) {
        return mode == Mode.TWO_KERNELS ? shape.variables() : shape.rows();
    }

    @Override
    public void load(Matrix p, Matrix a, int[] denseRows) {
        matrices.load(p, a, denseRows);
    }

    @Override
    public Mode mode() {
        return mode;
    }

    @Override
    public int variables() {
        return n;
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public void set(int register, double value) {
        state[register] = value;
    }

    @Override
    public double get(int register) {
        return state[register];
    }

    @Override
    public void write(int vector, double[] values) {
        System.arraycopy(values, 0, state, vector * stride, rows);
    }

    @Override
    public void read(int vector, double[] values) {
        System.arraycopy(state, vector * stride, values, 0, rows);
    }

    @Override
    public void run(Program program) {
        List<Op> steps = program.steps();
        for (int i = 0; i < steps.size(); i++) {
            run(steps.get(i));
        }
    }

    @Override
    public void compile() {}

    @Override
    public void close() {
        team.close();
    }

    private void run(Op step) {
        switch (step) {
            case Op.Receive _, Op.Send _ -> {}
            case Op.Sweep sweep -> sweep(sweep);
            case Op.Multiply multiply -> multiply(multiply);
            case Op.Factor factor -> {
                boolean factored = cholesky.factor(factor.withCost(), factor.withRows(), state, Vec.PENALTY * stride);
                state[Reg.FAILED] = factored ? 0 : 1;
            }
            case Op.Solve solve -> cholesky.solve(state, solve.vector() * stride);
            case Op.Invert _ -> operators.invert((int) state[Reg.SLOT]);
            case Op.Iterate _ -> iterations.run(operators.get((int) state[Reg.SLOT]));
        }
    }

    private void sweep(Op.Sweep sweep) {
        for (int i = 0; i < rows; i++) {
            Rules.apply(sweep.rule(), state, stride, n, i);
        }
        for (int k = 0; k < sweep.maxima() + sweep.sums(); k++) {
            int from = (Vec.TALLY + k) * stride;
            state[sweep.register() + k] = k < sweep.maxima() ? largest(from) : sum(from);
        }
    }

    private double largest(int from) {
        double largest = 0;
        for (int i = from; i < from + rows; i++) {
            if (state[i] > largest) {
                largest = state[i];
            }
        }
        return largest;
    }

    private double sum(int from) {
        double sum = 0;
        for (int i = from; i < from + rows; i++) {
            sum += state[i];
        }
        return sum;
    }

    private void multiply(Op.Multiply op) {
        if (op.px() != Op.NONE) {
            product.multiply(op.fold(), matrices.p, n, state, op.x() * stride, op.px() * stride);
        }
        if (op.cx() != Op.NONE) {
            product.multiply(op.fold(), matrices.c, n, state, op.x() * stride, op.cx() * stride + n);
        }
        if (op.cy() != Op.NONE) {
            product.multiply(op.fold(), matrices.transposedC, rows - n, state, op.y() * stride + n, op.cy() * stride);
        }
    }
}
