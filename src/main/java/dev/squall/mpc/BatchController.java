package dev.squall.mpc;

import dev.squall.engine.Device;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import dev.squall.solver.Gradient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Many controllers of one {@link LinearMpc}, which step together. Each has its own warm start and history, and fails as a
 * {@link Controller} does, except that a state that is not finite is a failure of its member and throws nothing. An array
 * holds the first member's values, then the second's, and so on. Threads that share a batch take turns.
 */
public final class BatchController implements AutoCloseable {
    private final BatchMember[] members;
    private final int nx;
    private final int nu;

    private LinearMpc problem;
    private BatchPlanner planner;
    private InputSet allowed;
    private boolean closed;

    /** Whether the planner still holds the problems of the last step. */
    private boolean current;

    BatchController(LinearMpc problem, int size) {
        Description description = problem.description.complete();
        this.problem = problem;
        nx = description.states;
        nu = description.inputs;
        allowed = new InputSet(description);
        planner = BatchPlanner.of(description, size, null);
        members = new BatchMember[size];
        Arrays.setAll(members, _ -> new BatchMember(description));
    }

    public int size() {
        return members.length;
    }

    public synchronized LinearMpc problem() {
        return problem;
    }

    public synchronized Device device() {
        return planner.device();
    }

    /** Returns where the terminal weight came from. */
    public synchronized Terminal.Kind terminal() {
        return planner.family.lowering.terminal();
    }

    /** Compiles every kernel and tunes the solver at states like those to come. It then {@link #reset() resets}. */
    public synchronized void prepare(double[] typicalStates) {
        reset();
        pose(typicalStates, null);
        planner.prepare();
        reset();
    }

    /** Replaces the problem of every member, as {@link Controller#update} does. */
    public synchronized void update(LinearMpc next) {
        requireOpen();
        Description description = next.description.complete();
        problem.description.requireContinuedBy(description);
        Arrays.stream(members).forEach(BatchMember::keepPlan);
        current = false;
        if (description.scenarios.isEmpty()
                && description.settings.equals(problem.description.settings)
                && description.deadlineNanos == problem.description.deadlineNanos
                && planner.family.layout.holds(description)) {
            planner.load(description);
        } else {
            BatchPlanner old = planner;
            planner = BatchPlanner.of(description, size(), old);
            old.close();
        }
        if (description.offsetFree == null) {
            Arrays.stream(members).forEach(member -> Arrays.fill(member.history.disturbance, 0));
        }
        allowed = new InputSet(description);
        problem = next;
    }

    /**
     * Writes every member's input for its state, and returns how many members succeeded.
     *
     * @throws InvalidProblemException if an array has the wrong length
     */
    public synchronized int step(double[] states, double[] inputs) {
        return advance(states, null, inputs);
    }

    /** Like {@link #step(double[], double[])}, given the inputs that were really applied. That may be the same array. */
    public synchronized int step(double[] states, double[] applied, double[] inputs) {
        Validation.requireLength("the applied inputs", applied, size() * nu);
        return advance(states, applied, inputs);
    }

    /** Returns the outcome of a member's last step. */
    public synchronized Step lastStep(int member) {
        return members[member].last();
    }

    /**
     * Returns for each member what {@link Controller#gradient} does, given the gradients of their losses with respect to
     * their last inputs.
     */
    public synchronized List<Optional<InputGradient>> gradients(double[] ofInputs) {
        requireOpen();
        Validation.requireFinite("the losses' gradients", ofInputs, size() * nu);
        if (!current) {
            throw new IllegalStateException("no step has been taken since the last update or reset");
        }
        Family family = planner.family;
        int n = family.layout.variables();
        double[] ofDepartures = new double[size() * n];
        for (int k = 0; k < size(); k++) {
            System.arraycopy(Sensitivity.ofDepartures(family.law, share(ofInputs, k)), 0, ofDepartures, k * n, n);
        }
        List<Optional<InputGradient>> gradients = new ArrayList<>();
        for (Optional<Gradient> condensed : planner.gradients(ofDepartures)) {
            BatchMember member = members[gradients.size()];
            double[] ofInput = share(ofInputs, gradients.size());
            aim(member);
            Sensitivity sensitivity = new Sensitivity(problem.description, family.lowering, family.law);
            gradients.add(condensed
                    .filter(_ -> member.hasSucceeded())
                    .map(found -> sensitivity.of(member.history, ofInput, found)));
        }
        return gradients;
    }

    /** Makes every member forget its plan, warm start, inputs sent and estimated disturbance. */
    public synchronized void reset() {
        for (int member = 0; member < size(); member++) {
            reset(member);
        }
        current = false;
    }

    /** Like {@link #reset()}, for one member, as when its episode ends. */
    public synchronized void reset(int member) {
        requireOpen();
        members[member].reset();
        planner.reset(member);
    }

    /** Frees the device's memory and the threads. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        planner.close();
    }

    private int advance(double[] states, double @Nullable [] applied, double[] inputs) {
        requireOpen();
        Validation.requireLength("the array for the inputs", inputs, size() * nu);
        pose(states, applied);
        current = false;
        planner.solve();
        int succeeded = 0;
        for (int k = 0; k < size(); k++) {
            BatchMember member = members[k];
            aim(member);
            double[] input = member.conclude(
                    planner.family, allowed, planner.status(k), planner.iterations(k), planner.departures(k));
            if (problem.description.offsetFree != null) {
                member.keepPlan();
            }
            member.history.send(input, problem.description.dynamics.at(0));
            System.arraycopy(input, 0, inputs, k * nu, nu);
            succeeded += member.hasSucceeded() ? 1 : 0;
        }
        current = true;
        return succeeded;
    }

    private void pose(double[] states, double @Nullable [] applied) {
        Validation.requireLength("the states", states, size() * nx);
        for (int k = 0; k < size(); k++) {
            double[] start = members[k].observe(
                    problem.description, share(states, k), applied == null ? null : share(applied, k));
            aim(members[k]);
            planner.pose(k, start, members[k].history.disturbance);
        }
    }

    /** Makes the family's law that of a member's estimated disturbance. */
    private void aim(BatchMember member) {
        if (problem.description.offsetFree != null) {
            planner.family.retarget(problem.description, member.history.disturbance);
        }
    }

    private double[] share(double[] all, int member) {
        int length = all.length / size();
        return Arrays.copyOfRange(all, member * length, (member + 1) * length);
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the controller is closed");
        }
    }
}
