package dev.squall.bench.soak;

/** What happens at a step of a loop. */
enum Event {
    /** New vectors, or a new state. */
    VECTORS,
    /** New matrices as well. */
    MATRICES,
    /** Data that no point satisfies. */
    INFEASIBLE,
    /** Data with a NaN, which must be refused. */
    NAN;

    /** Each fault comes about once in a thousand steps. The periods are primes, so they meet in every order. */
    static Event at(long step) {
        if (step % 997 == 500) {
            return MATRICES;
        }
        if (step % 1009 == 200) {
            return INFEASIBLE;
        }
        return step % 1013 == 800 ? NAN : VECTORS;
    }
}
