package dev.squall.mpc;

import dev.squall.engine.Device;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.Qp;
import dev.squall.qp.Status;
import dev.squall.solver.BatchSolver;
import dev.squall.solver.Gradient;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans for all members at once, with a {@link BatchSolver}. */
final class SolvedBatch extends BatchPlanner {
    private final BatchSolver solver;
    private final int[] variableShift;
    private final int[] rowShift;
    private final double[] lower;
    private final double[] upper;
    private final double[] ofBounds;
    private final boolean[] posed;

    SolvedBatch(Description description, Family family, int size) {
        super(family, size);
        variableShift = family.layout.variableShift();
        rowShift = family.layout.rowShift();
        Duration limit = Duration.ofNanos(description.stepNanos());
        solver = BatchSolver.sharing(family.qp.toQp(), size, description.settings.withTimeLimit(limit));
        lower = new double[size * m];
        upper = new double[size * m];
        ofBounds = new double[size * n];
        posed = new boolean[size];
    }

    @Override
    Device device() {
        return solver.device();
    }

    @Override
    void load(Description next) {
        if (family.load(next, new double[next.states]) != Lowering.Extent.VECTORS) {
            Qp template = family.qp.toQp();
            solver.setMatrices(template.p(), template.a());
        }
    }

    @Override
    void pose(int member, double @Nullable [] start, double[] disturbance) {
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

    @Override
    void prepare() {
        solver.setRowBounds(lower, upper);
        solver.prepare();
    }

    @Override
    void solve() {
        solver.setRowBounds(lower, upper);
        solver.warmStart(departures, multipliers, ofBounds);
        solver.solve();
        solver.readX(departures);
        solver.readY(multipliers);
        for (int member = 0; member < size; member++) {
            Status status = status(member);
            if (!Planner.succeeded(status) && status != Status.ITERATION_LIMIT && status != Status.TIME_LIMIT) {
                reset(member);
            }
        }
    }

    @Override
    Status status(int member) {
        return posed[member] ? solver.status(member) : Status.NUMERICAL_FAILURE;
    }

    @Override
    int iterations(int member) {
        return solver.iterations(member);
    }

    @Override
    List<Optional<Gradient>> gradients(double[] ofDepartures) {
        return solver.gradients(ofDepartures);
    }

    @Override
    void reset(int member) {
        super.reset(member);
        solver.reset(member);
    }

    @Override
    public void close() {
        solver.close();
    }
}
