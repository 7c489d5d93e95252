package dev.squall.mpc;

import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.SparseBuilder;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Explains an infeasible problem by the first row that cannot be met together with those before it, and by as few of
 * those as will do. Every narrowing is proved by a certificate, so what is named always conflicts.
 */
final class Diagnosis {
    // The iterations spent on leaving bounds out: as many as read this many entries of the rows, within these limits.
    private static final double TRIED_ENTRIES = 4e7;
    private static final int FEWEST_ITERATIONS = 100;
    private static final int MOST_ITERATIONS = 100_000;

    /** What bounds are left out by, from the coarsest, before they are by their stages. */
    private static final List<Function<Suspect, Object>> TRAITS =
            List.of(each -> each.limit.limit(), Suspect::scenario, each -> each.limit.entry());

    /** A row of the QP that stands for a limit. */
    record Suspect(int row, Layout.Row limit, OptionalInt scenario) {
        Bound bound(boolean upper) {
            return new Bound(limit.limit(), limit.entry(), limit.stage(), upper, scenario);
        }
    }

    private final List<Suspect> suspects;
    private final Qp qp;
    private final Settings settings;
    private final BiFunction<Qp, Settings, Solver> solvers;

    /** The multipliers that prove the narrowest conflict so far. */
    private double[] certificate;

    private Diagnosis(List<Suspect> suspects, Qp qp, Settings settings, BiFunction<Qp, Settings, Solver> solvers) {
        this.suspects = suspects;
        this.qp = qp;
        this.settings = settings;
        this.solvers = solvers;
        certificate = new double[qp.rows()];
    }

    /** Lists a layout's rows, given where each is in the QP. */
    static List<Suspect> suspects(Layout layout, IntUnaryOperator rowOf, OptionalInt scenario) {
        return IntStream.range(0, layout.rows.size())
                .mapToObj(i -> new Suspect(rowOf.applyAsInt(i), layout.rows.get(i), scenario))
                .toList();
    }

    /**
     * Returns the bound of that row, and then the earlier ones that stand in its way, latest first.
     *
     * @param suspects the rows that may be to blame, earliest first; the others always hold
     */
    static List<Bound> conflict(
            List<Suspect> suspects, Qp qp, double tolerance, BiFunction<Qp, Settings, Solver> solvers) {
        // ADMM is the slower way to a certificate, but finds some that the interior-point method does not.
        Settings settings = Settings.defaults().withTolerance(tolerance).withDevice("cpu");
        return Stream.of(Method.IPM, Method.ADMM)
                .map(method -> new Diagnosis(suspects, qp, settings.withMethod(method), solvers).narrow())
                .dropWhile(List::isEmpty)
                .findFirst()
                .orElse(List.of());
    }

    private List<Bound> narrow() {
        try (Solver solver = solvers.apply(qp, settings)) {
            List<Suspect> hard =
                    suspects.stream().filter(each -> !qp.isSoft(each.row)).toList();
            if (!conflicts(solver, hard)) {
                return List.of();
            }
            keepFirst(solver, hard);
            if (blamed().size() > 2) {
                keepFirst(solver, byHindrance(hard));
                leaveOut(solver);
            }
        }
        return blamed().reversed().stream()
                .map(each -> each.bound(certificate[each.row] > 0))
                .toList();
    }

    /** Narrows rows that conflict to the fewest from the start of their list that still do. */
    private void keepFirst(Solver solver, List<Suspect> rows) {
        int feasible = 0;
        int infeasible = rows.size();
        while (infeasible - feasible > 1) {
            int middle = (feasible + infeasible) / 2;
            if (conflicts(solver, rows.subList(0, middle))) {
                infeasible = rows.indexOf(blamedAmong(rows).getLast()) + 1;
            } else {
                feasible = middle;
            }
        }
    }

    /**
     * Returns the last row that is blamed, and then the earlier ones by how much they hinder the path that comes closest
     * to meeting it. A certificate blames every bound that could play a part, but this path presses on few.
     */
    private List<Suspect> byHindrance(List<Suspect> hard) {
        Suspect last = blamed().getLast();
        List<Suspect> earlier = hard.subList(0, hard.indexOf(last));
        double[] away = new double[qp.variables()];
        qp.a().copyRow(last.row, away, 0);
        double scale = Math.copySign(size(last), certificate[last.row]);
        Arrays.setAll(away, j -> away[j] / scale);
        Qp closest = Qp.of(new SparseBuilder().build("P", away.length, away.length), away)
                .withRows(qp.a(), only(earlier, qp.l(), -1), only(earlier, qp.u(), 1))
                .withBounds(qp.lb(), qp.ub());
        try (Solver solver = solvers.apply(closest, settings)) {
            double[] y = solver.solve().y();
            Comparator<Suspect> hindrance = Comparator.comparingDouble(each -> Math.abs(y[each.row]) * size(each));
            return Stream.concat(Stream.of(last), earlier.stream().sorted(hindrance.reversed()))
                    .toList();
        }
    }

    /** Tries to do without ever smaller groups of the blamed rows, down to single ones if the iterations last. */
    private void leaveOut(Solver solver) {
        double entries =
                IntStream.range(0, qp.rows()).mapToDouble(qp.a()::stored).sum();
        int left = Math.clamp((long) (TRIED_ENTRIES / entries), FEWEST_ITERATIONS, MOST_ITERATIONS);
        Queue<List<Suspect>> groups = new ArrayDeque<>(halves(blamed().subList(0, blamed().size() - 1)));
        while (left > 0 && !groups.isEmpty()) {
            List<Suspect> group = blamedAmong(groups.remove());
            if (!group.isEmpty()) {
                Set<Suspect> out = Set.copyOf(group);
                List<Suspect> rest =
                        blamed().stream().filter(each -> !out.contains(each)).toList();
                if (!conflicts(solver, rest) && group.size() > 1) {
                    groups.addAll(halves(group));
                }
                left -= solver.iterations();
            }
        }
    }

    /** Parts rows by the first trait in which they differ, or else into the earlier and the later. */
    private static List<List<Suspect>> halves(List<Suspect> rows) {
        for (Function<Suspect, Object> trait : TRAITS) {
            List<Object> kinds = rows.stream().map(trait).distinct().toList();
            if (kinds.size() > 1) {
                Set<Object> first = Set.copyOf(kinds.subList(0, kinds.size() / 2));
                return Stream.of(false, true)
                        .map(side -> rows.stream()
                                .filter(each -> first.contains(trait.apply(each)) == side)
                                .toList())
                        .toList();
            }
        }
        return List.of(rows.subList(rows.size() / 2, rows.size()), rows.subList(0, rows.size() / 2));
    }

    /** Tells whether these rows are proved to conflict, and if so keeps the proof. */
    private boolean conflicts(Solver solver, List<Suspect> rows) {
        solver.update(null, only(rows, qp.l(), -1), only(rows, qp.u(), 1), null, null);
        solver.reset();
        Solution solution = solver.solve();
        double[] y = solution.certificate().orElse(certificate);
        boolean proved = solution.status() == Status.INFEASIBLE && rows.stream().anyMatch(each -> y[each.row] != 0);
        certificate = proved ? y : certificate;
        return proved;
    }

    /** Returns the lower or upper bounds, by the sign, without those of any suspects but these. */
    private double[] only(List<Suspect> rows, double[] bounds, int sign) {
        double[] kept = bounds.clone();
        suspects.forEach(each -> kept[each.row] = sign * Double.POSITIVE_INFINITY);
        rows.forEach(each -> kept[each.row] = bounds[each.row]);
        return kept;
    }

    private List<Suspect> blamed() {
        return blamedAmong(suspects);
    }

    private List<Suspect> blamedAmong(List<Suspect> rows) {
        return rows.stream().filter(each -> certificate[each.row] != 0).toList();
    }

    private double size(Suspect suspect) {
        double largest = qp.a().largestIn(suspect.row);
        return largest > 0 ? largest : 1;
    }
}
