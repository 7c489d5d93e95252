package dev.squall.engine.tornado.tree;

import static dev.squall.engine.tornado.Routine.CONTEXT;

import dev.squall.engine.Stripes;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import java.lang.foreign.MemorySegment;
import java.util.List;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * Carries vectors and matrices between the host and the resident arrays, a vector's worth at a time. Only what the host
 * writes or reads travels, so a program costs no more than its registers.
 */
final class Ferry {
    // A load's header. A download has the run's count in its place.
    private static final int TARGET = 0;
    private static final int AT = 1;
    private static final int COUNT = 2;
    private static final int CARGO = 6;

    private static final int STATE = 0;
    private static final int VALUES = 1;
    private static final int TABLE = 2;

    private final int capacity;
    private final DoubleArray inbound;
    private final DoubleArray request = new DoubleArray(1);
    private final DoubleArray outbound;
    private final MemorySegment inboundCargo;
    private final MemorySegment outboundCargo;
    private final Routine upload;
    private final Routine download;

    Ferry(int capacity, double[] w, int[] table, double[] values) {
        this.capacity = capacity;
        inbound = new DoubleArray(CARGO + capacity);
        outbound = new DoubleArray(CARGO + capacity);
        inboundCargo = inbound.getSegment().asSlice(CARGO * Double.BYTES);
        outboundCargo = outbound.getSegment().asSlice(CARGO * Double.BYTES);
        int groups = capacity / Layout.GROUP;
        upload = new Routine()
                .upload(inbound)
                .launch(
                        groups,
                        Layout.GROUP,
                        id -> new TaskPackage(id, Ferry::unload, CONTEXT, inbound, w, table, values));
        download = new Routine()
                .upload(request)
                .launch(groups, Layout.GROUP, id -> new TaskPackage(id, Ferry::load, CONTEXT, request, w, outbound))
                .downloadCounted(outbound);
    }

    List<Routine> routines() {
        return List.of(upload, download);
    }

    void write(Plan plan, Stripes stripes, Image image) {
        double[] addresses = new double[capacity];
        for (int at = 0; at < image.valuesLength; at += capacity) {
            send(plan, stripes, VALUES, at, image.values, at, Math.min(capacity, image.valuesLength - at));
        }
        for (int at = 0; at < image.tableLength; at += capacity) {
            int count = Math.min(capacity, image.tableLength - at);
            for (int k = 0; k < count; k++) {
                addresses[k] = image.table[at + k];
            }
            send(plan, stripes, TABLE, at, addresses, 0, count);
        }
    }

    /** Writes to the state from an index on. */
    void write(Plan plan, Stripes stripes, int at, double[] values, int count) {
        send(plan, stripes, STATE, at, values, 0, count);
    }

    void read(Plan plan, Stripes stripes, int at, double[] values, int count) {
        request.set(0, at);
        plan.run(download);
        stripes.copy(outboundCargo, values, count);
    }

    static void unload(KernelContext context, DoubleArray inbound, double[] w, int[] table, double[] values) {
        int k = context.globalIdx;
        int at = (int) inbound.get(AT) + k;
        int target = k < (int) inbound.get(COUNT) ? (int) inbound.get(TARGET) : -1;
        double value = inbound.get(CARGO + k);
        if (target == STATE) {
            w[at] = value;
        }
        if (target == VALUES) {
            values[at] = value;
        }
        if (target == TABLE) {
            table[at] = (int) value;
        }
    }

    static void load(KernelContext context, DoubleArray request, double[] w, DoubleArray outbound) {
        outbound.set(CARGO + context.globalIdx, w[(int) request.get(0) + context.globalIdx]);
        if (context.globalIdx == 0) {
            Routine.countRun(outbound);
        }
    }

    private void send(Plan plan, Stripes stripes, int target, int at, double[] values, int from, int count) {
        inbound.set(TARGET, target);
        inbound.set(AT, at);
        inbound.set(COUNT, count);
        stripes.copy(values, from, inboundCargo, count);
        plan.run(upload);
    }
}
