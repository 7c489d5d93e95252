package dev.squall.bench.harness;

import java.util.function.Consumer;

/** One solver holding one problem. */
public interface Session extends AutoCloseable {
    /** Repeats a step, shows every answer to the judge, and returns each call's milliseconds in order. */
    double[] time(Step step, int calls, Judge judge);

    /** Gives a peer the changes that {@code changes} sends. */
    default void update(Consumer<Wire> changes) {
        throw new UnsupportedOperationException("only a peer takes changes");
    }

    /** Names the device that the solver last worked on. */
    String device();

    @Override
    default void close() {}
}
