package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.dense.CholeskyKernels.PANEL;
import static dev.squall.engine.tornado.dense.RowProduct.FEWEST_LANES;
import static dev.squall.engine.tornado.dense.TileProduct.TILE;

import dev.squall.engine.Op;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.Routine;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The resident arrays of a machine, and the launches of each step that involves a matrix, but for the iterations. */
final class MatrixSteps {
    /** The state. */
    final double[] w;

    final IterateSteps iterations;

    private final Layout layout;
    private final int s;
    private final int pn;
    private final int pm;
    private final int size;
    private final double[] matrices;
    private final double[] tall;
    private final double[] diagonal;
    private final int[] cursor = new int[2];
    private final double[] bank;

    MatrixSteps(Layout layout) {
        this.layout = layout;
        s = layout.stride();
        pn = layout.pn();
        pm = layout.pm();
        size = layout.rows();
        w = new double[Vec.COUNT * s];
        matrices = new double[(int) layout.matricesLength()];
        tall = new double[(int) layout.tallLength()];
        diagonal = new double[pn * PANEL];
        bank = new double[(int) layout.bankLength()];
        iterations = new IterateSteps(layout, w, matrices, bank);
    }

    Routine load(DoubleArray staged) {
        return new Routine()
                .upload(staged)
                .launch(
                        staged.getSize() / LoadKernel.GROUP,
                        LoadKernel.GROUP,
                        id -> new TaskPackage(id, LoadKernel::load, CONTEXT, staged, matrices, pn, pm));
    }

    void multiply(Routine routine, Op.Multiply op) {
        int rows = op.cy() == Op.NONE ? size : size + pn;
        int fold = switch (op.fold()) {
            case SUM -> RowProduct.SUM;
            case SUM_OF_MAGNITUDES -> RowProduct.SUM_OF_MAGNITUDES;
            case LARGEST_MAGNITUDE -> RowProduct.LARGEST_MAGNITUDE;
        };
        overRows(
                routine,
                rows,
                FEWEST_LANES,
                id -> new TaskPackage(
                        id,
                        MultiplyKernel::multiply,
                        CONTEXT,
                        w,
                        matrices,
                        s,
                        pn,
                        pm,
                        fold,
                        op.x(),
                        op.y(),
                        op.px(),
                        op.cx(),
                        op.cy()));
    }

    void factor(Routine routine, Op.Factor op) {
        eliminate(routine, op, pn);
    }

    void factorAndInvert(Routine routine, Op.Factor op) {
        int stored = layout.operatorRows();
        routine.launch(
                pn * size / InverseKernels.GROUP,
                InverseKernels.GROUP,
                id -> new TaskPackage(id, InverseKernels::stack, CONTEXT, w, matrices, tall, pn, pm));
        eliminate(routine, op, Layout.height(pn, pm));
        overTiles(
                routine,
                stored,
                size,
                id -> new TaskPackage(id, InverseKernels::square, CONTEXT, w, tall, bank, pn, pm, stored));
    }

    void solve(Routine routine, Op.Solve op) {
        routine.launch(
                1,
                SolveKernel.GROUP,
                id -> new TaskPackage(
                        id, SolveKernel::solve, CONTEXT, w, tall, diagonal, op.vector() * s, Layout.height(pn, pm)));
    }

    /** Forms K and factors this many rows of the tall matrix. */
    private void eliminate(Routine routine, Op.Factor op, int rows) {
        int cost = op.withCost() ? 1 : 0;
        int dense = op.withRows() ? 1 : 0;
        overTiles(
                routine,
                pn,
                pn,
                id -> new TaskPackage(
                        id, CholeskyKernels::assemble, CONTEXT, w, matrices, tall, cursor, s, pn, pm, cost, dense));
        for (int panel = 0; panel < pn; panel += PANEL) {
            if (panel > 0) {
                overTiles(
                        routine,
                        rows,
                        pn,
                        id -> new TaskPackage(id, CholeskyKernels::update, CONTEXT, w, tall, cursor, pn, pm));
            }
            routine.launch(
                    rows / PANEL,
                    CholeskyKernels.GROUP,
                    id -> new TaskPackage(
                            id, CholeskyKernels::factorPanel, CONTEXT, w, tall, diagonal, cursor, pn, pm));
        }
    }

    static void overRows(Routine routine, int rows, int lanes, Function<String, TaskPackage> task) {
        routine.launch(rows * lanes / RowProduct.GROUP, RowProduct.GROUP, task);
    }

    private static void overTiles(Routine routine, int rows, int columns, Function<String, TaskPackage> task) {
        routine.launch(rows / TILE * (columns / TILE), TileProduct.GROUP, task);
    }
}
