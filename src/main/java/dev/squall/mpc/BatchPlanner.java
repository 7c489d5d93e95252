package dev.squall.mpc;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.batch.BatchShape;
import dev.squall.qp.Memory;
import dev.squall.qp.Method;
import dev.squall.qp.Status;
import dev.squall.solver.Gradient;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Solves the problems of one layout from many states, each from its own last answer moved on by a stage. */
abstract class BatchPlanner implements AutoCloseable {
    final Family family;
    final int size;
    final int n;
    final int m;
    final double[] departures;
    final double[] multipliers;

    BatchPlanner(Family family, int size) {
        Arguments.require(size > 0, "a batch needs at least one member, but has " + size);
        this.family = family;
        this.size = size;
        n = family.layout.variables();
        m = family.layout.rows.size();
        Memory.requireMatrices("a batch of " + size + " problems", size, n + m + 2.0 * family.layout.states, 2);
        departures = new double[size * n];
        multipliers = new double[size * m];
    }

    /** Returns one for a description, laid out like an earlier one if there is one. */
    static BatchPlanner of(Description description, int size, @Nullable BatchPlanner earlier) {
        Family family = Family.ofBatch(description, earlier == null ? null : earlier.family);
        boolean large =
                new BatchShape(family.layout.variables(), family.layout.rows.size(), false, false).worthGpu(size);
        boolean searches = description.settings.method() == Method.AUTO
                && Devices.choose(description.settings.device(), large).equals(Devices.CPU);
        return searches ? new SearchedBatch(description, family, size) : new SolvedBatch(description, family, size);
    }

    abstract Device device();

    /** Loads a description that the layout holds. */
    abstract void load(Description next);

    /**
     * Sets a member's next problem, at whose disturbance the family is aimed. Without a start, or if its prediction
     * overflows, the member fails.
     */
    abstract void pose(int member, double @Nullable [] start, double[] disturbance);

    /** Readies the solver for problems like those that are posed. */
    abstract void prepare();

    abstract void solve();

    abstract Status status(int member);

    abstract int iterations(int member);

    /** Returns the gradients of the members that succeeded, given those of their losses with respect to the departures. */
    abstract List<Optional<Gradient>> gradients(double[] ofDepartures);

    /** Returns a copy of a member's departures: zeros if its solve ended with no useful point. */
    final double[] departures(int member) {
        return Arrays.copyOfRange(departures, member * n, (member + 1) * n);
    }

    void reset(int member) {
        Arrays.fill(departures, member * n, (member + 1) * n, 0);
        Arrays.fill(multipliers, member * m, (member + 1) * m, 0);
    }

    @Override
    public abstract void close();
}
