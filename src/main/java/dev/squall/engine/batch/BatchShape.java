package dev.squall.engine.batch;

/**
 * All that an engine must know to lay a batch out. As in a single machine, a member has n variables and N = n + m rows
 * {@code G = [I; A]}.
 *
 * @param denseRows m, the rows of A
 * @param bounded whether any variable of any member may have a bound
 * @param ownMatrices whether each member has its own P and A
 */
public record BatchShape(int variables, int denseRows, boolean bounded, boolean ownMatrices) {
    /** From this many products in all members together, the CPU needs a tenth of a second or so for a solve. */
    private static final double WORK_WORTH_A_GPU = 1e8;

    /** Tells whether {@code auto} takes a GPU for this many members. One with its own matrices factors them too. */
    public boolean worthGpu(int members) {
        return (double) members * variables * rows() * (ownMatrices ? variables : 1) >= WORK_WORTH_A_GPU;
    }

    /** Returns N. */
    public int rows() {
        return variables + denseRows;
    }

    /** Returns the first row that ADMM iterates on. Variables without bounds stay out. */
    public int firstRow() {
        return bounded || denseRows == 0 ? 0 : variables;
    }

    /** Describes the batch in an error message. */
    @Override
    public String toString() {
        return "a batch of problems with " + variables + " variables and " + denseRows + " rows";
    }
}
