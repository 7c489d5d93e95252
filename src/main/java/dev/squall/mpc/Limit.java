package dev.squall.mpc;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * Immutable lower and upper bounds on a signal. A limit on states alone holds at stages 1…N, and any other at stages
 * 0…N−1. A bound that is infinite, or 1e20 or more in magnitude, is absent. Arguments are copied.
 */
public final class Limit {
    /** The cost {@code linear·e + quadratic·e²} of exceeding a bound by e. */
    record Penalty(double linear, double quadratic) {
        static final Penalty HARD = new Penalty(Double.POSITIVE_INFINITY, 0);

        boolean soft() {
            return linear < Double.POSITIVE_INFINITY;
        }
    }

    /** The stages from {@code first} to {@code last}, or only the last one that a limit can hold at. */
    private record Span(int first, int last, boolean endOnly) {}

    final Signal signal;
    final double[] lower;
    final double[] upper;
    final Penalty penalty;

    private final Span span;

    private Limit(Signal signal, double[] lower, double[] upper, Penalty penalty, Span span) {
        Validation.requireBounds(signal.kind().lowerName, lower, signal.kind().upperName, upper, signal.size());
        this.signal = signal;
        this.lower = new double[lower.length];
        this.upper = new double[upper.length];
        this.penalty = penalty;
        this.span = span;
        Validation.copyBounds(lower, this.lower);
        Validation.copyBounds(upper, this.upper);
    }

    /** Returns {@code lower ≤ u ≤ upper}. */
    public static Limit onInputs(double[] lower, double[] upper) {
        return on(new Signal(Signal.Kind.INPUT, lower.length, null, null), lower, upper);
    }

    /** Returns {@code lower ≤ Du ≤ upper}. */
    public static Limit onInputs(DMatrixRMaj d, double[] lower, double[] upper) {
        return onRows(null, Arguments.matrix("D", d), d.numRows, lower, upper);
    }

    /** Returns {@code lower ≤ Du ≤ upper}. */
    public static Limit onInputs(double[][] d, double[] lower, double[] upper) {
        return onInputs(Arguments.ejml("D", d), lower, upper);
    }

    /** Returns {@code lower ≤ x ≤ upper}. */
    public static Limit onStates(double[] lower, double[] upper) {
        return on(new Signal(Signal.Kind.STATE, lower.length, null, null), lower, upper);
    }

    /** Returns {@code lower ≤ Cx ≤ upper}. */
    public static Limit onStates(DMatrixRMaj c, double[] lower, double[] upper) {
        return onRows(Arguments.matrix("C", c), null, c.numRows, lower, upper);
    }

    /** Returns {@code lower ≤ Cx ≤ upper}. */
    public static Limit onStates(double[][] c, double[] lower, double[] upper) {
        return onStates(Arguments.ejml("C", c), lower, upper);
    }

    /** Returns {@code lower ≤ u − (the input before) ≤ upper}. */
    public static Limit onRates(double[] lower, double[] upper) {
        return on(new Signal(Signal.Kind.RATE, lower.length, null, null), lower, upper);
    }

    /** Returns {@code lower ≤ Cx + Du ≤ upper}. */
    public static Limit onBoth(DMatrixRMaj c, DMatrixRMaj d, double[] lower, double[] upper) {
        Block onInputs = Arguments.matrix("D", d);
        Arguments.requireShape("D", onInputs, c.numRows, d.numCols);
        return onRows(Arguments.matrix("C", c), onInputs, c.numRows, lower, upper);
    }

    /** Returns {@code lower ≤ Cx + Du ≤ upper}. */
    public static Limit onBoth(double[][] c, double[][] d, double[] lower, double[] upper) {
        return onBoth(Arguments.ejml("C", c), Arguments.ejml("D", d), lower, upper);
    }

    /** Returns this limit with other bounds. */
    public Limit withBounds(double[] lower, double[] upper) {
        return new Limit(signal, lower, upper, penalty, span);
    }

    /**
     * Returns this limit made soft: exceeding a bound by e at a stage costs {@code linear·e + quadratic·e²}. With a
     * linear weight that is large enough, it is exceeded only when it cannot be met.
     */
    public Limit soft(double linear, double quadratic) {
        if (!(linear >= 0 && quadratic >= 0 && linear + quadratic > 0 && Double.isFinite(linear + quadratic))) {
            throw new InvalidProblemException("the weights of a soft limit must be finite, not negative and not both 0,"
                    + " but are " + linear + " and " + quadratic);
        }
        return new Limit(signal, lower, upper, new Penalty(linear, quadratic), span);
    }

    /** Returns this limit for the stages from {@code first} to {@code last} only, both included. */
    public Limit during(int first, int last) {
        if (first < 0 || last < first) {
            throw new InvalidProblemException("a limit cannot hold from stage " + first + " to stage " + last);
        }
        return new Limit(signal, lower, upper, penalty, new Span(first, last, false));
    }

    /** Returns this limit for its last stage only. On states, that makes it a terminal set. */
    public Limit atEnd() {
        return new Limit(signal, lower, upper, penalty, new Span(0, Integer.MAX_VALUE, true));
    }

    /** Tells whether this limit holds at one of the stages that its signal has. */
    boolean holdsAt(int stage, int horizon) {
        return span.endOnly ? stage == signal.firstStage() + horizon - 1 : stage >= span.first && stage <= span.last;
    }

    /** Tells whether an entry has a bound. */
    boolean bounds(int entry) {
        return lower[entry] > Double.NEGATIVE_INFINITY || upper[entry] < Double.POSITIVE_INFINITY;
    }

    /** Tells whether an entry leaves its input only one value. */
    boolean fixesInput(int entry) {
        return signal.kind() == Signal.Kind.INPUT && lower[entry] == upper[entry] && !penalty.soft();
    }

    private static Limit onRows(@Nullable Block c, @Nullable Block d, int rows, double[] lower, double[] upper) {
        return on(new Signal(Signal.Kind.ROWS, rows, c, d), lower, upper);
    }

    private static Limit on(Signal signal, double[] lower, double[] upper) {
        return new Limit(signal, lower, upper, Penalty.HARD, new Span(0, Integer.MAX_VALUE, false));
    }
}
