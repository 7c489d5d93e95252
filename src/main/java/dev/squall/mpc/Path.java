package dev.squall.mpc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The states, inputs and rows along a horizon, in storage that is written again and again. */
final class Path {
    final double[][] states;

    /** The model's input at each stage, held or free. */
    final double[][] inputs;

    final double[] values;

    private final Layout layout;

    /** For each row, how far it is above its upper bound or, if negative, below its lower. */
    private final double[] excess;

    Path(Layout layout) {
        this.layout = layout;
        states = new double[layout.horizon + 1][layout.states];
        inputs = new double[layout.horizon][layout.modelInputs];
        values = new double[layout.rows.size()];
        excess = new double[values.length];
    }

    /** Follows the law from a state, with the departures z. Allocates nothing. */
    Path follow(Stage[] stages, Law law, double[] start, double[] z) {
        System.arraycopy(start, 0, states[0], 0, layout.states);
        for (int k = 0; k < layout.horizon; k++) {
            Stage stage = stages[k];
            System.arraycopy(stage.offset, 0, states[k + 1], 0, layout.states);
            stage.a.times(1, states[k], states[k + 1], 0);
            if (stage.inputs() > 0) {
                law.input(k, states[k], z, inputs[k]);
                stage.b.times(1, inputs[k], states[k + 1], 0);
            } else {
                System.arraycopy(inputs[k - 1], 0, inputs[k], 0, inputs[k].length);
            }
        }
        return findRows(stages);
    }

    /** Finds the rows from the states and inputs. Allocates nothing. */
    Path findRows(Stage[] stages) {
        Arrays.fill(values, 0);
        for (int k = 0; k <= layout.horizon; k++) {
            Stage stage = stages[k];
            int first = layout.firstRow[k];
            stage.c.times(1, states[k], values, first);
            if (stage.inputs() > 0) {
                stage.d.times(1, inputs[k], values, first);
            }
            for (int i = 0; i < stage.lower.length; i++) {
                excess[first + i] = values[first + i] - Math.clamp(values[first + i], stage.lower[i], stage.upper[i]);
            }
        }
        return this;
    }

    /** Tells whether the path is finite and within every limit, hard or soft. */
    boolean meetsAllLimits() {
        for (double amount : excess) {
            if (amount != 0) {
                return false;
            }
        }
        return Products.finite(inputs[0]) && Products.finite(states[layout.horizon]);
    }

    /** Returns the most by which a hard limit is exceeded. */
    double violation() {
        double most = 0;
        for (int i = 0; i < excess.length; i++) {
            most = layout.rows.get(i).penalty().soft() ? most : Math.max(most, Math.abs(excess[i]));
        }
        return most;
    }

    /** Returns a copy in the model's terms, which lists the bounds that are exceeded by more than the tolerance. */
    Plan toPlan(double tolerance) {
        List<Violation> violations = new ArrayList<>();
        for (int i = 0; i < excess.length; i++) {
            if (Math.abs(excess[i]) > tolerance * Math.max(1, Math.abs(values[i]))) {
                violations.add(new Violation(layout.rows.get(i).bound(excess[i] > 0), Math.abs(excess[i])));
            }
        }
        return new Plan(copy(states, layout.modelStates), copy(inputs, layout.modelInputs), violations);
    }

    private static double[][] copy(double[][] vectors, int length) {
        return Arrays.stream(vectors)
                .map(vector -> Arrays.copyOf(vector, length))
                .toArray(double[][]::new);
    }
}
