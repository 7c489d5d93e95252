package dev.squall.engine.tornado.batch;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.tornado.Routine;
import java.lang.foreign.MemorySegment;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * Consecutive vectors of every member on their way to or from the device: the variables' rows of the first vector, and the
 * rows that ADMM iterates on of the others.
 */
final class Parcel {
    private static final int GROUP = 128;

    final Routine routine;

    private final MemorySegment segment;
    private final int firstVector;
    private final int n;
    private final int first;
    private final int iterated;
    private final int length;

    Parcel(BatchLayout layout, double[] w, int firstVector, int vectors, boolean inbound) {
        this.firstVector = firstVector;
        n = layout.shape().variables();
        first = layout.shape().firstRow();
        iterated = layout.shape().rows() - first;
        length = n + (vectors - 1) * iterated;
        DoubleArray array = new DoubleArray(layout.capacity() * length);
        segment = array.getSegment();
        int s = layout.stride();
        int pitch = layout.pitch();
        routine = new Routine()
                .launch(
                        layout.capacity(),
                        GROUP,
                        id -> new TaskPackage(
                                id,
                                Parcel::move,
                                CONTEXT,
                                w,
                                array,
                                s,
                                pitch,
                                firstVector,
                                n,
                                first,
                                iterated,
                                length,
                                inbound ? 1 : 0));
        if (inbound) {
            routine.upload(array);
        } else {
            routine.download(array);
        }
    }

    void write(int member, int vector, int row, double[] values, int at, int count) {
        MemorySegment.copy(values, at, segment, JAVA_DOUBLE, offset(member, vector, row), count);
    }

    void read(int member, int vector, int row, double[] values, int at, int count) {
        MemorySegment.copy(segment, JAVA_DOUBLE, offset(member, vector, row), values, at, count);
    }

    static void move(
            KernelContext context,
            double[] w,
            DoubleArray parcel,
            int s,
            int pitch,
            int firstVector,
            int n,
            int first,
            int iterated,
            int length,
            int inbound) {
        int member = context.groupIdx;
        for (int k = context.localIdx; k < length; k += GROUP) {
            int later = Math.max(k - n, 0);
            int within = k < n ? k : (1 + later / iterated) * s + first + later % iterated;
            int at = firstVector * s + member * pitch + within;
            if (inbound == 1) {
                w[at] = parcel.get(member * length + k);
            } else {
                parcel.set(member * length + k, w[at]);
            }
        }
    }

    private long offset(int member, int vector, int row) {
        int within = vector == firstVector ? row : n + (vector - firstVector - 1) * iterated + row - first;
        return ((long) member * length + within) * Double.BYTES;
    }
}
