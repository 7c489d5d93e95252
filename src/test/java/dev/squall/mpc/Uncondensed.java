package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;
import static dev.squall.mpc.Plants.FREE;

import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A control problem written term by term as one QP over all states, inputs and slacks. It shares nothing with mpc. */
final class Uncondensed {
    private final int nx;
    private final int nu;
    private final int horizon;
    private final int size;
    private final double[][] p;
    private final double[] q;
    private final List<double[]> rows = new ArrayList<>();
    private final List<double[]> bounds = new ArrayList<>();
    private int nextSlack;

    Uncondensed(int nx, int nu, int horizon, int slacks) {
        this.nx = nx;
        this.nu = nu;
        this.horizon = horizon;
        nextSlack = (horizon + 1) * (nx + nu);
        size = nextSlack + slacks;
        p = new double[size][size];
        q = new double[size];
    }

    /** Returns the state of a stage, as rows that pick it from the variables. */
    double[][] x(int stage) {
        return pick(stage * nx, nx);
    }

    /** Returns the input of a stage from -1 on. */
    double[][] u(int stage) {
        return pick((horizon + 1) * nx + (stage + 1) * nu, nu);
    }

    static double[][] times(double[][] matrix, double[][] signal) {
        double[][] product = new double[matrix.length][signal[0].length];
        for (int i = 0; i < product.length; i++) {
            for (int k = 0; k < signal.length; k++) {
                for (int j = 0; j < product[i].length && matrix[i][k] != 0; j++) {
                    product[i][j] += matrix[i][k] * signal[k][j];
                }
            }
        }
        return product;
    }

    static double[][] sum(double[][] first, double factor, double[][] second) {
        double[][] sum = new double[first.length][first[0].length];
        for (int i = 0; i < sum.length; i++) {
            int row = i;
            Arrays.setAll(sum[i], j -> first[row][j] + factor * second[row][j]);
        }
        return sum;
    }

    void step(int stage, double[][] a, double[][] b, double[] c) {
        bound(sum(sum(x(stage + 1), -1, times(a, x(stage))), -1, times(b, u(stage))), c, c);
    }

    /** Adds (signal − target)' weight (signal − target). */
    void charge(double[][] signal, double[][] weight, double[] target) {
        double[][] weighted = times(weight, signal);
        for (int i = 0; i < signal.length; i++) {
            for (int j = 0; j < size; j++) {
                q[j] -= 2 * target[i] * weighted[i][j];
                for (int k = 0; k < size && signal[i][j] != 0; k++) {
                    p[j][k] += 2 * signal[i][j] * weighted[i][k];
                }
            }
        }
    }

    void bound(double[][] signal, double[] lower, double[] upper) {
        for (int i = 0; i < signal.length; i++) {
            rows.add(signal[i]);
            bounds.add(new double[] {lower[i], upper[i]});
        }
    }

    void boundSoftly(double[][] signal, double[] lower, double[] upper, double linear, double quadratic) {
        int count = signal.length;
        double[][] slack = pick(nextSlack, count);
        bound(slack, new double[count], filled(count, FREE));
        bound(sum(signal, 1, slack), lower, filled(count, FREE));
        bound(sum(signal, -1, slack), filled(count, -FREE), upper);
        for (int i = 0; i < count; i++, nextSlack++) {
            q[nextSlack] = linear;
            p[nextSlack][nextSlack] = 2 * quadratic;
        }
    }

    Qp toQp(double[] state, double[] inputBefore) {
        bound(x(0), state, state);
        bound(u(-1), inputBefore, inputBefore);
        return Qp.of(p, q).withRows(rows.toArray(double[][]::new), side(0), side(1));
    }

    Solution solve(double[] state, double[] inputBefore) {
        Qp qp = toQp(state, inputBefore);
        Settings exact =
                Settings.defaults().withMethod(Method.IPM).withDevice("cpu").withThreads(1);
        try (Solver solver = Solver.create(qp, exact.withTolerance(1e-9))) {
            return solver.solve();
        }
    }

    static double[] valueOf(double[][] signal, Solution solution) {
        double[][] column = Arrays.stream(solution.x()).mapToObj(Plants::vector).toArray(double[][]::new);
        return Arrays.stream(times(signal, column)).mapToDouble(row -> row[0]).toArray();
    }

    private double[] side(int which) {
        return bounds.stream().mapToDouble(pair -> pair[which]).toArray();
    }

    private double[][] pick(int first, int count) {
        double[][] signal = new double[count][size];
        for (int i = 0; i < count; i++) {
            signal[i][first + i] = 1;
        }
        return signal;
    }
}
