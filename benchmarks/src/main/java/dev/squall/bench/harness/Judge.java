package dev.squall.bench.harness;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** Checks the answers to one problem and remembers the worst. */
public final class Judge {
    private final ToDoubleFunction<double[]> error;
    private final double allowed;
    private double[] last = {};
    private double worst;

    /** Takes the measure of an answer's error, and the most that is allowed. */
    public Judge(ToDoubleFunction<double[]> error, double allowed) {
        this.error = error;
        this.allowed = allowed;
    }

    /** Checks an answer that the solver calls solved. */
    public void check(double[] answer) {
        if (!Arrays.equals(answer, last)) {
            last = answer.clone();
            worst = Math.max(worst, error.applyAsDouble(answer));
        }
    }

    /** Notes a call that ended without a solution. */
    public void unsolved() {
        worst = Double.NaN;
    }

    /** Returns the largest error, or NaN if any call gave no solution. */
    public double worst() {
        return worst;
    }

    public boolean satisfied() {
        return worst <= allowed;
    }
}
