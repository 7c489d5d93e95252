package dev.squall.engine.tornado.arrow;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Finds the pivot at which a factorisation failed, from the NaN that it left on the diagonal of a tile's inverse. */
public final class Diagnosis {
    private final TilePattern pattern;
    private final ArrowSchedule schedule;
    private final DoubleArray traces;
    private final Routine routine;

    Diagnosis(Factor factor, ArrowSchedule schedule) {
        this.schedule = schedule;
        pattern = factor.pattern();
        traces = CopyKernel.allocate(factor.scenarios() * pattern.tailColumns());
        IntArray inverses = new IntArray(traces.getSize());
        for (int scenario = 0; scenario < factor.scenarios(); scenario++) {
            for (int column = 0; column < pattern.tailColumns(); column++) {
                inverses.set(
                        scenario * pattern.tailColumns() + column, factor.base(scenario) + factor.inverseAt(column));
            }
        }
        DoubleArray found = traces;
        int size = factor.size();
        routine = new Routine()
                .launch(
                        found.getSize() / CopyKernel.GROUP_SIZE,
                        CopyKernel.GROUP_SIZE,
                        id -> new TaskPackage(
                                id, Diagnosis::trace, Routine.CONTEXT, inverses, factor.array(), found, size))
                .download(found);
    }

    /** Returns the routine that must be in the plan. */
    public Routine routine() {
        return routine;
    }

    /** Returns the least {@link ArrowSchedule#breakdown} code of a failed pivot, given that one has failed. */
    public int breakdown(Plan plan) {
        plan.run(routine);
        int columns = pattern.tailColumns();
        for (int tile = 0; tile < schedule.shape().scenarios() * columns; tile++) {
            if (Double.isNaN(traces.get(tile))) {
                return schedule.breakdown(tile / columns, pattern.stage(tile % columns));
            }
        }
        return schedule.rootBreakdown();
    }

    static void trace(KernelContext context, IntArray inverses, DoubleArray factor, DoubleArray traces, int size) {
        int tile = context.globalIdx;
        int at = inverses.get(tile);
        double sum = 0;
        for (int i = 0; i < size; i++) {
            sum += factor.get(at + i * (size + 1));
        }
        traces.set(tile, sum);
    }
}
