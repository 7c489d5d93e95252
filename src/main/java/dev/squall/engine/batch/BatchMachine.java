package dev.squall.engine.batch;

import java.util.List;

/**
 * Problems of one shape on a device, on any of which it runs blocks of ADMM that end in the stopping tests. What happens
 * to a member never depends on another's vectors.
 *
 * <p>A machine is used by one thread at a time, but different members may be written or read side by side.
 */
public interface BatchMachine extends AutoCloseable {
    /** The iterations of a block. */
    int STEPS = 24;

    /** Members that run with the same penalty. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Cohort(double rho, int[] members) {}

    /** Returns how many members it holds. */
    int capacity();

    /** Returns how many of a member's iterations cost about as much as solving it alone by the interior-point method. */
    int patience();

    /** Takes the matrices that all members share. If they have their own, it takes only the weights of soft rows. */
    void share(SharedMatrices matrices);

    /**
     * Stages a member's own P and then its A, both by rows.
     *
     * @throws UnsupportedOperationException if the members share their matrices
     */
    default void writeMatrices(int member, double[] p, int pAt, double[] a, int aAt) {
        throw new UnsupportedOperationException("the members share their matrices");
    }

    /** Takes the staged matrices, if members have their own. */
    default void receiveMatrices() {}

    /**
     * Stages some rows of a member's q, bounds, or best x or multipliers. The bounds and multipliers of variables exist
     * only if the shape iterates on them.
     */
    void write(int member, int vector, int row, double[] values, int at, int length);

    /** Takes the staged q and bounds, and the staged best points if the start is to be warm. */
    void receive(boolean warm);

    /** Moves the first {@code members} members to their best points, or to zero, and judges them there. */
    void start(int members, boolean warm);

    /** Runs a block on these members and judges them. Each keeps its point if that is the best since the start. */
    void run(List<Cohort> cohorts);

    /** Returns one of the {@link MemberRules#FIGURES figures} of a member that the last start or run judged. */
    double figure(int member, int figure);

    /** Makes the best points readable. */
    void send();

    /** Fetches some rows of a member's best x or multipliers. */
    void read(int member, int vector, int row, double[] values, int at, int length);

    @Override
    void close();
}
