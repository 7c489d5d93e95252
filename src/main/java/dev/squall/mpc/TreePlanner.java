package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans with the states kept as variables: for scenarios, and for one future that would be too large condensed. */
final class TreePlanner extends Planning {
    // The entries of a condensed problem's rows below which it is always the faster form, and above which never.
    private static final double SMALL = 2e6;
    private static final double HUGE = 1.6e7;

    /** In between, the tree's slowest step is the shorter once its blocks have this many times fewer entries. */
    private static final double ADVANTAGE = 50;

    /** A smaller block costs as much as one of this size. */
    private static final int LEAST_BLOCK = 8;

    private static final int WARM_UP_STEPS = 20;
    private static final long WARM_UP_NANOS = 500_000_000;

    private final TreeQp qp;
    private final Solver solver;
    private final double[] disturbance;
    private final double[] x;
    private final double[] y;
    private final double[] z;

    // The last success. Where the law alone gave it, there is no point.
    private final double[] keptStart;
    private final double[] keptPoint;
    private boolean keptLawful;

    private Description description;
    private Unlimited unlimited;
    private Path attempted;
    private int iterations;

    /** Whether the solver's matrices are behind. They catch up only when a step has to iterate. */
    private boolean stale;

    /** Whether x and y are the last step's, and worth starting from. */
    private boolean warm;

    private TreePlanner(Description description, @Nullable TreeQp earlier, double[] disturbance, double[] start) {
        this.description = description;
        this.disturbance = new double[description.states];
        qp = new TreeQp(description, shared(description), earlier);
        x = new double[qp.q.length];
        y = new double[qp.lower.length];
        z = new double[x.length];
        keptStart = new double[start.length];
        keptPoint = new double[x.length];
        unlimited = new Unlimited(qp.likeliest());
        attempted = new Path(qp.likeliest().layout);
        load(description, disturbance);
        qp.moveTo(start);
        solver = qp.solver(qp.toQp(), description.settings);
        stale = false;
        try {
            rehearse();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Tells whether a description must be solved as a tree, or is faster so. */
    static boolean suits(Description description) {
        if (!description.scenarios.isEmpty()) {
            return true;
        }
        double block = description.states + description.inputs;
        Layout layout = new Layout(description, null);
        double condensed = (double) layout.variables() * layout.rows.size();
        double sparse = description.horizon * Math.pow(Math.max(block, LEAST_BLOCK), 2);
        return block <= ArrowShape.MAX_BLOCK_SIZE && condensed > Math.clamp(ADVANTAGE * sparse, SMALL, HUGE);
    }

    static TreePlanner prepared(Description description, double @Nullable [] typicalState) {
        double[] state = typicalState == null ? description.stateReference.at(0) : typicalState;
        return new TreePlanner(description, null, new double[description.states], start(description, state));
    }

    /** Returns a planner for a description of another shape. */
    static TreePlanner after(Planning old, Description next, double[] disturbance) {
        TreeQp earlier = old instanceof TreePlanner planner ? planner.qp : null;
        return new TreePlanner(next, earlier, disturbance, start(next, next.stateReference.at(0)));
    }

    @Override
    boolean holds(Description next) {
        return description.settings.equals(next.settings) && shared(next) == qp.tree.shared && qp.holds(next);
    }

    @Override
    void load(Description next, double[] estimate) {
        description = next;
        if (qp.load(next)) {
            stale = true;
            unlimited = unlimited.of(qp.likeliest());
        }
        retarget(next, estimate);
    }

    @Override
    void retarget(Description loaded, double[] estimate) {
        System.arraycopy(estimate, 0, disturbance, 0, disturbance.length);
        qp.retarget(disturbance);
        unlimited.retarget();
    }

    @Override
    Status solve(double[] start, Deadline deadline, double[] input) {
        iterations = 0;
        boolean lawful = qp.branches.size() == 1 && unlimited.from(start).meetsAllLimits();
        Status status = lawful ? Status.SOLVED : iterate(start, deadline);
        boolean stopped = iterations > 0 && (status == Status.TIME_LIMIT || status == Status.ITERATION_LIMIT);
        boolean solved = !lawful && Planner.succeeded(status);
        warm = (solved || stopped) && Products.finite(x) && Products.finite(y);
        if (Planner.succeeded(status)) {
            keptLawful = lawful;
            System.arraycopy(start, 0, keptStart, 0, start.length);
            System.arraycopy(x, 0, keptPoint, 0, solved ? x.length : 0);
        } else {
            attempted = warm ? qp.likeliest().trace(start, x) : unlimited.copyFrom(start);
        }
        System.arraycopy(solved ? x : unlimited.from(start).inputs[0], 0, input, 0, input.length);
        return status;
    }

    @Override
    int iterations() {
        return iterations;
    }

    @Override
    Path traceKept() {
        return keptLawful ? unlimited.copyFrom(keptStart) : qp.likeliest().trace(keptStart, keptPoint);
    }

    @Override
    Supplier<List<Path>> fanKept(Path likeliest) {
        return qp.branches.size() == 1
                ? () -> List.of(likeliest)
                : new Fan(description, disturbance, keptStart, keptPoint);
    }

    @Override
    Path attempted() {
        return attempted;
    }

    @Override
    List<Bound> conflict() {
        return qp.conflict(description.settings.tolerance(), !description.scenarios.isEmpty());
    }

    /** Reports a finite pass if any scenario has needed one. */
    @Override
    Terminal.Kind terminal() {
        boolean finite = qp.branches.stream().anyMatch(each -> each.lowering.terminal() == Terminal.Kind.FINITE_PASS);
        return finite ? Terminal.Kind.FINITE_PASS : qp.likeliest().lowering.terminal();
    }

    @Override
    Device device() {
        return solver.device();
    }

    @Override
    void reset() {
        warm = false;
    }

    @Override
    public void close() {
        solver.close();
    }

    private Status iterate(double[] start, Deadline deadline) {
        if (deadline.nanosLeft() <= 0) {
            return Status.TIME_LIMIT;
        }
        qp.moveTo(start);
        try {
            if (stale) {
                solver.update(qp.toQp());
                stale = false;
            } else {
                solver.update(qp.q, qp.lower, qp.upper, null, null);
            }
        } catch (InvalidProblemException overflow) {
            return Status.NUMERICAL_FAILURE;
        }
        if (warm && description.settings.method() != Method.IPM) {
            qp.shift(x, y);
            solver.warmStart(x, y, z);
        } else {
            solver.reset();
        }
        solver.limitTime(deadline.nanosLeft());
        Status status = solver.solve(x, y, z);
        iterations = solver.iterations();
        return status;
    }

    /** Solves until the JIT has seen the kernels, as interpreted vector code is a hundred times slower. */
    private void rehearse() {
        solver.prepare();
        Deadline deadline = new Deadline();
        deadline.start(WARM_UP_NANOS);
        for (int step = 0; step < WARM_UP_STEPS && deadline.nanosLeft() > 0; step++) {
            solver.limitTime(deadline.nanosLeft());
            if (step % 2 == 0) {
                solver.reset();
            }
            solver.solve(x, y, z);
        }
    }

    /** With one future, all inputs are its own, and the smallest root will do. */
    private static int shared(Description description) {
        return description.scenarios.size() > 1 ? description.sharedSteps : 1;
    }

    private static double[] start(Description description, double[] state) {
        return Arrays.copyOf(state, description.states + description.inputs);
    }
}
