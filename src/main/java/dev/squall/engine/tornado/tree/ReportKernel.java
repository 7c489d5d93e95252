package dev.squall.engine.tornado.tree;

import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.arrow.DeviceArrow;
import dev.squall.engine.tornado.machine.Outbox;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Ends a routine: a work-group for each tally combines what a sweep's groups left, in a fixed order. */
final class ReportKernel {
    static final int GROUP = 256;

    private static final int GATHERERS = 16;

    private ReportKernel() {}

    /** Also passes on the last factorisation's verdict. With no tallies it needs one thread. */
    static void report(
            KernelContext context,
            DoubleArray partials,
            DoubleArray verdict,
            DoubleArray outbox,
            int groups,
            int maxima,
            int tallies) {
        if (context.globalIdx == 0) {
            outbox.set(Outbox.FAILED, verdict.get(DeviceArrow.VERDICT));
            Routine.countRun(outbox);
        }
        if (tallies > 0) {
            combine(context, partials, outbox, groups, maxima, tallies);
        }
    }

    /** Past the last group, the partial results are zeros. */
    private static void combine(
            KernelContext context, DoubleArray partials, DoubleArray outbox, int groups, int maxima, int tallies) {
        double[] shares = context.allocateDoubleLocalArray(GROUP);
        int thread = context.localIdx;
        int tally = context.groupIdx;
        double result = 0.0;
        for (int k = 0; k < groups / GROUP; k++) {
            result = fold(tally, maxima, result, partials.get((k * GROUP + thread) * tallies + tally));
        }
        shares[thread] = result;
        context.localBarrier();
        if (thread < GATHERERS) {
            for (int k = 1; k < GROUP / GATHERERS; k++) {
                result = fold(tally, maxima, result, shares[thread + k * GATHERERS]);
            }
            shares[thread] = result;
        }
        context.localBarrier();
        if (thread == 0) {
            for (int k = 1; k < GATHERERS; k++) {
                result = fold(tally, maxima, result, shares[k]);
            }
            outbox.set(Outbox.VECTORS_AT + tally, result);
        }
    }

    private static double fold(int tally, int maxima, double a, double b) {
        return tally < maxima ? Math.max(a, b) : a + b;
    }
}
