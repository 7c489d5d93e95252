package dev.squall.bench.harness;

/** One solver holding one problem. */
public interface Session extends AutoCloseable {
    /** Repeats a step, shows every answer to the judge, and returns each call's milliseconds in order. */
    double[] time(Step step, int calls, Judge judge);

    /** Names the device that the solver last worked on. */
    String device();

    @Override
    default void close() {}
}
