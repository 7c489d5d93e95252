package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.dense.Layout.ORIGIN;

import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Takes new matrices from the host. */
final class LoadKernel {
    static final int GROUP = 256;

    private LoadKernel() {}

    /** Stores one entry of {@code [P; C]}, and an entry of C in C' too. */
    static void load(KernelContext context, DoubleArray staged, double[] matrices, int pn, int pm) {
        int entry = context.globalIdx;
        double value = staged.get(entry);
        matrices[ORIGIN + entry] = value;
        if (entry >= pn * pn) {
            matrices[Layout.transposeAt(pn, pm) + entry % pn * pm + entry / pn - pn] = value;
        }
    }
}
