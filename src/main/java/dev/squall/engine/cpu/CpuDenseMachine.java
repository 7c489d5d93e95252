package dev.squall.engine.cpu;

import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Op;
import dev.squall.engine.Vec;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import dev.squall.qp.Mode;

/** A machine on panel matrices. */
final class CpuDenseMachine extends CpuMachine implements DenseMachine {
    private final Execution execution;
    private final DenseMatrices matrices;
    private final PanelProduct product;
    private final PanelCholesky cholesky;
    private final OperatorStore operators;
    private final DenseIterations iterations;

    CpuDenseMachine(DenseShape shape, Execution execution, int threads) {
        super(shape.variables(), shape.rows(), threads);
        this.execution = execution;
        matrices = new DenseMatrices(shape);
        product = new PanelProduct(team, rows);
        cholesky = new PanelCholesky(matrices, team);
        operators = new OperatorStore(shape, storedRows(shape, execution.mode()), matrices, cholesky, team);
        iterations = new DenseIterations(shape, execution, matrices.c, product, state, team);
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
    public Execution execution() {
        return execution;
    }

    @Override
    protected void multiply(Op.Fold fold, Operand matrix, int from, int to) {
        switch (matrix) {
            case P -> product.multiply(fold, matrices.p, n, state, from, to);
            case C -> product.multiply(fold, matrices.c, n, state, from, to);
            case TRANSPOSED_C -> product.multiply(fold, matrices.transposedC, rows - n, state, from, to);
        }
    }

    @Override
    protected boolean factor(Op.Factor factor) {
        return cholesky.factor(factor.withCost(), factor.withRows(), state, Vec.PENALTY * stride);
    }

    @Override
    protected void solve(int at) {
        cholesky.solve(state, at);
    }

    @Override
    protected void invert(int slot) {
        operators.invert(slot);
        iterations.operatorChanged();
    }

    @Override
    protected void iterate(int slot) {
        iterations.run(operators.get(slot));
    }
}
