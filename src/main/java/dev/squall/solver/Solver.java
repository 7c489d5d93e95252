package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import dev.squall.engine.Run;
import dev.squall.engine.Stripes;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tree.TreeEngine;
import dev.squall.engine.tree.TreePattern;
import dev.squall.qp.Change;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Mode;
import dev.squall.qp.Polishing;
import dev.squall.qp.Precision;
import dev.squall.qp.ProgressListener;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.qp.Validation;
import dev.squall.solver.Tuner.Choice;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves a quadratic program, and again as its data changes. Each solve starts from the last, unless that failed.
 * Threads that share a solver take turns; solvers share nothing with each other.
 */
public final class Solver implements AutoCloseable {
    /** From this value of n²(n + m) for each thread, one solve on the CPU takes longer than compiling for a GPU. */
    private static final double WORK_WORTH_A_GPU = 5e10;

    /** From this many entries in the diagonal blocks of a tree on, its factorisation is faster on a GPU. */
    private static final double TREE_WORTH_A_GPU = 125_000;

    private final Settings settings;
    private final @Nullable ArrowShape tree;
    private final Run run;
    private final Stripes stripes;
    private final Answer answer;

    private Device device;
    private Session session;
    private boolean cold = true;
    private boolean prepared;
    private boolean skipsAdmm;
    private boolean closed;

    private Solver(Qp qp, Settings settings, int[] stayDense, @Nullable ArrowShape tree) {
        this.settings = settings;
        this.tree = tree;
        device = Devices.choose(settings.device(), worthGpu(qp, tree, settings.threads()));
        run = new Run(settings);
        stripes = new Stripes(settings.threads());
        answer = new Answer(qp.variables(), qp.rows(), stripes);
        try {
            session = newSession(fold(qp, stayDense), device, untuned());
        } catch (RuntimeException | Error e) {
            stripes.close();
            throw e;
        }
    }

    /**
     * Sets a problem up on its device.
     *
     * @throws InvalidProblemException if it does not fit the device's memory
     * @throws DeviceException if a device that was asked for cannot be used
     */
    public static Solver create(Qp qp, Settings settings) {
        return new Solver(qp, settings, new int[0], null);
    }

    /**
     * Like {@link #create}, but rows with one entry or none stay rows and do not become bounds. That is faster when such
     * rows are few, and no later A can then change the problem's shape on the device.
     */
    public static Solver createWithDenseRows(Qp qp, Settings settings) {
        return new Solver(qp, settings, IntStream.range(0, qp.rows()).toArray(), null);
    }

    /**
     * Like {@link #create}, for sparse matrices whose variables are the unknowns of a scenario tree. Time and memory are
     * linear in scenarios × stages.
     *
     * @throws InvalidProblemException if the problem does not fit the tree, as {@link TreePattern} says
     */
    public static Solver createOnTree(Qp qp, ArrowShape tree, Settings settings) {
        return new Solver(qp, settings, new int[0], tree);
    }

    /** Returns the device in use, which {@code auto} has chosen if it was asked to. {@link #prepare} may change it. */
    public synchronized Device device() {
        return device;
    }

    /** Returns how ADMM runs, with nothing left automatic. Settings with this and the device's id pin the choice. */
    public synchronized Execution execution() {
        return open().execution();
    }

    public synchronized void onProgress(ProgressListener listener) {
        run.onProgress(listener);
    }

    /**
     * Readies the solver for many solves, as in a control loop: chooses the device and execution, compiles every kernel,
     * finds the best penalty by trial on the current data, and inverts a bank of operators around it. On the CPU, method
     * {@code AUTO} then starts by searching the active rows if that solves the current data sooner. The data should have
     * active constraints, as it will in use. The next solve is cold.
     */
    public synchronized void prepare() {
        if (open().convex() && tree == null) {
            DenseShape shape = DenseStructure.shapeOf(session.problem(), settings.execution());
            boolean maySearch = DenseStructure.maySearch(shape, settings);
            moveTo(Tuner.choose(
                    shape,
                    settings,
                    device,
                    execution -> onCpu(execution).blockNanos(),
                    execution -> maySearch ? onCpu(execution).prepare() : Optional.empty()));
        }
        session.prepare();
        prepared = true;
        reset();
    }

    /**
     * {@link #prepare Prepares} the solver, and solves variations of its problem for about this long, so that the JIT
     * has compiled a loop's steps before the first of them. The problem stays as it was, and the next solve is cold.
     *
     * @param changes examples of the new matrices that the loop will give, if it gives any
     */
    public synchronized void warmUp(Duration time, Change... changes) {
        prepare();
        Qp original = open().problem().data().toQp();
        try {
            new WarmUp(this, original).run(time, changes);
        } finally {
            update(original);
        }
        prepare();
    }

    /** Gives the solves that follow at most this many nanoseconds each, within the settings' time limit. */
    public synchronized void limitTime(long nanos) {
        run.limitTime(nanos);
    }

    public synchronized Solution solve() {
        Status status = iterate();
        boolean certified = status == Status.INFEASIBLE || status == Status.UNBOUNDED;
        double[] certificate = certified ? session.problem().certificate() : null;
        Solution solution = new Solution(session.summary(run, status), answer.x, answer.y, answer.z, certificate);
        dropIfFailed(status);
        return solution;
    }

    /** Solves into the caller's arrays: x, the rows' multipliers and the bounds'. On the CPU it allocates nothing. */
    public synchronized Status solve(double[] x, double[] y, double[] z) {
        Validation.requireLength("x", x, answer.x.length);
        Validation.requireLength("y", y, answer.y.length);
        Validation.requireLength("z", z, answer.z.length);
        Status status = iterate();
        answer.copyTo(x, y, z);
        dropIfFailed(status);
        return status;
    }

    /** Returns the iterations of the last solve. */
    public synchronized int iterations() {
        return run.iterations();
    }

    /**
     * Changes any of the data, or throws and changes nothing. After a new P or A, operators are inverted as they are
     * needed.
     */
    public synchronized void update(Change change) {
        Qp next = open().problem().data().toQp().with(change);
        if (change.hasMatrices()) {
            replace(next);
        } else {
            update(next.q(), next.l(), next.u(), next.lb(), next.ub());
        }
    }

    /** Takes another problem with as many variables and rows, or throws and changes nothing. The warm start is kept. */
    public synchronized void update(Qp next) {
        open();
        if (next.variables() != answer.x.length || next.rows() != answer.y.length) {
            throw new InvalidProblemException("the new problem has " + next.variables() + " variables and "
                    + next.rows() + " rows, but must keep " + answer.x.length + " and " + answer.y.length);
        }
        replace(next);
    }

    /** Changes the vectors that are not null, or throws and changes nothing. Allocates nothing. */
    public synchronized void update(
            double @Nullable [] q,
            double @Nullable [] l,
            double @Nullable [] u,
            double @Nullable [] lb,
            double @Nullable [] ub) {
        FoldedProblem problem = open().problem();
        problem.data().replace(q, l, u, lb, ub);
        boolean rowKindsChanged = problem.refold();
        if (session.fits(problem)) {
            session.vectorsChanged(rowKindsChanged);
        } else {
            replace(problem.data().toQp());
        }
    }

    /** Makes the next solve start from this point and these multipliers of the rows and the bounds. */
    public synchronized void warmStart(double[] x, double[] y, double[] z) {
        open();
        Validation.requireFinite("x", x, answer.x.length);
        Validation.requireFinite("y", y, answer.y.length);
        Validation.requireFinite("z", z, answer.z.length);
        answer.edit(x, y, z);
        cold = false;
    }

    /**
     * Shifts the warm start by one time step over {@code stages} stages of {@code size} variables from index
     * {@code start}: each stage takes the values and multipliers of the next, and the last keeps its own.
     */
    public synchronized void shiftVariables(int start, int size, int stages) {
        open();
        Answer.shift(answer.x, start, size, stages);
        Answer.shift(answer.z, start, size, stages);
        answer.edited = !cold;
    }

    /** Like {@link #shiftVariables}, for the multipliers of a group of rows. */
    public synchronized void shiftRows(int start, int size, int stages) {
        open();
        Answer.shift(answer.y, start, size, stages);
        answer.edited = !cold;
    }

    /** Makes the next solve cold. */
    public synchronized void reset() {
        open().reset();
        answer.clear();
        cold = true;
    }

    /** Frees the device's memory and the threads. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            stripes.close();
            session.close();
        }
    }

    /** Has method {@code AUTO} start by pivoting, which inverts nothing and whose answer needs no polishing. */
    synchronized void skipAdmm() {
        skipsAdmm = true;
    }

    private Session open() {
        if (closed) {
            throw new IllegalStateException("the solver is closed");
        }
        return session;
    }

    private Status iterate() {
        boolean polishing = settings.polishing() == Polishing.AUTO
                ? cold && !prepared && !skipsAdmm
                : settings.polishing() == Polishing.ALWAYS;
        Session current = open();
        run.start(settings.method() == Method.IPM ? Method.IPM : Method.ADMM);
        try {
            Status status = current.solve(run, answer, polishing, skipsAdmm);
            cold = false;
            return status;
        } catch (RuntimeException e) {
            // A listener or the device has thrown, and left the iterate half-way.
            reset();
            throw e;
        }
    }

    /** Tells whether an answer with this status may start the next solve. */
    static boolean startsNext(Status status) {
        return switch (status) {
            case INFEASIBLE, UNBOUNDED, NONCONVEX, NUMERICAL_FAILURE -> false;
            case SOLVED, INACCURATE, ITERATION_LIMIT, TIME_LIMIT -> true;
        };
    }

    private void dropIfFailed(Status status) {
        if (!startsNext(status)) {
            reset();
        }
    }

    private void replace(Qp next) {
        FoldedProblem problem = fold(next, session.problem().folding().denseRows());
        if (session.fits(problem)) {
            session.load(problem);
        } else {
            take(newSession(problem, device, untuned()));
        }
        answer.edited = !cold;
    }

    private void moveTo(Choice choice) {
        if (!choice.equals(new Choice(device, session.execution()))) {
            take(newSession(session.problem(), choice.device(), choice.execution()));
            device = choice.device();
            reset();
        }
    }

    private Session onCpu(Execution execution) {
        moveTo(new Choice(Devices.CPU, execution));
        return session;
    }

    private void take(Session next) {
        Session old = session;
        session = next;
        old.close();
    }

    /** Rounding an operator does not repay one solve, and a penalty that was not probed must adapt soon. */
    private Execution untuned() {
        return settings.execution().orElse(new Execution(Mode.AUTO, Precision.DOUBLE, 0, AdmmBlock.LENGTH));
    }

    private Session newSession(FoldedProblem problem, Device on, Execution execution) {
        Structure structure = tree == null
                ? new DenseStructure(DenseStructure.shapeOf(problem, execution), on, settings.threads())
                : new TreeStructure(tree, problem, on, settings);
        return new Session(problem, structure, settings);
    }

    private static boolean worthGpu(Qp qp, @Nullable ArrowShape tree, int threads) {
        double n = qp.variables();
        return tree == null
                ? n * n * (n + qp.rows()) >= WORK_WORTH_A_GPU * threads
                : n * tree.blockSize() >= TREE_WORTH_A_GPU && Devices.gpuHas(TreeEngine.class);
    }

    private FoldedProblem fold(Qp qp, int[] stayDense) {
        if (tree != null) {
            TreePattern.require(tree, qp);
        }
        return new FoldedProblem(
                new ProblemData(qp, stripes), Folding.of(qp, stayDense), settings.tolerance(), stripes);
    }
}
