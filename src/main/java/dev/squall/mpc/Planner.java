package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.Method;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.solver.Derivative;
import dev.squall.solver.Solver;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans with the states eliminated, for one future. */
final class Planner extends Planning {
    private final Family family;
    private final Settings settings;
    private final Law law;
    private final ParametricQp qp;
    private final WarmStart iterate;
    private final double[] noDepartures;
    private final Rehearsal rehearsal;
    private final CondensedSolver solver;
    private final @Nullable Search search;

    // The last success, from which its path can be traced for as long as the problem stays the same.
    private final double[] keptStart;
    private final WarmStart keptIterate;
    private final Path kept;
    private final Supplier<List<Path>> fan;
    private final Path attempted;

    /** Whether the iterate is the solver's own answer, which callers see unchanged until the next step. */
    private boolean handedOver;

    private int iterations;

    private Planner(Description description, Layout layout, double[] disturbance, double @Nullable [] typicalState) {
        family = new Family(description, layout, disturbance);
        settings = description.settings;
        law = family.law;
        qp = family.qp;
        iterate = new WarmStart(layout, law);
        noDepartures = new double[layout.variables()];
        keptStart = new double[layout.states];
        keptIterate = new WarmStart(layout, law);
        kept = new Path(layout);
        fan = () -> List.of(kept);
        attempted = new Path(layout);
        rehearsal = new Rehearsal(description, qp, layout.states, typicalState);
        solver = new CondensedSolver(qp, layout, law, settings);
        search = settings.method() == Method.AUTO ? openSearch() : null;
    }

    /** Returns a planner that has been prepared for a control loop. */
    static Planner prepared(Description description, double @Nullable [] typicalState) {
        return prepared(description, new Layout(description, null), typicalState);
    }

    static Planner prepared(Description description, Layout layout, double @Nullable [] typicalState) {
        return new Planner(description, layout, new double[description.states], typicalState).prepare();
    }

    /** Returns a planner for another shape. The loop is waiting, so a solver that only backs an active set is not tuned. */
    Planner reshaped(Description next, double[] disturbance) {
        Planner planner = new Planner(next, new Layout(next, family.layout), disturbance, null);
        return planner.search instanceof CpuSearch ? planner : planner.prepare();
    }

    @Override
    boolean holds(Description next) {
        return next.scenarios.isEmpty() && settings.equals(next.settings) && family.layout.holds(next);
    }

    @Override
    void load(Description next, double[] disturbance) {
        Lowering.Extent extent = family.load(next, disturbance);
        if (extent != Lowering.Extent.VECTORS) {
            solver.matricesChanged();
        }
        tellSearch(extent);
    }

    @Override
    void retarget(Description description, double[] disturbance) {
        family.retarget(description, disturbance);
        tellSearch(Lowering.Extent.VECTORS);
    }

    @Override
    Status solve(double[] start, Deadline deadline, double[] input) {
        takeBack();
        Status status = search == null ? null : search.solve(start, deadline, input);
        iterations = search == null ? 0 : search.iterations();
        if (status == null) {
            status = solveInFull(start, deadline);
            law.input(0, start, iterate.departures(), input);
            handedOver = succeeded(status);
        }
        if (succeeded(status) && !Products.finite(input)) {
            status = Status.NUMERICAL_FAILURE;
        }
        if (succeeded(status)) {
            System.arraycopy(start, 0, keptStart, 0, keptStart.length);
            keptIterate.keep(iterate);
        } else {
            iterate.dropIfNotFinite();
            law.input(0, start, noDepartures, input);
            attempted.follow(family.lowering.stages, law, start, iterate.departures());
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
        return kept.follow(family.lowering.stages, law, keptStart, keptIterate.departures());
    }

    @Override
    Supplier<List<Path>> fanKept(Path likeliest) {
        return fan;
    }

    @Override
    Path attempted() {
        return attempted;
    }

    @Override
    List<Bound> conflict() {
        List<Diagnosis.Suspect> suspects = Diagnosis.suspects(family.layout, row -> row, OptionalInt.empty());
        return Diagnosis.conflict(suspects, qp.toQp(), settings.tolerance(), Solver::createWithDenseRows);
    }

    @Override
    Optional<Condensed> condensed() {
        qp.moveTo(keptStart);
        return Optional.of(new Condensed(qp.show(), iterate, law, keptStart));
    }

    @Override
    InputGradient gradient(Description description, History history, double[] ofInput) {
        return new Sensitivity(description, family.lowering, law)
                .of(history, ofInput, derivative(keptStart).gradient(Sensitivity.ofDepartures(law, ofInput)));
    }

    /** Differentiates the iterate, which must solve the problem at this start. */
    Derivative derivative(double[] start) {
        qp.moveTo(start);
        return Derivative.at(qp.show(), iterate.departures(), iterate.multipliers, noDepartures);
    }

    /** Copies the iterate to a member's place in the arrays of a batch. */
    void saveIterate(double[] departures, double[] multipliers, int member) {
        takeBack();
        iterate.save(departures, multipliers, member);
    }

    void restoreIterate(double[] departures, double[] multipliers, int member) {
        iterate.restore(departures, multipliers, member);
        tellSearch(Lowering.Extent.VECTORS);
    }

    /** Does what repays its cost only over many steps with the present matrices. */
    void expectManySteps() {
        if (search instanceof CpuSearch) {
            qp.findGram();
        }
    }

    @Override
    Terminal.Kind terminal() {
        return family.lowering.terminal();
    }

    @Override
    Device device() {
        return solver.device();
    }

    @Override
    void reset() {
        iterate.clear();
        tellSearch(Lowering.Extent.VECTORS);
        solver.reset();
    }

    @Override
    public void close() {
        solver.close();
        if (search != null) {
            search.close();
        }
    }

    private Planner prepare() {
        try {
            solver.prepare(rehearsal, search != null);
            expectManySteps();
            rehearsal.warmUp(this);
            reset();
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Search openSearch() {
        try {
            return Search.on(solver.device(), family.lowering, law, qp, iterate, settings);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void takeBack() {
        if (handedOver && search != null) {
            search.adoptAnswer();
        }
        handedOver = false;
    }

    private void tellSearch(Lowering.Extent extent) {
        if (search != null) {
            search.changed(extent);
        }
    }

    /** Takes a step that there is no search for, or that it has handed over. */
    private Status solveInFull(double[] start, Deadline deadline) {
        if (search == null) {
            iterate.shift();
        }
        iterate.dropIfNotFinite();
        tellSearch(Lowering.Extent.VECTORS);
        Outlook outlook = qp.moveTo(start);
        Status status = switch (outlook) {
            case ZERO_IS_OPTIMAL -> Status.SOLVED;
            case CONSTRAINED -> deadline.nanosLeft() > 0 ? runSolver(deadline) : Status.TIME_LIMIT;
            case OVERFLOW -> Status.NUMERICAL_FAILURE;
        };
        if (outlook != Outlook.CONSTRAINED || status == Status.INFEASIBLE || status == Status.NUMERICAL_FAILURE) {
            iterate.clear();
        }
        return status;
    }

    private Status runSolver(Deadline deadline) {
        Status status = solver.solve(iterate, deadline);
        iterations += solver.iterations();
        return status;
    }
}
