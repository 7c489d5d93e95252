package dev.squall.engine;

/**
 * One problem held on a device, and the programs that work on it. Vectors stay inside; a few numbers come out.
 *
 * <p>A machine sees the problem as n variables and N = n + m rows {@code G = [I; C]}: row j below n is variable j itself,
 * and the m rows of C follow. Its state is one array of {@link Vec#COUNT} vectors, a stride apart, whose first vector
 * holds the {@link Reg registers}. Everything is in the caller's units: scaling enters only through the penalties. A
 * machine may be reused, so nothing may rely on the state of a new one. It is used by one thread at a time.
 */
public interface Machine extends AutoCloseable {
    /** Returns n. */
    int variables();

    /** Returns N, which counts the variables too. */
    int rows();

    /** Returns the most iterations of {@link Op.Iterate}. */
    default int blockLength() {
        return Op.Iterate.MOST;
    }

    /** Returns the iterations in multiples of which a shorter block takes less time, if blocks never end early. */
    default int blockGrain() {
        return blockLength();
    }

    /** Sets an input register for all later runs. */
    void set(int register, double value);

    /** Returns an output register as the last run left it. */
    double get(int register);

    /** Stages N values. They are in the vector once a program has {@link Op.Receive received} it. */
    void write(int vector, double[] values);

    /** Fetches the N values of a vector that the last run {@link Op.Send sent}. */
    void read(int vector, double[] values);

    /**
     * Runs a program to its end.
     *
     * @throws DeviceException if the device fails
     */
    void run(Program program);

    /** Does now whatever would make the first run of any program slow. Vectors may be overwritten. */
    void compile();

    @Override
    void close();
}
