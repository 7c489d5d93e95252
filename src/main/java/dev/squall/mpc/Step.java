package dev.squall.mpc;

import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.OptionalInt;

/** The immutable outcome of one step of a controller. */
public final class Step {
    private final Status status;
    private final double[] input;
    private final int iterations;
    private final OptionalInt planAge;
    private final double violation;

    Step(Status status, double[] input, int iterations, OptionalInt planAge, double violation) {
        this.status = status;
        this.input = input.clone();
        this.iterations = iterations;
        this.planAge = planAge;
        this.violation = violation;
    }

    /** Returns how this step's solve ended. Any status but {@code SOLVED} and {@code INACCURATE} is a failure. */
    public Status status() {
        return status;
    }

    /**
     * Returns the input to apply, which is always finite and within the hard input bounds. After a failure it is the last
     * good plan's input for this time or, if no plan reaches this far, the best input without limits. Either is projected
     * onto this step's hard limits on inputs and rates.
     */
    public double[] input() {
        return input.clone();
    }

    /** Returns the solver's iterations: 0 if the best inputs without limits happen to meet them. */
    public int iterations() {
        return iterations;
    }

    /** Returns how many steps ago the last good plan was made: 0 if this step succeeded, and empty if none has. */
    public OptionalInt planAge() {
        return planAge;
    }

    /** Returns the most by which a failed step's {@link Controller#lastIterate} exceeds a hard limit, and otherwise 0. */
    public double violation() {
        return violation;
    }

    @Override
    public String toString() {
        return status + " after " + iterations + " iterations, input " + Arrays.toString(input);
    }
}
