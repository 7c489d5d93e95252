package dev.squall.engine;

import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;

/** A machine whose P and C are dense matrices. */
public interface DenseMachine extends Machine {
    /** Takes P, and as C the listed rows of A. Factors and operators are stale afterwards; vectors are kept. */
    void load(Matrix p, Matrix a, int[] denseRows);

    /** Returns how {@link Op.Iterate} runs, with nothing left automatic. */
    Execution execution();

    @Override
    default int blockLength() {
        return execution().blockLength();
    }
}
