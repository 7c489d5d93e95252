package dev.squall.mpc;

import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Explains an infeasible problem by the first row that cannot be met together with those before it. */
final class Diagnosis {
    /** A multiplier of the certificate below this, times its row's size, plays no part in it. */
    private static final double NEGLIGIBLE = 1e-7;

    private final Layout layout;
    private final Qp qp;
    private final Settings settings;

    Diagnosis(Layout layout, Qp qp, double tolerance) {
        this.layout = layout;
        this.qp = qp;
        settings = Settings.defaults().withTolerance(tolerance).withDevice("cpu");
    }

    /** Returns the bound of that row, and then the earlier ones that stand in its way, latest first. */
    List<Bound> conflict() {
        try (Solver solver = Solver.create(qp, settings)) {
            int feasible = 0;
            int infeasible = qp.rows();
            double[] certificate = solveFirst(solver, infeasible).certificate().orElse(new double[qp.rows()]);
            while (infeasible - feasible > 1) {
                int middle = (feasible + infeasible) / 2;
                Solution solution = solveFirst(solver, middle);
                if (solution.status() == Status.INFEASIBLE) {
                    infeasible = middle;
                    certificate = solution.certificate().orElseThrow();
                } else {
                    feasible = middle;
                }
            }
            return boundsOf(certificate, infeasible);
        }
    }

    private Solution solveFirst(Solver solver, int rows) {
        double[] lower = qp.l();
        double[] upper = qp.u();
        Arrays.fill(lower, rows, lower.length, Double.NEGATIVE_INFINITY);
        Arrays.fill(upper, rows, upper.length, Double.POSITIVE_INFINITY);
        solver.update(null, lower, upper, null, null);
        return solver.solve();
    }

    private List<Bound> boundsOf(double[] certificate, int rows) {
        double[] shares = IntStream.range(0, rows)
                .mapToDouble(i -> Math.abs(certificate[i])
                        * (qp.a().largestIn(i) > 0 ? qp.a().largestIn(i) : 1))
                .toArray();
        double least = NEGLIGIBLE * Arrays.stream(shares).max().orElse(0);
        return IntStream.iterate(rows - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> shares[i] > least)
                .mapToObj(i -> layout.rows.get(i).bound(certificate[i] > 0))
                .toList();
    }
}
