package dev.squall.engine.tree;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;

/**
 * Which problems fit a tree. An entry of P or a row of A may join two variables only if a block of the shape does: they
 * are in one stage, in neighbouring stages of one scenario, or in the root and a stage that it touches.
 */
public final class TreePattern {
    private TreePattern() {}

    /** Throws, and names the entry or row, unless the problem fits. */
    public static void require(ArrowShape shape, Qp qp) {
        if (qp.variables() != shape.unknowns()) {
            throw new InvalidProblemException(
                    "the problem has " + qp.variables() + " variables, but its tree has " + shape.unknowns());
        }
        for (int i = 0; i < qp.variables(); i++) {
            requireJoined(shape, "P", qp.p(), i, i);
        }
        Matrix a = qp.a();
        for (int i = 0; i < a.rows(); i++) {
            int last = a.stored(i) - 1;
            while (last >= 0 && a.value(i, last) == 0) {
                last--;
            }
            if (last >= 0) {
                // What is joined to the outermost variable is joined to all that lie between.
                requireJoined(shape, "A", a, i, a.column(i, last));
            }
        }
    }

    /** Throws unless a row's variables up to the given one are joined to that. */
    private static void requireJoined(ArrowShape shape, String name, Matrix matrix, int row, int outer) {
        if (outer < shape.rootSize()) {
            return;
        }
        int scenario = (outer - shape.rootSize()) / shape.tailSize();
        int stage = (outer - shape.unknownAt(scenario, 0)) / shape.blockSize();
        int rootEnd = stage < shape.coupledStages() ? shape.rootSize() : 0;
        int tailStart = shape.unknownAt(scenario, Math.max(stage - 1, 0));
        for (int k = 0; k < matrix.stored(row) && matrix.column(row, k) < tailStart; k++) {
            if (matrix.column(row, k) >= rootEnd && matrix.value(row, k) != 0) {
                throw new InvalidProblemException("row " + row + " of " + name + " joins variables "
                        + matrix.column(row, k) + " and " + outer + ", which are not neighbours in the tree");
            }
        }
    }
}
