package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.dense.MatrixSteps.overRows;
import static dev.squall.engine.tornado.dense.RowProduct.FEWEST_LANES;

import dev.squall.engine.tornado.Routine;
import dev.squall.qp.Execution;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The launches of {@link dev.squall.engine.Op.Iterate} in each execution, and the arrays that only they use. */
final class IterateSteps {
    private final int s;
    private final int pn;
    private final int pm;
    private final int size;
    private final int first;
    private final double[] w;
    private final double[] matrices;
    private final double[] bank;
    private final float[] rounded;
    private final double[] initial;
    private final double[] even;
    private final double[] odd;
    private final double[] correction;

    IterateSteps(Layout layout, double[] w, double[] matrices, double[] bank) {
        this.w = w;
        this.matrices = matrices;
        this.bank = bank;
        s = layout.stride();
        pn = layout.pn();
        pm = layout.pm();
        size = layout.rows();
        first = layout.first();
        rounded = new float[(int) layout.roundedLength()];
        initial = new double[size];
        even = new double[size + 1];
        odd = new double[size + 1];
        correction = new double[pn];
    }

    /** Returns the routine that rounds the operator of a slot. */
    Routine round(DoubleArray slot) {
        return new Routine()
                .upload(slot)
                .launch(
                        (size - first) * (size - first) / RowProduct.GROUP,
                        RowProduct.GROUP,
                        id -> new TaskPackage(
                                id, RoundedKernels::roundEntry, CONTEXT, slot, bank, rounded, size, first));
    }

    /** Appends a block. One in single precision must be run for its whole length. */
    void iterate(Routine routine, Execution execution) {
        int skipped = execution.mode() == Mode.TWO_KERNELS ? 0 : first;
        boolean persistent = execution.mode() == Mode.PERSISTENT;
        if (!persistent || skipped > 0) {
            overRows(
                    routine,
                    size,
                    FEWEST_LANES,
                    id -> new TaskPackage(
                            id,
                            IterateKernels::begin,
                            CONTEXT,
                            w,
                            bank,
                            initial,
                            even,
                            odd,
                            s,
                            pn,
                            size,
                            first,
                            skipped));
        }
        if (persistent) {
            routine.launch(
                    1,
                    PersistentKernel.GROUP,
                    id -> new TaskPackage(id, PersistentKernel::iterate, CONTEXT, w, bank, even, s, pn, size, first));
        } else {
            steps(routine, execution);
        }
        if (skipped > 0) {
            overRows(
                    routine,
                    pn,
                    FEWEST_LANES,
                    id -> new TaskPackage(id, IterateKernels::finish, CONTEXT, w, bank, even, s, size));
        }
    }

    private void steps(Routine routine, Execution execution) {
        for (int step = 0; step < execution.blockLength(); step++) {
            double[] from = step % 2 == 0 ? even : odd;
            double[] to = step % 2 == 0 ? odd : even;
            if (execution.mode() == Mode.TWO_KERNELS) {
                stepInTwo(routine, execution.lanes(), from, to);
            } else if (execution.precision() == Precision.SINGLE && step > 0 && step < execution.blockLength() - 1) {
                stepRounded(routine, execution.lanes(), from, to);
            } else {
                stepAll(routine, execution.lanes(), from, to);
            }
        }
    }

    private void stepAll(Routine routine, int lanes, double[] from, double[] to) {
        overRows(
                routine,
                size - first,
                lanes,
                id -> new TaskPackage(
                        id, IterateKernels::stepAll, CONTEXT, lanes, w, bank, from, to, s, pn, size, first));
    }

    private void stepRounded(Routine routine, int lanes, double[] from, double[] to) {
        overRows(
                routine,
                size - first,
                lanes,
                id -> new TaskPackage(
                        id,
                        RoundedKernels::stepRounded,
                        CONTEXT,
                        lanes,
                        w,
                        rounded,
                        initial,
                        from,
                        to,
                        s,
                        pn,
                        size,
                        first));
    }

    private void stepInTwo(Routine routine, int wide, double[] from, double[] to) {
        int narrow = RowProduct.lanesFor(pm, pn);
        overRows(
                routine,
                pn,
                wide,
                id -> new TaskPackage(
                        id,
                        IterateKernels::stepVariables,
                        CONTEXT,
                        wide,
                        w,
                        bank,
                        from,
                        to,
                        correction,
                        s,
                        pn,
                        size,
                        first));
        overRows(
                routine,
                pm,
                narrow,
                id -> new TaskPackage(
                        id, IterateKernels::stepRows, CONTEXT, narrow, w, matrices, correction, to, s, pn, size));
    }
}
