package dev.squall.engine.tornado.tree;

import static dev.squall.engine.Op.NONE;
import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.tree.VectorKernels.CORRECTION;

import dev.squall.engine.Device;
import dev.squall.engine.Op;
import dev.squall.engine.Vec;
import dev.squall.engine.arrow.Elimination;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.arrow.DeviceArrow;
import dev.squall.engine.tornado.machine.VectorList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The resident arrays of a tree machine, and the launches of each step that involves a matrix. */
final class MatrixSteps {
    /** Twice the work-groups that an H100 holds at once. Each takes batches until none is left. */
    private static final int MOST_PRODUCT_GROUPS = 2 * 132 * 8;

    /** The state. */
    final double[] w;

    final int[] table;
    final double[] values;

    /** What the last factorisation made of its pivots. */
    final DoubleArray verdict = new DoubleArray(DeviceArrow.RECEIPT_LENGTH);

    private final Layout layout;
    private final int s;
    private final int n;
    private final int tileSize;
    private final DeviceArrow arrow;
    private final int[] places;

    MatrixSteps(Device device, Layout layout) {
        this.layout = layout;
        s = layout.stride();
        n = layout.variables();
        arrow = new DeviceArrow(device, layout.shape(), Elimination.AUTO, 1);
        Panels panels = new Panels(layout.shape());
        tileSize = panels.size;
        places = panels.places(panels.vectorAt());
        w = new double[Layout.VECTORS * s];
        table = new int[(int) layout.table()];
        values = new double[(int) layout.values()];
    }

    void multiply(Routine routine, Op.Multiply op) {
        int fold = switch (op.fold()) {
            case SUM -> ProductKernel.SUM;
            case SUM_OF_MAGNITUDES -> ProductKernel.SUM_OF_MAGNITUDES;
            case LARGEST_MAGNITUDE -> ProductKernel.LARGEST_MAGNITUDE;
        };
        multiply(routine, fold, op, op);
    }

    /** Tells whether the second product gives the magnitudes of the first's terms, so that one pass serves both. */
    static boolean measures(Op.Multiply sum, Op.Multiply terms) {
        return sum.fold() == Op.Fold.SUM
                && terms.fold() == Op.Fold.SUM_OF_MAGNITUDES
                && sum.x() == terms.x()
                && sum.y() == terms.y()
                && !targets(sum).contains(NONE)
                && !targets(terms).contains(NONE);
    }

    void multiplyAndMeasure(Routine routine, Op.Multiply sum, Op.Multiply terms) {
        multiply(routine, ProductKernel.SUM_AND_MAGNITUDES, sum, terms);
    }

    /** Factors with the penalties in a vector, or in {@link AssemblyKernel#SLOT}. */
    void factor(Routine routine, Op.Factor op, int penalty) {
        int cost = op.withCost() ? 1 : 0;
        int rows = op.withRows() ? 1 : 0;
        routine.launch(
                layout.assemblyGroups(),
                AssemblyKernel.GROUP,
                id -> new TaskPackage(
                        id,
                        AssemblyKernel::assemble,
                        CONTEXT,
                        w,
                        table,
                        values,
                        arrow.matrix(),
                        s,
                        tileSize,
                        penalty,
                        cost,
                        rows));
        arrow.factor(routine, verdict);
    }

    void solve(Routine routine, Op.Solve op) {
        solve(routine, op.vector(), 0);
    }

    void keepPenalties(Routine routine) {
        overRows(routine, layout.rows(), id -> new TaskPackage(id, VectorKernels::keepPenalties, CONTEXT, w, s));
    }

    /** Appends one iteration of ADMM: {@code t = X + G K⁻¹ (G' PULL − GRADIENT)}, and the rows' update. */
    void iterate(Routine routine) {
        multiply(routine, new Op.Multiply(Op.Fold.SUM, NONE, Vec.PULL, NONE, NONE, CORRECTION));
        solve(routine, CORRECTION, 1);
        multiply(routine, new Op.Multiply(Op.Fold.SUM, CORRECTION, NONE, NONE, CORRECTION, NONE));
        overRows(routine, layout.rows(), id -> new TaskPackage(id, VectorKernels::relax, CONTEXT, w, s));
    }

    void finishIterations(Routine routine) {
        overRows(routine, n, id -> new TaskPackage(id, VectorKernels::finish, CONTEXT, w, s));
    }

    private void solve(Routine routine, int vector, int pulled) {
        overRows(
                routine,
                n,
                id -> new TaskPackage(
                        id, VectorKernels::gather, CONTEXT, w, places, arrow.rightHandSides(), s, n, vector, pulled));
        arrow.solve(routine, verdict);
        overRows(
                routine,
                n,
                id -> new TaskPackage(
                        id, VectorKernels::scatter, CONTEXT, arrow.solutions(), places, w, n, vector * s));
    }

    private void multiply(Routine routine, int fold, Op.Multiply op, Op.Multiply terms) {
        List<Integer> targets = new ArrayList<>(targets(op));
        int first =
                op.px() != NONE ? ProductKernel.COST : op.cy() != NONE ? ProductKernel.TRANSPOSE : ProductKernel.ROWS;
        int end = op.cx() != NONE ? ProductKernel.PARTS : op.cy() != NONE ? ProductKernel.ROWS : first + 1;
        if (targets.subList(first, end).contains(NONE)) {
            throw new IllegalArgumentException("one launch cannot multiply by P and C but not C': " + op);
        }
        targets.addAll(targets(terms));
        long packedSources = pack(List.of(op.x(), op.y(), op.x()));
        long packedTargets = pack(targets);
        long most = (layout.values() / ProductKernel.SPAN + layout.rows() / ProductKernel.GROUP) * (end - first);
        int groups = Math.clamp(most / ProductKernel.PARTS, ProductKernel.PARTS, MOST_PRODUCT_GROUPS);
        routine.launch(
                groups,
                ProductKernel.GROUP,
                id -> new TaskPackage(
                        id,
                        ProductKernel::multiply,
                        CONTEXT,
                        w,
                        table,
                        values,
                        s,
                        groups,
                        first,
                        end,
                        fold,
                        packedSources,
                        packedTargets));
    }

    /** Lists a product's results in the order of the kernel's parts. */
    private static List<Integer> targets(Op.Multiply op) {
        return List.of(op.px(), op.cy(), op.cx());
    }

    private static long pack(List<Integer> vectors) {
        return VectorList.pack(
                vectors.stream().map(vector -> Math.max(vector, 0)).toList());
    }

    private static void overRows(Routine routine, int rows, Function<String, TaskPackage> task) {
        routine.launch(Math.ceilDiv(rows, Layout.GROUP), Layout.GROUP, task);
    }
}
