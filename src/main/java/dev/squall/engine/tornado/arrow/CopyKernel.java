package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.tornado.Routine.CONTEXT;

import dev.squall.engine.tornado.Routine;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Copies between an array that stays on the device and one that travels. */
final class CopyKernel {
    static final int GROUP_SIZE = 256;

    /** More than an array grows by when it is aligned and filled up. */
    static final int SLACK_BYTES = 2 * GROUP_SIZE * Double.BYTES;

    private CopyKernel() {}

    /** Returns an array of at least this many zeros, in whole work-groups. */
    static DoubleArray allocate(int length) {
        return new DoubleArray(Math.ceilDiv(length, GROUP_SIZE) * GROUP_SIZE);
    }

    static Routine copy(DoubleArray from, DoubleArray to) {
        return new Routine()
                .launch(
                        from.getSize() / GROUP_SIZE,
                        GROUP_SIZE,
                        id -> new TaskPackage(id, CopyKernel::run, CONTEXT, from, to));
    }

    static void run(KernelContext context, DoubleArray from, DoubleArray to) {
        to.set(context.globalIdx, from.get(context.globalIdx));
    }
}
