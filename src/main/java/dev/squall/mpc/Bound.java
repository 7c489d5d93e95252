package dev.squall.mpc;

/**
 * One side of one entry of a limit at one stage.
 *
 * @param limit the name that the limit was given
 * @param entry the index of the state, input or row within the limit
 */
public record Bound(String limit, int entry, int stage, boolean upper) {
    /** Returns words such as "the upper bound of state[1] at stage 3". */
    @Override
    public String toString() {
        return "the " + (upper ? "upper" : "lower") + " bound of " + limit + "[" + entry + "] at stage " + stage;
    }
}
