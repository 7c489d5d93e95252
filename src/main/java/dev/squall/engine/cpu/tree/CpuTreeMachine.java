package dev.squall.engine.cpu.tree;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Op;
import dev.squall.engine.Vec;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.cpu.CpuMachine;
import dev.squall.engine.cpu.arrow.AssembledArrow;
import dev.squall.engine.tree.TreeMachine;
import dev.squall.qp.Matrix;

/**
 * A machine on sparse panels and one block-arrow factor. A factorisation costs only a few iterations, so a slot holds
 * just its penalties, and is factored again if something else has been since.
 */
final class CpuTreeMachine extends CpuMachine implements TreeMachine {
    private static final int NO_SLOT = -1;
    private static final Op.Factor WHOLE = new Op.Factor(true, true);

    private final TreeMatrices matrices;
    private final SparseProduct product;
    private final Assembly assembly;
    private final AssembledArrow arrow;
    private final TreeIterations iterations;
    private final double[][] slots;
    private final double[] unknowns;

    private int factoredSlot = NO_SLOT;

    CpuTreeMachine(ArrowShape shape, int rowsOfC, int threads) {
        super(shape.unknowns(), shape.unknowns() + rowsOfC, threads);
        matrices = new TreeMatrices(shape);
        product = new SparseProduct(rows, team);
        assembly = new Assembly(matrices, n, rows);
        arrow = new AssembledArrow(shape, assembly, team);
        iterations = new TreeIterations(state, n, rows, matrices, product, arrow, team);
        slots = new double[DenseShape.SLOTS][rows];
        unknowns = new double[n];
    }

    @Override
    public void load(Matrix p, Matrix a, int[] rowsOfC) {
        assembly.forget();
        matrices.load(p, a, rowsOfC, team);
    }

    @Override
    protected void multiply(Op.Fold fold, Operand matrix, int from, int to) {
        Panels panels = switch (matrix) {
            case P -> matrices.p;
            case C -> matrices.c;
            case TRANSPOSED_C -> matrices.transposedC;
        };
        product.multiply(fold, panels, state, from, state, to);
    }

    @Override
    protected boolean factor(Op.Factor factor) {
        factoredSlot = NO_SLOT;
        return factor(factor, state, Vec.PENALTY * stride);
    }

    @Override
    protected void solve(int at) {
        System.arraycopy(state, at, unknowns, 0, n);
        arrow.solve(unknowns);
        System.arraycopy(unknowns, 0, state, at, n);
    }

    @Override
    protected void invert(int slot) {
        read(Vec.PENALTY, slots[slot]);
        factoredSlot = slot;
    }

    @Override
    protected void iterate(int slot) {
        if (factoredSlot != slot) {
            // It succeeded when the slot was filled, and gives the same bits again.
            factor(WHOLE, slots[slot], 0);
            factoredSlot = slot;
        }
        iterations.run();
    }

    private boolean factor(Op.Factor terms, double[] penalties, int at) {
        assembly.choose(terms, penalties, at);
        boolean worked = arrow.factor();
        if (worked) {
            assembly.keep();
        } else {
            assembly.forget();
        }
        return worked;
    }
}
