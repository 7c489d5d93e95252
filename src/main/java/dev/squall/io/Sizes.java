package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;

/** Checks of the sizes that a file declares, made before anything of those sizes is allocated. */
final class Sizes {
    private static final double BEST_DEFLATE_RATIO = 1032;
    private static final int COPIES = 3;

    private Sizes() {}

    /** Throws unless P and A fit memory as the file's arrays, as assembled, and as the problem's own copy. */
    static void requireProblem(long variables, long rows) {
        String what = "a problem with " + variables + " variables and " + rows + " rows";
        Memory.requireHeap(what, (double) Double.BYTES * COPIES * (variables + 2.0) * (variables + 2.0 + rows));
        Memory.requireMatrices(what, (double) Math.max(variables, rows), (double) variables, 1);
    }

    /** Throws if more bytes are declared than the stored ones can unpack to. */
    static void requireStored(String what, double declared, long stored) {
        if (declared < 0 || declared > BEST_DEFLATE_RATIO * stored) {
            throw new InvalidProblemException(what + " declares more data than the file holds");
        }
    }
}
