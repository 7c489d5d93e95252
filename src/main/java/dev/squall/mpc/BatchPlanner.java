package dev.squall.mpc;

import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.Qp;
import dev.squall.qp.Status;
import dev.squall.solver.BatchSolver;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Solves the problems of one layout from many states at once, each from its own last answer moved on by a stage. */
final class BatchPlanner implements AutoCloseable {
    final Family family;
    final BatchSolver solver;

    private final int n;
    private final int m;
    private final int[] variableShift;
    private final int[] rowShift;
    private final double[] lower;
    private final double[] upper;
    private final double[] departures;
    private final double[] multipliers;
    private final double[] ofBounds;
    private final boolean[] posed;

    BatchPlanner(Description description, int size, @Nullable BatchPlanner earlier) {
        family = new Family(description, earlier == null ? null : earlier.family);
        n = family.layout.variables();
        m = family.layout.rows.size();
        variableShift = family.layout.variableShift();
        rowShift = family.layout.rowShift();
        Duration limit = Duration.ofNanos(description.stepNanos());
        solver = BatchSolver.sharing(family.qp.toQp(), size, description.settings.withTimeLimit(limit));
        lower = new double[size * m];
        upper = new double[size * m];
        departures = new double[size * n];
        multipliers = new double[size * m];
        ofBounds = new double[size * n];
        posed = new boolean[size];
    }

    /** Loads a description that the layout holds. */
    void load(Description next) {
        if (family.load(next)) {
            Qp template = family.qp.toQp();
            solver.setMatrices(template.p(), template.a());
        }
    }

    /** Sets a member's next problem. Without a start, or if its prediction overflows, the member sits the solve out. */
    void pose(int member, double @Nullable [] start) {
        Outlook outlook = start == null ? Outlook.OVERFLOW : family.qp.moveTo(start);
        posed[member] = outlook != Outlook.OVERFLOW;
        if (posed[member]) {
            System.arraycopy(family.qp.lower, 0, lower, member * m, m);
            System.arraycopy(family.qp.upper, 0, upper, member * m, m);
        } else {
            Arrays.fill(lower, member * m, (member + 1) * m, Double.NEGATIVE_INFINITY);
            Arrays.fill(upper, member * m, (member + 1) * m, Double.POSITIVE_INFINITY);
        }
        if (outlook == Outlook.CONSTRAINED) {
            WarmStart.shift(departures, member * n, variableShift);
            WarmStart.shift(multipliers, member * m, rowShift);
        } else {
            reset(member);
        }
    }

    /** Tunes the solver on the problems that are posed. */
    void prepare() {
        solver.setRowBounds(lower, upper);
        solver.prepare();
    }

    void solve() {
        solver.setRowBounds(lower, upper);
        solver.warmStart(departures, multipliers, ofBounds);
        solver.solve();
        solver.readX(departures);
        solver.readY(multipliers);
        for (int member = 0; member < posed.length; member++) {
            Status status = status(member);
            if (!Planner.succeeded(status) && status != Status.ITERATION_LIMIT && status != Status.TIME_LIMIT) {
                reset(member);
            }
        }
    }

    Status status(int member) {
        return posed[member] ? solver.status(member) : Status.NUMERICAL_FAILURE;
    }

    /** Returns a copy of a member's departures: zeros if its solve ended with no useful point. */
    double[] departures(int member) {
        return Arrays.copyOfRange(departures, member * n, (member + 1) * n);
    }

    void reset(int member) {
        Arrays.fill(departures, member * n, (member + 1) * n, 0);
        Arrays.fill(multipliers, member * m, (member + 1) * m, 0);
        solver.reset(member);
    }

    @Override
    public void close() {
        solver.close();
    }
}
