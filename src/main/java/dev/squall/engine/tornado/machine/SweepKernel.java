package dev.squall.engine.tornado.machine;

import static dev.squall.engine.tornado.machine.Sizes.ROWS;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;
import dev.squall.engine.Reg;
import dev.squall.engine.Rules;
import dev.squall.engine.Vec;
import dev.squall.engine.tornado.Routine;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** All that is local to a row, a thread for each: receiving, a rule, its reduction within a group, and sending. */
public final class SweepKernel {
    public static final int GROUP = 64;

    /** The count of vectors in a launch that does not touch the inbox, or the outbox. */
    public static final int NO_MAIL = -1;

    /** The threads that share a tally. One alone would load a group's values at once, into too many registers. */
    private static final int GATHERERS = 4;

    /** A tally's values, then its gatherers' results. */
    private static final int PITCH = GROUP + GATHERERS;

    private SweepKernel() {}

    /**
     * Every scalar is compiled in, so each launch holds one rule and only the stages that it needs.
     *
     * @param received a {@link VectorList}, as is {@code sent}
     * @param rule the rule, or {@link Op#NONE}
     * @param talliesAt where the outbox takes each group's maxima and sums
     */
    public static void sweep(
            KernelContext context,
            double[] w,
            DoubleArray inbox,
            DoubleArray outbox,
            int capacity,
            int s,
            long received,
            int receivedCount,
            int rule,
            int maxima,
            int tallies,
            int talliesAt,
            long sent,
            int sentCount) {
        int i = context.globalIdx;
        int lane = context.localIdx;
        if (receivedCount != NO_MAIL) {
            receive(w, inbox, capacity, s, received, receivedCount, lane, i);
        }
        context.globalBarrier();
        int rows = (int) w[ROWS];
        if (rule != Op.NONE) {
            if (i < rows) {
                Rules.apply(rule, w, s, (int) w[VARIABLES], i);
            }
        }
        if (sentCount != NO_MAIL) {
            send(w, outbox, capacity, s, sent, sentCount, i);
        }
        if (tallies > 0) {
            reduce(context, w, outbox, s, rows, maxima, tallies, talliesAt);
        }
    }

    /** Every group copies the registers, all alike, because none can wait for another. */
    private static void receive(
            double[] w, DoubleArray inbox, int capacity, int s, long vectors, int count, int lane, int i) {
        double[] loaded = new double[VectorList.MOST];
        double register = inbox.get(Math.min(lane, Inbox.VECTORS_AT - 1));
        for (int k = 0; k < count; k++) {
            loaded[k] = inbox.get(Inbox.VECTORS_AT + k * capacity + i);
        }
        for (int k = 0; k < count; k++) {
            w[VectorList.get(vectors, k) * s + i] = loaded[k];
        }
        if (lane < Inbox.VECTORS_AT) {
            w[lane < Reg.INPUTS ? lane : lane - Reg.INPUTS + VARIABLES] = register;
        }
    }

    private static void send(double[] w, DoubleArray outbox, int capacity, int s, long vectors, int count, int i) {
        double[] loaded = new double[VectorList.MOST];
        double failed = w[Reg.FAILED];
        double stepsDone = w[Reg.STEPS_DONE];
        for (int k = 0; k < count; k++) {
            loaded[k] = w[VectorList.get(vectors, k) * s + i];
        }
        if (i == 0) {
            Routine.countRun(outbox);
            outbox.set(Outbox.FAILED, failed);
            outbox.set(Outbox.STEPS_DONE, stepsDone);
        }
        for (int k = 0; k < count; k++) {
            outbox.set(Outbox.VECTORS_AT + k * capacity + i, loaded[k]);
        }
    }

    private static void reduce(
            KernelContext context, double[] w, DoubleArray outbox, int s, int rows, int maxima, int tallies, int at) {
        double[] values = context.allocateDoubleLocalArray(Vec.TALLIES * PITCH);
        int i = context.globalIdx;
        int lane = context.localIdx;
        double[] loaded = new double[Vec.TALLIES];
        for (int k = 0; k < tallies; k++) {
            loaded[k] = w[(Vec.TALLY + k) * s + i];
        }
        for (int k = 0; k < tallies; k++) {
            double tally = loaded[k];
            values[k * PITCH + lane] = i < rows ? tally : 0.0;
        }
        context.localBarrier();
        int own = lane / GATHERERS;
        int first = own * PITCH + lane % GATHERERS;
        if (own < tallies) {
            double largest = 0.0;
            double sum = 0.0;
            for (int j = 0; j < GROUP; j += GATHERERS) {
                largest = Math.max(largest, values[first + j]);
                sum += values[first + j];
            }
            values[first + GROUP] = own < maxima ? largest : sum;
        }
        context.localBarrier();
        if (lane < tallies) {
            double largest = 0.0;
            double sum = 0.0;
            for (int j = GROUP; j < PITCH; j++) {
                largest = Math.max(largest, values[lane * PITCH + j]);
                sum += values[lane * PITCH + j];
            }
            outbox.set(at + context.groupIdx * tallies + lane, lane < maxima ? largest : sum);
        }
    }
}
