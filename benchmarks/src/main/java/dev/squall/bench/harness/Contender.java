package dev.squall.bench.harness;

import java.util.function.Function;

/**
 * A solver of problems of type P, under the name that its rows carry.
 *
 * @param sessions gives the solver a problem, without setting it up
 */
public record Contender<P>(String name, int threads, Function<P, Session> sessions) {
    /** Tells whether this is Squall, whose wrong answers fail the run. */
    public boolean isSquall() {
        return name.startsWith("squall");
    }

    /**
     * Gives the solver a problem.
     *
     * @throws MissingPeerException if the solver is not installed
     */
    public Session open(P problem) {
        return sessions.apply(problem);
    }
}
