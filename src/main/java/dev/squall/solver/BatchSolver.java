package dev.squall.solver;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.squall.admm.BatchAdmm;
import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import dev.squall.engine.batch.BatchEngine;
import dev.squall.engine.batch.BatchShape;
import dev.squall.qp.Change;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Matrix;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.Status;
import dev.squall.qp.Validation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves many quadratic programs of one shape at once. Each member starts as a copy of a template, and has its own data,
 * status and warm start. An array holds the first member's values, then the second's, and so on; matrices go by rows.
 * Arrays are copied. Threads that share a batch take turns.
 *
 * <p>Values are checked member by member during a solve: an invalid member ends in {@code NUMERICAL_FAILURE} with a
 * {@link #refusal}, and the others are not affected.
 */
public final class BatchSolver implements AutoCloseable {
    private final BatchData data;
    private final Settings settings;
    private final int mostAtOnce;
    private final Device device;
    private final Workers workers;
    private final BatchAdmm admm;
    private final Stragglers stragglers;
    private final Deadline deadline = new Deadline();
    private final MemberOutcomes outcomes;

    /** Absent if every member is solved alone. */
    private @Nullable BatchSession session;

    private boolean warm;
    private boolean solved;
    private boolean closed;

    BatchSolver(BatchData data, Settings settings, int mostAtOnce) {
        this.data = data;
        this.settings = settings;
        this.mostAtOnce = mostAtOnce;
        BatchShape shape = new BatchShape(data.n, data.m, data.template.hasBounds(), data.ownMatrices);
        device = chooseDevice(shape);
        workers = new Workers(settings.threads());
        admm = new BatchAdmm(data.size, settings);
        outcomes = new MemberOutcomes(data, admm);
        session = runsOn(device, shape) ? open(shape) : null;
        boolean afterAdmm = session != null && settings.method() == Method.AUTO;
        stragglers = new Stragglers(data, afterAdmm ? settings.withMethod(Method.IPM) : settings);
    }

    /**
     * Sets up members that keep the template's P, A, constant and soft rows, and differ in q and the bounds.
     *
     * @throws InvalidProblemException if the members do not fit the heap, or the matrices the device
     * @throws DeviceException if a device that was asked for cannot be used
     */
    public static BatchSolver sharing(Qp template, int members, Settings settings) {
        return new BatchSolver(new BatchData(template, members, false), settings, members);
    }

    /** Like {@link #sharing}, but members also differ in P and A. A GPU takes up to 64 variables and 512 rows. */
    public static BatchSolver withOwnMatrices(Qp template, int members, Settings settings) {
        return new BatchSolver(new BatchData(template, members, true), settings, members);
    }

    /** Returns the number of members. */
    public int size() {
        return data.size;
    }

    /** Returns the device in use, which {@code auto} has chosen if it was asked to. */
    public Device device() {
        return device;
    }

    /** Sets every member's P, whole. Only for members with their own matrices. */
    public synchronized void setP(double[] p) {
        setMatrix("P", p, data.p);
    }

    /** Sets every member's A. Only for members with their own matrices. */
    public synchronized void setA(double[] a) {
        setMatrix("A", a, data.a);
    }

    /** Replaces the P and A that the members share, keeping their vectors and warm starts. No kernel is compiled again. */
    public synchronized void setMatrices(Matrix p, Matrix a) {
        requireOpen();
        if (data.ownMatrices) {
            throw new IllegalStateException("the members have their own matrices; use setP and setA");
        }
        data.template = data.template.with(Change.none().withP(p.toEjml()).withA(a.toEjml()));
        solved = false;
        stragglers.close();
        if (session != null) {
            session.matricesChanged();
        }
    }

    public synchronized void setQ(double[] q) {
        requireFits("q", q, data.q);
        change(q, data.q);
    }

    /** Sets every member's {@code l ≤ Ax ≤ u}. */
    public synchronized void setRowBounds(double[] l, double[] u) {
        requireFits("l", l, data.l);
        requireFits("u", u, data.u);
        change(l, data.l);
        change(u, data.u);
    }

    /** Sets every member's {@code lb ≤ x ≤ ub}. The first bounds of a batch whose template has none cost a new setup. */
    public synchronized void setBounds(double[] lb, double[] ub) {
        requireFits("lb", lb, data.lb);
        requireFits("ub", ub, data.ub);
        change(lb, data.lb);
        change(ub, data.ub);
        if (session != null && session.shape().firstRow() > 0 && data.hasBounds()) {
            session.close();
            // If the new setup fails, the members are solved alone.
            session = null;
            session = open(new BatchShape(data.n, data.m, true, data.ownMatrices));
        }
    }

    /** Makes the next solve start from these points, and these multipliers of the rows and the bounds. */
    public synchronized void warmStart(double[] x, double[] y, double[] z) {
        requireOpen();
        Validation.requireFinite("x", x, data.x.length);
        Validation.requireFinite("y", y, data.y.length);
        Validation.requireFinite("z", z, data.z.length);
        change(x, data.x);
        change(y, data.y);
        change(z, data.z);
        outcomes.clear();
        warm = true;
    }

    /** Makes the next solve of every member cold. */
    public synchronized void reset() {
        requireOpen();
        for (int member = 0; member < data.size; member++) {
            admm.member(member).reset();
        }
        warm = false;
    }

    /** Makes the next solve of one member cold. */
    public synchronized void reset(int member) {
        requireOpen();
        admm.member(Objects.checkIndex(member, data.size)).reset();
        outcomes.restart(member);
    }

    /**
     * Readies the batch for many solves: compiles every kernel, finds the best first penalty by trial on the present
     * data, and inverts the operators that this data needs. The next solve is cold.
     */
    public synchronized void prepare() {
        reset();
        if (session != null) {
            session.prepare(admm);
            deadline.start(Long.MAX_VALUE);
            session.solve(admm, false, deadline);
        }
        solved = false;
        reset();
    }

    /** Solves every member from its last answer, unless that was a failure, and returns how many are {@code SOLVED}. */
    public synchronized int solve() {
        requireOpen();
        deadline.start(NANOSECONDS.convert(settings.timeLimit()));
        boolean fromLast = warm;
        outcomes.begin();
        // Should the device throw, the answers are half written.
        warm = false;
        solved = false;
        BatchSession together = session;
        if (together != null) {
            together.solve(admm, fromLast, deadline);
        }
        int[] left = IntStream.range(0, data.size)
                .filter(member -> together == null || admm.member(member).status() == null)
                .toArray();
        workers.forEach(left.length, Double.POSITIVE_INFINITY, k -> solveAlone(left[k], fromLast && together == null));
        warm = true;
        solved = true;
        return (int) IntStream.range(0, data.size)
                .filter(member -> outcomes.status(member) == Status.SOLVED)
                .count();
    }

    /** Returns how a member's last solve ended. This and all that follows need a solve since the data last changed. */
    public synchronized Status status(int member) {
        return outcomes.status(answered(member));
    }

    /** Returns a member's iterations, of both methods together. */
    public synchronized int iterations(int member) {
        return outcomes.iterations(answered(member));
    }

    /** Returns all that is known of a member's answer, with its certificate if it has one. */
    public synchronized Solution solution(int member) {
        return outcomes.solution(answered(member));
    }

    /** Returns what is wrong with a member's data, if the solve refused it. */
    public synchronized Optional<String> refusal(int member) {
        return outcomes.refusal(answered(member));
    }

    /** Copies every member's x. */
    public synchronized void readX(double[] x) {
        read("x", x, data.x);
    }

    /** Copies every member's multipliers of the rows. */
    public synchronized void readY(double[] y) {
        read("y", y, data.y);
    }

    /** Copies every member's multipliers of the bounds. */
    public synchronized void readZ(double[] z) {
        read("z", z, data.z);
    }

    /**
     * Returns each member's {@link Derivative#gradient gradient}, given those of their losses with respect to their x. A
     * member that is neither solved nor inaccurate has none. The work is done by the host's threads.
     */
    public synchronized List<Optional<Gradient>> gradients(double[] ofX) {
        requireFits("the losses' gradient", ofX, data.x);
        Validation.requireFinite("the losses' gradient", ofX, ofX.length);
        answered(0);
        Geometry shared = data.ownMatrices ? null : new Geometry(data.template);
        List<Optional<Gradient>> gradients = new ArrayList<>(Collections.nCopies(data.size, Optional.empty()));
        workers.forEach(data.size, Math.pow(data.n, 3), member -> {
            if (Derivative.exists(outcomes.status(member))) {
                Qp qp = data.problem(member);
                double[] multipliers = Contact.joined(data.slice(data.z, member), data.slice(data.y, member));
                Derivative derivative = Derivative.at(
                        qp, shared == null ? new Geometry(qp) : shared, data.slice(data.x, member), multipliers);
                gradients.set(member, Optional.of(derivative.gradient(data.slice(ofX, member))));
            }
        });
        return gradients;
    }

    /** Frees the device's memory and the threads. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            workers.close();
            stragglers.close();
            if (session != null) {
                session.close();
            }
        }
    }

    private Device chooseDevice(BatchShape shape) {
        Device chosen = Devices.choose(settings.device(), shape.worthGpu(data.size));
        if (chosen.equals(Devices.CPU) || runsOn(chosen, shape)) {
            return chosen;
        }
        if (settings.device().equals("auto")) {
            return Devices.CPU;
        }
        throw new DeviceException("device " + chosen.id() + " runs a batch by ADMM only, and members with their own"
                + " matrices may have at most 64 variables and 512 rows; this is " + shape + " for method "
                + settings.method());
    }

    private boolean runsOn(Device candidate, BatchShape shape) {
        return Devices.engine(BatchEngine.class, candidate).takes(shape) && settings.method() != Method.IPM;
    }

    private BatchSession open(BatchShape shape) {
        int threads = settings.threads();
        return new BatchSession(
                data,
                shape,
                Devices.engine(BatchEngine.class, device).open(device, shape, mostAtOnce, threads),
                workers,
                threads);
    }

    private void solveAlone(int member, boolean fromLast) {
        try {
            outcomes.adopt(member, stragglers.solve(member, fromLast, deadline));
        } catch (InvalidProblemException invalid) {
            outcomes.refuse(member, String.valueOf(invalid.getMessage()));
        }
    }

    private void setMatrix(String name, double[] values, double[] target) {
        if (!data.ownMatrices) {
            throw new IllegalStateException("the members share their " + name + "; use BatchSolver.withOwnMatrices");
        }
        requireFits(name, values, target);
        change(values, target);
        if (session != null) {
            session.matricesChanged();
        }
    }

    private void change(double[] values, double[] target) {
        workers.copy(values, target, data.size);
        solved = false;
    }

    private void read(String name, double[] target, double[] answers) {
        requireFits(name, target, answers);
        answered(0);
        workers.copy(answers, target, data.size);
    }

    private void requireFits(String name, double[] values, double[] like) {
        requireOpen();
        if (values.length != like.length) {
            throw new InvalidProblemException(name + " has " + values.length + " entries, but needs " + like.length
                    + ": " + like.length / data.size + " for each of " + data.size + " members");
        }
    }

    private int answered(int member) {
        if (!solved) {
            throw new IllegalStateException("the batch has not been solved since its data last changed");
        }
        return Objects.checkIndex(member, data.size);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the batch is closed");
        }
    }
}
