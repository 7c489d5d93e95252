package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Plans with the states eliminated, for one future. */
final class Planner extends Planning {
    private final Layout layout;
    private final Settings settings;
    private final Lowering lowering;
    private final Law law;
    private final ParametricQp qp;
    private final WarmStart iterate;
    private final double[] noDepartures;
    private final Rehearsal rehearsal;
    private final Solver solver;
    private final @Nullable ActiveSet activeSet;

    // The last success, from which its path can be traced for as long as the problem stays the same.
    private final double[] keptStart;
    private final double[] keptDepartures;
    private final Path kept;
    private final Path attempted;

    /** Whether the solver's matrices are behind. They catch up only when a step has to iterate. */
    private boolean stale;

    private int iterations;

    private Planner(Description description, Layout layout, double[] disturbance, double @Nullable [] typicalState) {
        String what = "a horizon of " + layout.horizon + " stages";
        Memory.requireMatrices(what, (double) layout.rows.size() + layout.variables(), layout.variables(), 4);
        this.layout = layout;
        settings = description.settings;
        lowering = new Lowering(layout);
        law = new Law(layout, lowering.stages);
        qp = new ParametricQp(layout, lowering.stages, law);
        iterate = new WarmStart(layout);
        noDepartures = new double[layout.variables()];
        keptStart = new double[layout.states];
        keptDepartures = new double[layout.variables()];
        kept = new Path(layout);
        attempted = new Path(layout);
        load(description, disturbance);
        rehearsal = new Rehearsal(description, qp, layout.states, typicalState);
        solver = Solver.createWithDenseRows(qp.toQp(), settings);
        stale = false;
        boolean onHost = settings.method() == Method.AUTO && solver.device().equals(Devices.CPU);
        activeSet = onHost ? new ActiveSet(qp, law, iterate, settings) : null;
    }

    /** Returns a planner that has been prepared for a control loop. */
    static Planner prepared(Description description, double @Nullable [] typicalState) {
        Layout layout = new Layout(description, null);
        return new Planner(description, layout, new double[description.states], typicalState).prepare();
    }

    /** Returns a planner for another shape. The loop is waiting, so a solver that only backs an active set is not tuned. */
    Planner reshaped(Description next, double[] disturbance) {
        Planner planner = new Planner(next, new Layout(next, layout), disturbance, null);
        return planner.activeSet == null ? planner.prepare() : planner;
    }

    @Override
    boolean holds(Description next) {
        return next.scenarios.isEmpty() && settings.equals(next.settings) && layout.holds(next);
    }

    @Override
    void load(Description next, double[] disturbance) {
        Lowering.Extent extent = lowering.lower(next);
        if (extent == Lowering.Extent.MODEL) {
            law.findGains();
        }
        if (extent != Lowering.Extent.VECTORS) {
            qp.findResponse();
            stale = true;
        }
        retarget(next, disturbance);
    }

    @Override
    void retarget(Description description, double[] disturbance) {
        lowering.lowerTargets(description, disturbance);
        law.findFeedforward();
        qp.findBase();
    }

    @Override
    Status solve(double[] start, Deadline deadline, double[] input) {
        iterations = 0;
        Outlook outlook = qp.moveTo(start);
        Status status = switch (outlook) {
            case ZERO_IS_OPTIMAL -> Status.SOLVED;
            case CONSTRAINED -> iterate(deadline);
            case OVERFLOW -> Status.NUMERICAL_FAILURE;
        };
        if (outlook != Outlook.CONSTRAINED || status == Status.INFEASIBLE || status == Status.NUMERICAL_FAILURE) {
            iterate.clear();
        }
        law.input(0, start, succeeded(status) ? iterate.departures : noDepartures, input);
        if (succeeded(status) && !Products.finite(input)) {
            status = Status.NUMERICAL_FAILURE;
        }
        if (succeeded(status)) {
            System.arraycopy(start, 0, keptStart, 0, keptStart.length);
            System.arraycopy(iterate.departures, 0, keptDepartures, 0, keptDepartures.length);
        } else {
            attempted.follow(lowering.stages, law, start, iterate.departures);
        }
        return status;
    }

    static boolean succeeded(Status status) {
        return status == Status.SOLVED || status == Status.INACCURATE;
    }

    @Override
    int iterations() {
        return iterations;
    }

    @Override
    Path traceKept() {
        return kept.follow(lowering.stages, law, keptStart, keptDepartures);
    }

    @Override
    Path attempted() {
        return attempted;
    }

    @Override
    List<Bound> conflict() {
        List<Diagnosis.Suspect> suspects = Diagnosis.suspects(layout, row -> row, OptionalInt.empty());
        return new Diagnosis(suspects, qp.toQp(), settings.tolerance()).conflict(Solver::create);
    }

    @Override
    Terminal.Kind terminal() {
        return lowering.terminal();
    }

    @Override
    Device device() {
        return solver.device();
    }

    @Override
    void reset() {
        iterate.clear();
        solver.reset();
    }

    @Override
    public void close() {
        solver.close();
    }

    private Planner prepare() {
        try {
            if (!layout.rows.isEmpty()) {
                rehearsal.prepare(solver);
            }
            rehearsal.warmUp(this);
            reset();
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Status iterate(Deadline deadline) {
        iterate.shift();
        if (activeSet != null) {
            qp.condense();
            Status status = activeSet.solve(deadline);
            iterations = activeSet.iterations();
            if (status != null) {
                return status;
            }
            iterate.dropIfNotFinite();
        }
        return deadline.nanosLeft() > 0 ? runSolver(deadline) : Status.TIME_LIMIT;
    }

    private Status runSolver(Deadline deadline) {
        if (stale) {
            try {
                solver.update(qp.toChange());
            } catch (InvalidProblemException overflow) {
                return Status.NUMERICAL_FAILURE;
            }
            stale = false;
        } else {
            solver.update(null, qp.lower, qp.upper, null, null);
        }
        solver.warmStart(iterate.departures, iterate.multipliers, iterate.ofBounds);
        solver.limitTime(deadline.nanosLeft());
        Status status = solver.solve(iterate.departures, iterate.multipliers, iterate.ofBounds);
        iterations += solver.iterations();
        return status;
    }
}
