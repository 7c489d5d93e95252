package dev.squall.engine.tornado.batch;

import static dev.squall.engine.batch.MemberRules.CY;
import static dev.squall.engine.batch.MemberRules.PX;
import static dev.squall.engine.batch.MemberRules.X;
import static dev.squall.engine.batch.MemberRules.Y;
import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.batch.BatchLayout.PULL;
import static dev.squall.engine.tornado.batch.ProductKernel.GROUP;
import static dev.squall.engine.tornado.batch.ProductKernel.TILE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.util.Objects.requireNonNull;

import dev.squall.engine.Device;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.OperatorSlots;
import dev.squall.engine.batch.SharedMatrices;
import dev.squall.engine.tornado.Routine;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Members that share their matrices: an iteration of all of them is one launch of {@link ProductKernel}. */
final class SharedBatch extends DeviceBatch {
    /** A matrix by rows, and then its slot. */
    private final DoubleArray inbox;

    private final Routine storing;
    private final OperatorSlots slots = new OperatorSlots(this::store);

    private @Nullable SharedMatrices shared;

    SharedBatch(Device device, BatchLayout layout) {
        super(device, layout);
        inbox = new DoubleArray(rows * rows + 1);
        storing = new Routine()
                .upload(inbox)
                .launch(rows, GROUP, id -> new TaskPackage(id, SharedBatch::receive, CONTEXT, matrices, inbox, rows));
        attach(List.of(storing));
        if (first > 0) {
            multiply(iterating, first, rows, 0, first, PULL, X);
        }
        for (int step = 0; step < STEPS; step++) {
            multiply(iterating, first, rows, first, rows, PULL + step % 2, PULL + (step + 1) % 2);
        }
        multiply(iterating, 0, n, 0, rows, PULL + (STEPS - 1) % 2, X);
        for (Round round : List.of(starting, iterating)) {
            multiply(round, 0, rows, 0, n, X, PX);
            if (rows > n) {
                multiply(round, 0, n, n, rows, Y, CY);
            }
            appendJudge(round);
        }
    }

    @Override
    public int patience() {
        return Math.clamp(20L * n, 40 * STEPS, 8000);
    }

    @Override
    public void share(SharedMatrices given) {
        super.share(given);
        shared = given;
        slots.invalidate();
        double[] stacked = given.stacked();
        double[] problem = new double[rows * rows];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < n; j++) {
                problem[i * rows + j] = stacked[i * n + j];
                problem[j * rows + i] = stacked[i * n + j];
            }
        }
        store(problem, ProductKernel.PROBLEM);
    }

    @Override
    public void run(List<Cohort> cohorts) {
        for (List<Cohort> pass : OperatorSlots.passes(cohorts)) {
            for (Cohort cohort : pass) {
                int slot = slots.select(requireNonNull(shared), cohort.rho());
                iterating.orders().add(cohort.members(), cohort.rho(), slot, TILE);
            }
            run(iterating);
        }
    }

    static void receive(KernelContext context, double[] matrices, DoubleArray inbox, int rows) {
        int i = context.groupIdx;
        int at = BatchLayout.ORIGIN + (((int) inbox.get(rows * rows)) * rows + i) * MemberRules.pitch(rows);
        for (int j = context.localIdx; j < rows; j += GROUP) {
            matrices[at + j] = inbox.get(i * rows + j);
        }
    }

    private void store(double[] matrix, int slot) {
        MemorySegment.copy(matrix, 0, inbox.getSegment(), JAVA_DOUBLE, 0, matrix.length);
        inbox.set(matrix.length, slot);
        execute(storing);
    }

    private void multiply(Round round, int top, int bottom, int left, int right, int from, int to) {
        DoubleArray orders = round.orders().array;
        round.routine()
                .launch(
                        layout.positions() / TILE * Math.ceilDiv(bottom - top, TILE),
                        GROUP,
                        id -> new TaskPackage(
                                id,
                                ProductKernel::multiply,
                                CONTEXT,
                                w,
                                table,
                                matrices,
                                orders,
                                s,
                                n,
                                rows,
                                top,
                                bottom,
                                left,
                                right,
                                from,
                                to));
    }
}
