package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.mpc.ParametricQp.Outlook;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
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
    /** From this many rows times variables on, a step is faster on a GPU. */
    private static final double ENTRIES_WORTH_A_GPU = 1e6;

    private final Layout layout;
    private final Settings settings;
    private final Lowering lowering;
    private final Law law;
    private final ParametricQp qp;
    private final WarmStart iterate;
    private final double[] noDepartures;
    private final Rehearsal rehearsal;
    private final Settings ofSolver;
    private final Device device;
    private final @Nullable Search search;

    // The last success, from which its path can be traced for as long as the problem stays the same.
    private final double[] keptStart;
    private final WarmStart keptIterate;
    private final Path kept;
    private final Supplier<List<Path>> fan;
    private final Path attempted;

    /** Null until a step needs it, if only the inputs are limited and the CPU searches. */
    private @Nullable Solver solver;

    /** Whether the solver's matrices are behind. They catch up only when a step has to iterate. */
    private boolean stale;

    /** Whether the iterate is the solver's own answer, which callers see unchanged until the next step. */
    private boolean handedOver;

    private int iterations;

    private Planner(Description description, Layout layout, double[] disturbance, double @Nullable [] typicalState) {
        String what = "a horizon of " + layout.horizon + " stages";
        Memory.requireMatrices(what, (double) layout.rows.size() + layout.variables(), layout.variables(), 4);
        this.layout = layout;
        settings = description.settings;
        lowering = new Lowering(layout);
        law = new Law(layout, lowering.stages);
        qp = new ParametricQp(layout, lowering.stages, law);
        iterate = new WarmStart(layout, law);
        noDepartures = new double[layout.variables()];
        keptStart = new double[layout.states];
        keptIterate = new WarmStart(layout, law);
        kept = new Path(layout);
        fan = () -> List.of(kept);
        attempted = new Path(layout);
        load(description, disturbance);
        rehearsal = new Rehearsal(description, qp, layout.states, typicalState);
        boolean searches = settings.method() == Method.AUTO;
        ofSolver = searches ? behindSearch() : settings;
        boolean spare = searches && ofSolver.method() == Method.IPM && layout.limitsOnlyInputs();
        device = spare ? Devices.CPU : solver().device();
        search = searches ? openSearch() : null;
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
        Planner planner = new Planner(next, new Layout(next, layout), disturbance, null);
        return planner.search instanceof ActiveSet ? planner : planner.prepare();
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
            qp.matricesChanged();
            stale = true;
        }
        tellSearch(extent);
        retarget(next, disturbance);
    }

    @Override
    void retarget(Description description, double[] disturbance) {
        lowering.lowerTargets(description, disturbance);
        law.findFeedforward();
        qp.vectorsChanged();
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
            attempted.follow(lowering.stages, law, start, iterate.departures());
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
        return kept.follow(lowering.stages, law, keptStart, keptIterate.departures());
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
        List<Diagnosis.Suspect> suspects = Diagnosis.suspects(layout, row -> row, OptionalInt.empty());
        return Diagnosis.conflict(suspects, qp.toQp(), settings.tolerance(), Solver::createWithDenseRows);
    }

    @Override
    Optional<Condensed> condensed() {
        qp.moveTo(keptStart);
        return Optional.of(new Condensed(qp.show(), iterate, law, keptStart));
    }

    @Override
    InputGradient gradient(Description description, History history, double[] ofInput) {
        return new Sensitivity(description, lowering, law)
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
        if (search instanceof ActiveSet) {
            qp.findGram();
        }
    }

    @Override
    Terminal.Kind terminal() {
        return lowering.terminal();
    }

    @Override
    Device device() {
        return solver == null ? device : solver.device();
    }

    @Override
    void reset() {
        iterate.clear();
        tellSearch(Lowering.Extent.VECTORS);
        if (solver != null) {
            solver.reset();
        }
    }

    @Override
    public void close() {
        if (solver != null) {
            solver.close();
        }
        if (search != null) {
            search.close();
        }
    }

    /** The interior-point method has nothing to tune, and on the CPU no kernels to compile. */
    private Planner prepare() {
        try {
            boolean tunes = ofSolver.method() != Method.IPM || !device.equals(Devices.CPU);
            if (tunes && !layout.rows.isEmpty()) {
                rehearsal.prepare(solver());
            } else if (search != null && solver != null) {
                rehearsal.warmUp(solver);
            }
            expectManySteps();
            rehearsal.warmUp(this);
            reset();
            return this;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /**
     * The solver stays on the search's device. It runs seldom, so on a GPU it is spared a timing test. Unless the cost is
     * flat, the CPU's search hands over only steps that are infeasible, ill-conditioned or far past soft limits. ADMM is poor at those, and its
     * operators grow with the square of the rows.
     */
    private Settings behindSearch() {
        int rows = layout.rows.size();
        Device chosen = Devices.choose(settings.device(), (double) rows * layout.variables() >= ENTRIES_WORTH_A_GPU);
        Settings placed = settings.withDevice(chosen.id());
        DenseShape shape = new DenseShape(layout.variables(), rows, false, settings.execution());
        return chosen.equals(Devices.CPU)
                ? placed.withMethod(law.definite() ? Method.IPM : Method.AUTO)
                : placed.withExecution(Devices.engine(DenseEngine.class, chosen).usual(shape));
    }

    private Search openSearch() {
        try {
            return Search.on(device, lowering, law, qp, iterate, settings);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Returns the solver, which is set up with the problem at the state last given if there is none yet. */
    private Solver solver() {
        if (solver == null) {
            solver = Solver.createWithDenseRows(qp.toQp(), ofSolver);
            stale = false;
        }
        return solver;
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
        Solver solver;
        try {
            solver = solver();
            if (stale) {
                solver.update(qp.toChange());
                stale = false;
            } else {
                solver.update(null, qp.lower, qp.upper, null, null);
            }
        } catch (InvalidProblemException overflow) {
            return Status.NUMERICAL_FAILURE;
        }
        solver.warmStart(iterate.departures(), iterate.multipliers, iterate.ofBounds);
        solver.limitTime(deadline.nanosLeft());
        Status status = solver.solve(iterate.departures(), iterate.multipliers, iterate.ofBounds);
        iterations += solver.iterations();
        return status;
    }
}
