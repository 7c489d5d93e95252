package dev.squall.engine.arrow;

/**
 * A matrix, its Cholesky factor, right-hand sides and their solutions, each kept on a device in its own storage.
 * Operations are complete when they return, can be repeated, and give the same bits each time. One thread calls at a
 * time, with valid arguments. Arrays are laid out as {@link ArrowShape} says, and vectors follow one another.
 */
public interface ArrowMachine extends AutoCloseable {
    /** Returns the schedule that this machine follows. */
    ArrowSchedule schedule();

    /** Copies a matrix to the device. */
    void loadMatrix(double[] entries);

    /**
     * Factors the loaded matrix, and leaves it as it was. A pivot fails unless it is positive and finite.
     *
     * @return {@link ArrowSchedule#NONE}, or the least {@link ArrowSchedule#breakdown} code of a failed pivot
     */
    int factor();

    /** Copies the first {@code count} vectors of the array to the device. */
    void loadRightHandSides(double[] vectors, int count);

    /** Solves for the loaded right-hand sides with the last factor, and leaves both as they were. */
    void solve();

    /** Loads, solves and reads. An engine may do it in one trip. The two arrays may be the same. */
    default void solve(double[] rightHandSides, double[] solutions, int count) {
        loadRightHandSides(rightHandSides, count);
        solve();
        readSolutions(solutions);
    }

    /** Copies the last solve's solutions to the start of the array. */
    void readSolutions(double[] vectors);

    @Override
    void close();
}
