package dev.squall.engine;

import dev.squall.qp.Matrix;
import dev.squall.qp.Mode;

/** A machine whose P and C are dense matrices. */
public interface DenseMachine extends Machine {
    /** Takes P, and as C the listed rows of A. Factors and operators are stale afterwards; vectors are kept. */
    void load(Matrix p, Matrix a, int[] denseRows);

    /** Returns the mode of {@link Op.Iterate}, never {@code AUTO}. */
    Mode mode();
}
