package dev.squall.solver;

import static dev.squall.solver.Semidefinite.dot;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The optimality conditions while some rows H of G are held at a bound, and others pull on x as springs:
 *
 * <pre>
 * (P + G' diag(springs) G) x + H'ν = force,   Hx = targets
 * </pre>
 */
final class ActiveSystem {
    /** A P with pivots above this share of their diagonal entries can be eliminated by itself. */
    private static final double WELL_CONDITIONED = 1e-4;

    private static final int REFINEMENTS = 2;

    private final Geometry geometry;
    private final int n;
    private final int[] held;
    private final double[] springs;

    /** The springs that are added on the held rows to make the first block definite. They change no solution. */
    private final double[] added;

    private final Semidefinite cost;
    private final double[][] whitened;
    private final Semidefinite coupling;

    ActiveSystem(Geometry geometry, int[] held, double[] springs) {
        this.geometry = geometry;
        this.held = held;
        this.springs = springs;
        n = geometry.p.length;
        added = new double[springs.length];
        if (geometry.factor.leastPivot() < WELL_CONDITIONED) {
            Arrays.stream(held).forEach(i -> added[i] = geometry.stiffness[i]);
        }
        cost = factorCost();
        whitened =
                Arrays.stream(held).mapToObj(i -> cost.forward(geometry.g[i])).toArray(double[][]::new);
        coupling = new Semidefinite(held.length, (i, j) -> dot(whitened[i], whitened[j], n));
    }

    boolean isFlat() {
        return cost.leastPivot() == 0;
    }

    boolean hasDependentRows() {
        return coupling.leastPivot() == 0;
    }

    /** Returns x and writes ν. The targets and ν have an entry for every row of G, and ν must start as zeros. */
    double[] solve(double[] force, double[] targets, double[] multipliers) {
        double[] x = new double[n];
        for (int pass = 0; pass <= REFINEMENTS; pass++) {
            double[] missed = new double[held.length];
            double[] left = new double[n];
            Arrays.setAll(left, j -> force[j] - dot(geometry.p[j], x, n));
            for (int i = 0; i < springs.length; i++) {
                if (springs[i] > 0) {
                    add(-springs[i] * dot(geometry.g[i], x, n), geometry.g[i], left);
                }
            }
            for (int k = 0; k < held.length; k++) {
                int i = held[k];
                missed[k] = targets[i] - dot(geometry.g[i], x, n);
                add(added[i] * missed[k] - multipliers[i], geometry.g[i], left);
            }
            double[] free = cost.forward(left);
            Arrays.setAll(missed, k -> dot(whitened[k], free, n) - missed[k]);
            double[] change = coupling.backward(coupling.forward(missed));
            for (int k = 0; k < held.length; k++) {
                multipliers[held[k]] += change[k];
                add(-change[k], whitened[k], free);
            }
            add(1, cost.backward(free), x);
        }
        return x;
    }

    static void add(double factor, double[] vector, double[] sum) {
        for (int j = 0; j < sum.length; j++) {
            sum[j] += factor * vector[j];
        }
    }

    private Semidefinite factorCost() {
        int[] pulling = IntStream.range(0, springs.length)
                .filter(i -> springs[i] + added[i] > 0)
                .toArray();
        if (pulling.length == 0) {
            return geometry.factor;
        }
        double[][] sum = Arrays.stream(geometry.p).map(double[]::clone).toArray(double[][]::new);
        for (int i : pulling) {
            double[] row = geometry.g[i];
            for (int j = 0; j < n; j++) {
                if (row[j] != 0) {
                    add((springs[i] + added[i]) * row[j], row, sum[j]);
                }
            }
        }
        return new Semidefinite(n, (i, j) -> sum[i][j]);
    }
}
