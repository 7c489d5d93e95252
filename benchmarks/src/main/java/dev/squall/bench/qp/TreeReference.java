package dev.squall.bench.qp;

import dev.squall.bench.arrow.TreeProblem;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.Solver;
import java.util.stream.IntStream;

/** The optimum of a tree. Squall proposes it, and it is believed only if it meets the optimality conditions as computed here. */
final class TreeReference {
    private static final double TOLERANCE = 1e-10;
    private static final double ALLOWED = 1e-8;

    private TreeReference() {}

    static Solution optimum(TreeProblem tree) {
        Qp qp = tree.qp();
        Settings settings = Settings.defaults().withDevice("cpu").withTolerance(TOLERANCE);
        try (Solver solver = Solver.createOnTree(qp, tree.shape(), settings)) {
            Solution solution = solver.solve();
            double[] x = solution.x();
            double gap = slackness(times(qp.a(), x), solution.y(), qp.l(), qp.u())
                    + slackness(x, solution.z(), qp.lb(), qp.ub());
            double error = Math.max(violation(qp, x), Math.max(gap / objective(qp, x), stationarity(qp, solution)));
            if (!(error <= ALLOWED)) {
                throw new IllegalStateException("the reference is " + error + " from optimal: " + solution.status());
            }
            return solution;
        }
    }

    /** Returns the problem with its error: the larger of a point's violation and its objective's relative error. */
    static Instance solved(TreeProblem tree) {
        Qp qp = tree.qp();
        double least = objective(qp, optimum(tree).x());
        return new Instance(qp, x -> Math.max(violation(qp, x), Math.abs(objective(qp, x) / least - 1)));
    }

    private static double objective(Qp qp, double[] x) {
        double[] q = qp.q();
        double[] px = times(qp.p(), x);
        return qp.constant()
                + IntStream.range(0, x.length)
                        .mapToDouble(j -> x[j] * (0.5 * px[j] + q[j]))
                        .sum();
    }

    private static double violation(Qp qp, double[] x) {
        return Math.max(excess(times(qp.a(), x), qp.l(), qp.u()), excess(x, qp.lb(), qp.ub()));
    }

    private static double excess(double[] values, double[] lower, double[] upper) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> Math.max(lower[i] - values[i], values[i] - upper[i]))
                .reduce(0, Math::max);
    }

    private static double slackness(double[] values, double[] multipliers, double[] lower, double[] upper) {
        return IntStream.range(0, values.length)
                .filter(i -> multipliers[i] != 0)
                .mapToDouble(i -> Math.abs(multipliers[i] * (values[i] - (multipliers[i] > 0 ? upper[i] : lower[i]))))
                .sum();
    }

    /** Returns the largest entry of Px + q + A'y + z, relative to that of Px. */
    private static double stationarity(Qp qp, Solution solution) {
        double[] px = times(qp.p(), solution.x());
        double[] pull = solution.z();
        double[] y = solution.y();
        for (int i = 0; i < y.length; i++) {
            for (int k = 0; k < qp.a().stored(i); k++) {
                pull[qp.a().column(i, k)] += qp.a().value(i, k) * y[i];
            }
        }
        double[] q = qp.q();
        double worst = 0;
        double scale = 0;
        for (int j = 0; j < q.length; j++) {
            worst = Math.max(worst, Math.abs(px[j] + q[j] + pull[j]));
            scale = Math.max(scale, Math.abs(px[j]));
        }
        return worst / scale;
    }

    private static double[] times(Matrix a, double[] x) {
        double[] product = new double[a.rows()];
        for (int i = 0; i < product.length; i++) {
            for (int k = 0; k < a.stored(i); k++) {
                product[i] += a.value(i, k) * x[a.column(i, k)];
            }
        }
        return product;
    }
}
