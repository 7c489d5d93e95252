package dev.squall.mpc;

import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Explains an infeasible problem by the first row that cannot be met together with those before it. */
final class Diagnosis {
    /** A multiplier of the certificate below this, times its row's size, plays no part in it. */
    private static final double NEGLIGIBLE = 1e-7;

    /** A row of the QP that stands for a limit. */
    record Suspect(int row, Layout.Row limit, OptionalInt scenario) {
        Bound bound(boolean upper) {
            return new Bound(limit.limit(), limit.entry(), limit.stage(), upper, scenario);
        }
    }

    private final List<Suspect> suspects;
    private final Qp qp;
    private final Settings settings;

    /** Takes the rows that may be to blame, earliest first. The others always hold. */
    Diagnosis(List<Suspect> suspects, Qp qp, double tolerance) {
        this.suspects = suspects;
        this.qp = qp;
        settings = Settings.defaults().withTolerance(tolerance).withDevice("cpu");
    }

    /** Lists a layout's rows, given where each is in the QP. */
    static List<Suspect> suspects(Layout layout, IntUnaryOperator rowOf, OptionalInt scenario) {
        return IntStream.range(0, layout.rows.size())
                .mapToObj(i -> new Suspect(rowOf.applyAsInt(i), layout.rows.get(i), scenario))
                .toList();
    }

    /** Returns the bound of that row, and then the earlier ones that stand in its way, latest first. */
    List<Bound> conflict(BiFunction<Qp, Settings, Solver> solvers) {
        try (Solver solver = solvers.apply(qp, settings)) {
            int feasible = 0;
            int infeasible = suspects.size();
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
        for (Suspect dropped : suspects.subList(rows, suspects.size())) {
            lower[dropped.row] = Double.NEGATIVE_INFINITY;
            upper[dropped.row] = Double.POSITIVE_INFINITY;
        }
        solver.update(null, lower, upper, null, null);
        return solver.solve();
    }

    private List<Bound> boundsOf(double[] certificate, int rows) {
        double[] shares = suspects.subList(0, rows).stream()
                .mapToInt(Suspect::row)
                .mapToDouble(i -> Math.abs(certificate[i])
                        * (qp.a().largestIn(i) > 0 ? qp.a().largestIn(i) : 1))
                .toArray();
        double least = NEGLIGIBLE * Arrays.stream(shares).max().orElse(0);
        return IntStream.iterate(rows - 1, i -> i >= 0, i -> i - 1)
                .filter(i -> shares[i] > least)
                .mapToObj(i -> suspects.get(i).bound(certificate[suspects.get(i).row] > 0))
                .toList();
    }
}
