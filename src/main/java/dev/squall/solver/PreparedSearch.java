package dev.squall.solver;

import dev.squall.engine.Deadline;
import dev.squall.engine.Machine;
import dev.squall.engine.Point;
import dev.squall.engine.Run;
import dev.squall.engine.search.ActiveSet;
import dev.squall.engine.step.Fit;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Searches a problem's active rows on its inverted P. It only offers a point, which the machine's tests judge. */
final class PreparedSearch {
    // What a search costs, in the time that ADMM takes for an entry of its operator: for each multiplication with its
    // factor, and for each row at each iteration, apart from its products with the held rows.
    private static final double COST_OF_FACTOR = 3;
    private static final double COST_OF_ROW = 60;

    private final InvertedQp qp;
    private final Point point;
    private final Settings settings;
    private final double mostWork;
    private final int first;
    private final ActiveSet activeSet;
    private final double[] z;
    private final double[] y;

    // A point in the machine's rows.
    private final double[] values;
    private final double[] multipliers;

    /** Whether the next search must take its multipliers from the machine. */
    private boolean behind;

    /** Makes a search that gives up at about {@code mostCost}. */
    PreparedSearch(InvertedQp qp, Machine machine, Point point, Settings settings, double mostCost) {
        this.qp = qp;
        this.point = point;
        this.settings = settings;
        mostWork = mostCost / COST_OF_FACTOR;
        z = new double[machine.variables()];
        y = new double[qp.lower().length];
        first = machine.rows() - y.length;
        activeSet = new ActiveSet(qp, z, y, settings.tolerance());
        values = new double[machine.rows()];
        multipliers = new double[machine.rows()];
    }

    /** Searches from cold, and tells whether that solved the problem. Reads no clock, so the choice repeats. */
    boolean solvesFromCold() {
        Deadline never = new Deadline();
        never.start(Long.MAX_VALUE);
        reset();
        return offers(settings.iterationLimit(), never) && point.error() <= settings.tolerance();
    }

    /** Returns what the last search cost. */
    double cost() {
        double held =
                (double) Arrays.stream(y).filter(multiplier -> multiplier != 0).count();
        double rows = (double) activeSet.iterations() * y.length;
        return COST_OF_FACTOR * activeSet.work() + rows * (COST_OF_ROW + held / 2);
    }

    void reset() {
        Arrays.fill(y, 0);
        behind = false;
    }

    /** Notes that something else has moved the machine's point. */
    void pointChanged() {
        behind = true;
    }

    /** Notes that the equalities, which lead the factor, may be others. */
    void rowKindsChanged() {
        activeSet.forgetFactor();
    }

    /** Searches to a status, or returns null to hand over. It calls {@code moved} if it moves the machine's point. */
    @Nullable
    Status solve(Run run, Runnable moved) {
        if (behind) {
            takeMultipliers();
        }
        if (!offers(run.iterationsLeft(), run.deadline())) {
            run.count(activeSet.iterations());
            return null;
        }
        moved.run();
        return run.judge(Method.IPM, activeSet.iterations(), point);
    }

    private boolean offers(int iterationLimit, Deadline deadline) {
        boolean finite = qp.refresh();
        activeSet.begin();
        if (!finite || activeSet.exchangeRows(iterationLimit, mostWork, deadline) == null) {
            return false;
        }
        qp.findDepartures(y, z);
        qp.findVariables(z, values);
        System.arraycopy(y, 0, multipliers, first, y.length);
        point.offer(values, multipliers);
        return true;
    }

    private void takeMultipliers() {
        point.read(values, multipliers);
        Fit.clearTraces(multipliers, settings.tolerance());
        System.arraycopy(multipliers, first, y, 0, y.length);
        Arrays.fill(multipliers, 0);
        behind = false;
    }
}
