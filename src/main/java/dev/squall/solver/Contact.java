package dev.squall.solver;

import static dev.squall.solver.Semidefinite.dot;

import dev.squall.qp.Qp;
import dev.squall.qp.StoppingRule;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How each row of {@code G = [I; A]} meets its bounds at a point. Rows of zeros take no part. */
final class Contact {
    /** A row that is this near to changing its state, on the scale of its feasibility test, is at a kink. */
    private static final double NEAR = 1e-8;

    private enum State {
        CLEAR,
        HELD,
        /** A soft row that has given way. */
        BEYOND
    }

    final boolean[] upper;

    /** The bound that each row is at or beyond, else 0. */
    final double[] bounds;

    // A row beyond its bound has the multiplier pull + spring × (value − bound). Other rows have zeros here.
    final double[] pulls;
    final double[] springs;

    private final State[] states;
    private boolean kinked;

    Contact(Qp qp, Geometry geometry, double[] x, double[] multipliers) {
        int rows = multipliers.length;
        int n = x.length;
        upper = new boolean[rows];
        bounds = new double[rows];
        pulls = new double[rows];
        springs = new double[rows];
        states = new State[rows];
        Arrays.fill(states, State.CLEAR);
        double[] least = joined(qp.lb(), qp.l());
        double[] most = joined(qp.ub(), qp.u());
        for (int i = 0; i < rows; i++) {
            double stiffness = geometry.stiffness[i];
            double value = dot(geometry.g[i], x, n);
            double above = multipliers[i] / stiffness + value - most[i];
            double below = least[i] - value - multipliers[i] / stiffness;
            double pressure = Math.max(above, below);
            if (Double.isFinite(pressure)) {
                double linear = i < n ? Double.POSITIVE_INFINITY : qp.softLinear(i - n);
                double bound = above > below ? most[i] : least[i];
                double size = StoppingRule.leastScale(i < n ? 1 : qp.a().largestIn(i - n));
                meet(i, pressure, linear / stiffness, least[i] == most[i], NEAR * Math.max(size, Math.abs(bound)));
                upper[i] = states[i] != State.CLEAR && above > below;
                bounds[i] = states[i] == State.CLEAR ? 0 : bound;
                if (states[i] == State.BEYOND) {
                    pulls[i] = upper[i] ? linear : -linear;
                    springs[i] = qp.softQuadratic(i - n);
                }
            }
        }
    }

    static double[] joined(double[] ofVariables, double[] ofRows) {
        return DoubleStream.concat(DoubleStream.of(ofVariables), DoubleStream.of(ofRows))
                .toArray();
    }

    int[] held() {
        return IntStream.range(0, states.length)
                .filter(i -> states[i] == State.HELD)
                .toArray();
    }

    boolean isKinked() {
        return kinked;
    }

    /** Tells whether both lead to the same system of equations. */
    boolean agreesWith(Contact other) {
        return Arrays.equals(states, other.states)
                && Arrays.equals(bounds, other.bounds)
                && IntStream.range(0, pulls.length).allMatch(i -> pulls[i] == other.pulls[i]);
    }

    /** Takes how far a row would pass its bound if let go, and from how far on it gives way. */
    private void meet(int row, double pressure, double yield, boolean equality, double near) {
        if (equality || pressure > 0) {
            states[row] = pressure >= yield || yield == 0 ? State.BEYOND : State.HELD;
        }
        kinked |= !equality && Math.abs(pressure) <= near;
        kinked |= yield > 0 && Math.abs(pressure - yield) <= near;
    }
}
