package dev.squall.mpc;

import java.util.List;

/** An immutable predicted path. Stages count from the step that made it. */
public final class Plan {
    private final double[][] states;
    private final double[][] inputs;
    private final List<Violation> violations;

    Plan(double[][] states, double[][] inputs, List<Violation> violations) {
        this.states = states;
        this.inputs = inputs;
        this.violations = List.copyOf(violations);
    }

    public int horizon() {
        return inputs.length;
    }

    /** Returns the state at a stage 0…N. */
    public double[] state(int stage) {
        return states[stage].clone();
    }

    /** Returns the input at a stage 0…N−1. */
    public double[] input(int stage) {
        return inputs[stage].clone();
    }

    /** Returns the bounds that are exceeded by more than the tolerance, by stage: the slacks of soft limits among them. */
    public List<Violation> violations() {
        return violations;
    }
}
