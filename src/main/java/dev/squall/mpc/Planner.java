package dev.squall.mpc;

import dev.squall.engine.Device;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Solves the problems of one layout, from one state after another. */
final class Planner implements AutoCloseable {
    private final Layout layout;
    private final Settings settings;
    private final Lowering lowering;
    private final Law law;
    private final ParametricQp qp;
    private final WarmStart iterate;
    private final Solver solver;

    // The last success, from which its path can be traced for as long as the problem stays the same.
    private final double[] keptStart;
    private final double[] keptDepartures;
    private final Path kept;
    private final Path attempted;

    /** Whether the solver's matrices are behind. They catch up only when a step has to iterate. */
    private boolean stale;

    private int iterations;

    Planner(Description description, double[] disturbance, double @Nullable [] typicalState) {
        layout = new Layout(description);
        settings = description.settings;
        lowering = new Lowering(layout);
        law = new Law(layout, lowering.stages);
        qp = new ParametricQp(layout, lowering.stages, law);
        iterate = new WarmStart(layout);
        keptStart = new double[layout.states];
        keptDepartures = new double[layout.variables()];
        kept = new Path(layout);
        attempted = new Path(layout);
        load(description, disturbance);
        solver = new Rehearsal(description, qp, layout.states, typicalState).preparedSolver();
        stale = false;
    }

    /** Tells whether a description can be loaded. */
    boolean holds(Description next) {
        return settings.equals(next.settings) && layout.holds(next);
    }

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

    /** Takes a new estimate of the disturbance. Allocates nothing. */
    void retarget(Description description, double[] disturbance) {
        lowering.lowerTargets(description, disturbance);
        law.findFeedforward();
        qp.findBase();
    }

    /**
     * Solves from a state, within {@code nanos} of the time {@code started}, and writes the first input. That is the
     * input without limits if the solve fails.
     */
    Status solve(double[] start, long started, long nanos, double[] input) {
        iterations = 0;
        Outlook outlook = qp.moveTo(start);
        Status status = switch (outlook) {
            case ZERO_IS_OPTIMAL -> Status.SOLVED;
            case CONSTRAINED -> iterate(started, nanos);
            case OVERFLOW -> Status.NUMERICAL_FAILURE;
        };
        if (outlook != Outlook.CONSTRAINED || status == Status.INFEASIBLE || status == Status.NUMERICAL_FAILURE) {
            iterate.clear();
        }
        law.input(0, start, succeeded(status) ? iterate.departures : iterate.unused, input);
        if (succeeded(status) && !finite(input)) {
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

    static boolean finite(double[] vector) {
        return Double.isFinite(Products.dot(vector, 0, vector, vector.length));
    }

    int iterations() {
        return iterations;
    }

    /** Returns the path of the last success. No load or new target may have come in between. */
    Path traceKept() {
        return kept.follow(lowering.stages, law, keptStart, keptDepartures);
    }

    /** Returns the path at which the last failed solve stopped. */
    Path attempted() {
        return attempted;
    }

    /** Returns bounds that conflict, if the last solve found its problem infeasible and nothing was loaded since. */
    List<Bound> conflict() {
        return new Diagnosis(layout, qp.toQp(), settings.tolerance()).conflict();
    }

    Terminal.Kind terminal() {
        return lowering.terminal();
    }

    Device device() {
        return solver.device();
    }

    void reset() {
        iterate.clear();
        solver.reset();
    }

    @Override
    public void close() {
        solver.close();
    }

    private Status iterate(long started, long nanos) {
        iterate.shift();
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
        solver.warmStart(iterate.departures, iterate.multipliers, iterate.unused);
        solver.limitTime(nanos - (System.nanoTime() - started));
        Status status = solver.solve(iterate.departures, iterate.multipliers, iterate.unused);
        iterations = solver.iterations();
        return status;
    }
}
