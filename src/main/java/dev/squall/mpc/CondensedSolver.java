package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import org.jspecify.annotations.Nullable;

/** The QP solver of a {@link Planner}. It is set up when first needed, and its matrices catch up only when it must run. */
final class CondensedSolver implements AutoCloseable {
    /** From this many rows times variables on, a step is faster on a GPU. */
    private static final double ENTRIES_WORTH_A_GPU = 1e6;

    private final ParametricQp qp;
    private final Settings settings;

    private @Nullable Solver solver;
    private boolean stale;
    private int iterations;

    /** Sets the solver up, unless it only backs the CPU's search in a problem that will hardly ever need it. */
    CondensedSolver(ParametricQp qp, Layout layout, Law law, Settings asked) {
        this.qp = qp;
        boolean searches = asked.method() == Method.AUTO;
        settings = searches ? behindSearch(asked, layout, law) : asked;
        if (!(searches && settings.method() == Method.IPM && layout.limitsOnlyInputs())) {
            open();
        }
    }

    Device device() {
        return solver == null ? Devices.CPU : solver.device();
    }

    /** The interior-point method has nothing to tune, and on the CPU no kernels to compile. */
    void prepare(Rehearsal rehearsal, boolean behindSearch) {
        boolean tunes = settings.method() != Method.IPM || !device().equals(Devices.CPU);
        if (tunes && qp.lower.length > 0) {
            rehearsal.prepare(open());
        } else if (behindSearch && solver != null) {
            rehearsal.warmUp(solver);
        }
    }

    void matricesChanged() {
        stale = true;
    }

    /** Solves the problem at the state last given, from the iterate and into it. */
    Status solve(WarmStart iterate, Deadline deadline) {
        iterations = 0;
        Solver current;
        try {
            current = open();
            if (stale) {
                current.update(qp.toChange());
                stale = false;
            } else {
                current.update(null, qp.lower, qp.upper, null, null);
            }
        } catch (InvalidProblemException overflow) {
            return Status.NUMERICAL_FAILURE;
        }
        current.warmStart(iterate.departures(), iterate.multipliers, iterate.ofBounds);
        current.limitTime(deadline.nanosLeft());
        Status status = current.solve(iterate.departures(), iterate.multipliers, iterate.ofBounds);
        iterations = current.iterations();
        return status;
    }

    int iterations() {
        return iterations;
    }

    void reset() {
        if (solver != null) {
            solver.reset();
        }
    }

    @Override
    public void close() {
        if (solver != null) {
            solver.close();
        }
    }

    private Solver open() {
        if (solver == null) {
            solver = Solver.createWithDenseRows(qp.toQp(), settings);
            stale = false;
        }
        return solver;
    }

    /**
     * The solver stays on the search's device. It runs seldom, so on a GPU it is spared a timing test. Unless the cost is
     * flat, the CPU's search hands over only steps that are infeasible, ill-conditioned or far past soft limits. ADMM is
     * poor at those, and its operators grow with the square of the rows.
     */
    private static Settings behindSearch(Settings asked, Layout layout, Law law) {
        int rows = layout.rows.size();
        Device chosen = Devices.choose(asked.device(), (double) rows * layout.variables() >= ENTRIES_WORTH_A_GPU);
        Settings placed = asked.withDevice(chosen.id());
        DenseShape shape = new DenseShape(layout.variables(), rows, false, asked.execution());
        return chosen.equals(Devices.CPU)
                ? placed.withMethod(law.definite() ? Method.IPM : Method.AUTO)
                : placed.withExecution(Devices.engine(DenseEngine.class, chosen).usual(shape));
    }
}
