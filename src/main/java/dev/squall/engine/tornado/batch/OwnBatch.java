package dev.squall.engine.tornado.batch;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.batch.OwnKernels.GROUP;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.Device;
import dev.squall.engine.tornado.Routine;
import java.lang.foreign.MemorySegment;
import java.util.List;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Small members with their own matrices. Each block inverts afresh, so a member's penalty can change for nothing. */
final class OwnBatch extends DeviceBatch {
    private final int m;
    private final MemorySegment inbox;
    private final Routine receiving;

    /** Stands in for the orders of the convexity test, which takes every member. */
    private final DoubleArray noOrders;

    OwnBatch(Device device, BatchLayout layout) {
        super(device, layout);
        m = rows - n;
        noOrders = new Orders(layout.positions()).array;
        DoubleArray travelling = new DoubleArray(capacity() * n * rows);
        inbox = travelling.getSegment();
        receiving = appendSetUp(new Routine()
                .upload(travelling)
                .launch(
                        capacity(),
                        GROUP,
                        id -> new TaskPackage(id, OwnKernels::receive, CONTEXT, matrices, travelling, n, m)));
        attach(List.of(receiving));
        appendIterate(iterating.routine(), iterating.orders().array, 0);
        for (Round round : List.of(starting, iterating)) {
            DoubleArray orders = round.orders().array;
            round.routine()
                    .launch(
                            capacity(),
                            GROUP,
                            id -> new TaskPackage(id, OwnKernels::evaluate, CONTEXT, w, matrices, orders, s, n, m));
            appendJudge(round);
        }
    }

    /** Appends what must follow the kernels that write every member's P and A. */
    Routine appendSetUp(Routine routine) {
        routine.launch(
                capacity(), GROUP, id -> new TaskPackage(id, OwnKernels::setUp, CONTEXT, w, table, matrices, s, n, m));
        return appendIterate(routine, noOrders, 1);
    }

    @Override
    public int patience() {
        return 80 * STEPS;
    }

    @Override
    public void writeMatrices(int member, double[] p, int pAt, double[] a, int aAt) {
        long at = (long) member * n * rows * Double.BYTES;
        MemorySegment.copy(p, pAt, inbox, JAVA_DOUBLE, at, n * n);
        MemorySegment.copy(a, aAt, inbox, JAVA_DOUBLE, at + (long) n * n * Double.BYTES, m * n);
    }

    @Override
    public void receiveMatrices() {
        execute(receiving);
    }

    @Override
    public void run(List<Cohort> cohorts) {
        cohorts.forEach(cohort -> iterating.orders().add(cohort.members(), cohort.rho(), 0, 1));
        run(iterating);
    }

    private Routine appendIterate(Routine routine, DoubleArray orders, int testing) {
        return routine.launch(
                capacity(),
                GROUP,
                id -> new TaskPackage(
                        id, OwnKernels::iterate, CONTEXT, w, table, matrices, orders, s, n, m, first, testing));
    }
}
