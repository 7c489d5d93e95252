package dev.squall.mpc;

import java.util.OptionalInt;

/**
 * One side of one entry of a limit at one stage.
 *
 * @param limit the name that the limit was given
 * @param entry the index of the state, input or row within the limit
 * @param scenario the index of its scenario, in a conflict between bounds of a problem that has scenarios
 */
public record Bound(String limit, int entry, int stage, boolean upper, OptionalInt scenario) {
    public Bound(String limit, int entry, int stage, boolean upper) {
        this(limit, entry, stage, upper, OptionalInt.empty());
    }

    /** Returns words such as "the upper bound of state[1] at stage 3 of scenario 0". */
    @Override
    public String toString() {
        return "the " + (upper ? "upper" : "lower") + " bound of " + limit + "[" + entry + "] at stage " + stage
                + (scenario.isPresent() ? " of scenario " + scenario.getAsInt() : "");
    }
}
