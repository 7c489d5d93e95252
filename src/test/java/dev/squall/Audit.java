package dev.squall;

import dev.squall.qp.Qp;
import dev.squall.qp.Solution;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** Checks a solution's claim from the documented definitions, with none of the solver's code, in doubled precision. */
public final class Audit {
    private final Qp qp;
    private final int n;
    private final int m;
    private final double[] q;
    private final double[] lower;
    private final double[] upper;
    private final double c;

    /** A sum of products, and the sum of their magnitudes. */
    private record Sum(double value, double terms) {}

    private Audit(Qp qp) {
        this.qp = qp;
        n = qp.variables();
        m = qp.rows();
        q = qp.q();
        lower = join(qp.l(), qp.lb());
        upper = join(qp.u(), qp.ub());
        double largest = Arrays.stream(q).map(Math::abs).max().orElseThrow();
        for (int i = 0; i < n * n; i++) {
            largest = Math.max(largest, Math.abs(qp.p().get(i / n, i % n)));
        }
        c = largest == 0 ? 1 : Math.min(1, largest);
    }

    /** Returns what is false about the solution's status, if anything. */
    public static Optional<String> falsehood(Qp qp, Solution solution, double tolerance) {
        Audit audit = new Audit(qp);
        return Optional.ofNullable(
                switch (solution.status()) {
                    case SOLVED -> audit.optimal(solution, tolerance, tolerance);
                    case INACCURATE -> audit.optimal(solution, tolerance, 1000 * tolerance);
                    case INFEASIBLE -> audit.infeasible(solution.certificate().orElseThrow(), tolerance);
                    case UNBOUNDED -> audit.unbounded(solution.certificate().orElseThrow(), tolerance);
                    default -> null;
                });
    }

    private String optimal(Solution solution, double feasibleAt, double tolerance) {
        double[] x = solution.x();
        double[] y = join(solution.y(), solution.z());
        for (int i = 0; i < m + n; i++) {
            Sum row = row(i, x);
            if (!nearBound(lower[i] - row.value, i, lower[i], row, feasibleAt)
                    || !nearBound(row.value - upper[i], i, upper[i], row, feasibleAt)) {
                return "row " + i + " is violated";
            }
            double distance = Math.abs(row.value - bound(i, y[i]));
            if (y[i] != 0
                    && !nearBound(distance, i, bound(i, y[i]), row, tolerance)
                    && !(Math.abs(y[i]) * distance <= tolerance * c)) {
                return "row " + i + " is not complementary";
            }
        }
        double[] px = new double[n];
        double quadraticTerms = 0;
        for (int j = 0; j < n; j++) {
            int column = j;
            Sum cost = dot(k -> qp.p().get(column, k), x, n);
            Sum rows = dot(i -> qp.a().get(i, column), y, m);
            double scale = largest(c, cost.value, q[j], rows.value, y[m + j]);
            double terms = cost.terms + Math.abs(q[j]) + rows.terms + Math.abs(y[m + j]);
            if (!within(Math.abs(cost.value + q[j] + rows.value + y[m + j]), scale, terms, tolerance)) {
                return "variable " + j + " is not stationary";
            }
            px[j] = cost.value;
            quadraticTerms += Math.abs(x[j]) * cost.terms;
        }
        Sum quadratic = dot(j -> px[j], x, n);
        Sum linear = dot(j -> q[j], x, n);
        Sum support = dot(i -> y[i] == 0 ? 0 : bound(i, y[i]), y, m + n);
        double objective = quadratic.value / 2 + linear.value + qp.constant();
        double terms = quadraticTerms + linear.terms + support.terms;
        if (!(Math.abs(objective - solution.objective()) <= 1e-13 * (terms + Math.abs(objective)))) {
            return "the objective is " + objective + ", not " + solution.objective();
        }
        double gap = Math.abs(quadratic.value + linear.value + support.value);
        return within(gap, largest(c, objective), terms, tolerance) ? null : "the gap is " + gap;
    }

    private String infeasible(double[] certificate, double tolerance) {
        if (certificate.length != (qp.hasBounds() ? m + n : m)) {
            return "the certificate has the wrong length";
        }
        double[] y = Arrays.copyOf(certificate, m + n);
        for (int j = 0; j < n; j++) {
            int column = j;
            if (!cancels(dot(i -> entry(i, column), y, m + n))) {
                return "column " + j + " does not cancel";
            }
        }
        double support = dot(i -> y[i] == 0 ? 0 : bound(i, y[i]), y, m + n).value;
        double scale = dot(i -> y[i] == 0 ? 0 : largest(size(i), bound(i, y[i])), y, m + n).terms;
        return support < -tolerance * scale ? null : "the support is " + support;
    }

    private String unbounded(double[] d, double tolerance) {
        for (int j = 0; j < n; j++) {
            int row = j;
            if (!cancels(dot(k -> qp.p().get(row, k), d, n))) {
                return "the ray curves in variable " + j;
            }
        }
        for (int i = 0; i < m + n; i++) {
            Sum move = row(i, d);
            if (Double.isFinite(bound(i, move.value)) && !cancels(move)) {
                return "row " + i + " blocks the ray";
            }
        }
        double slope = dot(j -> q[j], d, n).value;
        return slope < -tolerance * dot(j -> largest(c, q[j]), d, n).terms ? null : "the slope is " + slope;
    }

    private boolean nearBound(double excess, int i, double bound, Sum row, double tolerance) {
        return excess <= 0
                || (Double.isFinite(bound)
                        && within(excess, largest(size(i), bound), row.terms + Math.abs(bound), tolerance));
    }

    private static boolean within(double residual, double scale, double terms, double tolerance) {
        return residual <= tolerance * scale + Math.min(1e-13 * terms, 1e-6 * scale);
    }

    private static boolean cancels(Sum sum) {
        return Math.abs(sum.value) <= 1e-9 * sum.terms;
    }

    private double bound(int i, double multiplier) {
        return multiplier > 0 ? upper[i] : lower[i];
    }

    private double entry(int i, int j) {
        if (i < m) {
            return qp.a().get(i, j);
        }
        return i - m == j ? 1 : 0;
    }

    private Sum row(int i, double[] x) {
        return dot(j -> entry(i, j), x, n);
    }

    private double size(int i) {
        double largest = 0;
        for (int j = 0; j < n; j++) {
            largest = Math.max(largest, Math.abs(entry(i, j)));
        }
        return largest == 0 ? 1 : Math.min(1, largest);
    }

    private static Sum dot(IntToDoubleFunction left, double[] right, int length) {
        double sum = 0;
        double lost = 0;
        double terms = 0;
        for (int k = 0; k < length; k++) {
            double factor = left.applyAsDouble(k);
            double product = factor * right[k];
            double next = sum + product;
            double added = next - sum;
            lost += Math.fma(factor, right[k], -product) + ((sum - (next - added)) + (product - added));
            sum = next;
            terms += Math.abs(product);
        }
        return new Sum(sum + lost, terms);
    }

    private static double largest(double... values) {
        return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }

    private static double[] join(double[] first, double[] second) {
        double[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
