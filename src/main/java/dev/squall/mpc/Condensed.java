package dev.squall.mpc;

import dev.squall.qp.Qp;
import dev.squall.qp.Validation;
import java.util.Arrays;

/**
 * The quadratic program of one step and the answer that the step reached, for checking it or for trying another solver.
 * Its variables are departures from the inputs that are best without limits, and its rows are the limits, both ordered
 * by stage. Immutable.
 */
public final class Condensed {
    private final Qp qp;
    private final double[] variables;
    private final double[] multipliers;
    private final int[] variableShift;
    private final int[] rowShift;
    private final double[] unlimited;
    private final Block departure;

    Condensed(Qp qp, WarmStart answer, Law law, double[] start) {
        this.qp = qp;
        variables = answer.departures().clone();
        multipliers = answer.multipliers.clone();
        variableShift = answer.variableShift;
        rowShift = answer.rowShift;
        departure = law.parts[0].departure.copy();
        unlimited = new double[departure.rows];
        law.input(0, start, new double[variables.length], unlimited);
    }

    /** Returns the problem. Steps between which no matrix has changed share their matrices. */
    public Qp qp() {
        return qp;
    }

    public double[] variables() {
        return variables.clone();
    }

    public double[] multipliers() {
        return multipliers.clone();
    }

    /** Returns the first input that some variables stand for. */
    public double[] input(double[] variables) {
        Validation.requireLength("the variables", variables, qp.variables());
        double[] input = unlimited.clone();
        departure.times(1, variables, input, 0);
        return input;
    }

    /** Moves some variables on by a stage, to start the next step from. */
    public double[] shiftVariables(double[] variables) {
        return shift("the variables", variables, variableShift);
    }

    /** Moves some multipliers, or anything else with an entry for each row, on by a stage. */
    public double[] shiftRows(double[] multipliers) {
        return shift("the multipliers", multipliers, rowShift);
    }

    private static double[] shift(String name, double[] values, int[] sources) {
        Validation.requireLength(name, values, sources.length);
        return Arrays.stream(sources).mapToDouble(source -> values[source]).toArray();
    }
}
