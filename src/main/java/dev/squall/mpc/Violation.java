package dev.squall.mpc;

/** A bound that a plan exceeds, and the positive amount by which it does. For a soft limit that is its slack. */
public record Violation(Bound bound, double amount) {
    @Override
    public String toString() {
        return bound + " is exceeded by " + amount;
    }
}
