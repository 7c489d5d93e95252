package dev.squall.bench.harness;

/** A piece of a solver's work that can be timed alone. */
public enum Step {
    /** Sets up a new solver in place of the last one. */
    SETUP,
    /** Factors the matrix of a solver that is set up. */
    FACTOR,
    /** Solves from cold with a solver that is set up. */
    SOLVE,
    /** Sets up, solves and releases a solver. */
    ONCE,
    /** Solves the next problem of a closed loop, from a warm start. */
    ADVANCE,
    /** Runs a closed loop from its start to its end. */
    RUN,
    /** Fetches an answer that {@link #SOLVE} left on the device. */
    READ
}
