package dev.squall.engine.arrow;

import dev.squall.qp.InvalidProblemException;

/**
 * The pattern of a symmetric block-arrow matrix K: a root, and a block-tridiagonal tail for each scenario. Scenarios
 * and stages count from 0, and stage 0 is next to the root.
 *
 * <p>A vector holds the root and then each scenario's stages in order, without padding. A matrix is one array of
 * row-major blocks at the offsets given here. There a short last stage is padded to the block size, with ones on its
 * diagonal and zeros elsewhere.
 *
 * @param blockSize the unknowns of each stage but the last
 * @param lastBlockSize the unknowns of the last stage, at most {@code blockSize}
 * @param coupledStages how many of each tail's first stages the root touches
 */
public record ArrowShape(int scenarios, int stages, int blockSize, int lastBlockSize, int rootSize, int coupledStages) {
    /** The widest stage. */
    public static final int MAX_BLOCK_SIZE = 160;

    private static final int MAX_ENTRIES = Integer.MAX_VALUE - 16;

    /** Refuses a size that is out of range. */
    public ArrowShape {
        requireSize("scenarios", scenarios, MAX_ENTRIES);
        requireSize("stages", stages, MAX_ENTRIES);
        requireSize("blockSize", blockSize, MAX_BLOCK_SIZE);
        requireSize("lastBlockSize", lastBlockSize, blockSize);
        requireSize("rootSize", rootSize, MAX_ENTRIES);
        requireSize("coupledStages", coupledStages, stages);
        double tail = blockSize * ((2.0 * stages - 1) * blockSize + (double) coupledStages * rootSize);
        double entries = scenarios * tail + (double) rootSize * rootSize;
        if (entries > MAX_ENTRIES) {
            throw new InvalidProblemException("a block-arrow matrix holds at most " + MAX_ENTRIES
                    + " entries, but this one would hold " + (long) entries);
        }
    }

    /** Returns the shape whose root and stages all have one size, and whose root touches stage 0 alone. */
    public static ArrowShape of(int scenarios, int stages, int blockSize) {
        return new ArrowShape(scenarios, stages, blockSize, blockSize, blockSize, 1);
    }

    public ArrowShape withLastBlockSize(int size) {
        return new ArrowShape(scenarios, stages, blockSize, size, rootSize, coupledStages);
    }

    public ArrowShape withRootSize(int size) {
        return new ArrowShape(scenarios, stages, blockSize, lastBlockSize, size, coupledStages);
    }

    public ArrowShape withCoupledStages(int count) {
        return new ArrowShape(scenarios, stages, blockSize, lastBlockSize, rootSize, count);
    }

    /** Returns the number of unknowns in a stage. */
    public int size(int stage) {
        return stage == stages - 1 ? lastBlockSize : blockSize;
    }

    /** Returns the number of unknowns in one scenario. */
    public int tailSize() {
        return (stages - 1) * blockSize + lastBlockSize;
    }

    /** Returns the length of a vector. */
    public int unknowns() {
        return rootSize + scenarios * tailSize();
    }

    /** Returns where a stage starts in a vector. The root starts at 0. */
    public int unknownAt(int scenario, int stage) {
        return rootSize + scenario * tailSize() + stage * blockSize;
    }

    /** Returns where K[stage, stage] starts in a matrix. Both of its triangles are stored. */
    public int diagonalAt(int scenario, int stage) {
        return (scenario * stages + stage) * blockSize * blockSize;
    }

    /** Returns where K[stage, stage + 1] starts in a matrix. */
    public int linkAt(int scenario, int stage) {
        return (scenarios * stages + scenario * (stages - 1) + stage) * blockSize * blockSize;
    }

    /** Returns where K[root, stage] starts in a matrix. */
    public int couplingAt(int scenario, int stage) {
        return linkAt(scenarios, 0) + (scenario * coupledStages + stage) * rootSize * blockSize;
    }

    /** Returns where K[root, root] starts in a matrix. Both of its triangles are stored. */
    public int rootAt() {
        return couplingAt(scenarios, 0);
    }

    /** Returns the length of a matrix. */
    public int entries() {
        return rootAt() + rootSize * rootSize;
    }

    /** Describes the system in an error message. */
    @Override
    public String toString() {
        return scenarios + " scenarios of " + stages + " stages (blocks of " + blockSize + ", the last of "
                + lastBlockSize + ") with a root of " + rootSize + " coupled to " + coupledStages + " of them";
    }

    private static void requireSize(String name, int value, int most) {
        if (value < 1 || value > most) {
            throw new InvalidProblemException(name + " must be from 1 to " + most + ", but is " + value);
        }
    }
}
