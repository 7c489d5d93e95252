package dev.squall.mpc;

import dev.squall.engine.Deadline;
import dev.squall.engine.Device;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Status;
import dev.squall.qp.Validation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns each measured state into an input, by solving a {@link LinearMpc} from the last step's answer. A step that fails
 * says so and still returns a usable input. A call that throws {@link InvalidProblemException} changes nothing. Threads
 * that share a controller take turns.
 */
public final class Controller implements AutoCloseable {
    private static final int NO_PLAN = -1;

    private final History history;
    private final double[] input;
    private final Deadline deadline = new Deadline();

    private LinearMpc problem;
    private Planning planner;
    private InputSet allowed;
    private boolean closed;

    private @Nullable Status status;
    private int iterations;
    private int planAge = NO_PLAN;

    /** Whether the planner still holds the problem of the last step. */
    private boolean current;

    /** The last good plan, or null until something needs more of it than its first input. */
    private @Nullable Path plan;

    /** The same for every scenario. */
    private Supplier<List<Path>> fan = List::of;

    /** Where the last step stopped, if it failed. */
    private @Nullable Path attempt;

    Controller(LinearMpc problem, double @Nullable [] typicalState) {
        Description description = problem.description.complete();
        this.problem = problem;
        history = new History(description);
        input = new double[description.inputs];
        allowed = new InputSet(description);
        planner = Planning.of(description, typicalState);
    }

    /**
     * Runs against the model for about this long, so that the JIT has compiled a loop's steps before the first of them.
     * Afterwards the problem is as it was, and the controller is {@link #reset}.
     *
     * @param state one at which limits are active
     * @param updates examples of the problems that the loop will {@link #update} to, if it updates
     */
    public synchronized void warmUp(Duration time, double[] state, LinearMpc... updates) {
        requireOpen();
        Arguments.requireMeasured("state", state, problem.states());
        LinearMpc original = problem;
        try {
            new WarmUp(this, state).run(time, updates);
        } finally {
            update(original);
            reset();
        }
    }

    /** Returns the problem in force. */
    public synchronized LinearMpc problem() {
        return problem;
    }

    /**
     * Replaces the problem from the next step on, keeping the plan, the warm start and the inputs sent. The sizes, the
     * horizon and the delay must stay. The work depends on what differs: references, offsets and bounds cost a pass over
     * vectors, and matrices a new condensing. Only a new shape or new settings set the solver up again.
     */
    public synchronized void update(LinearMpc next) {
        requireOpen();
        Description description = next.description.complete();
        problem.description.requireContinuedBy(description);
        lastGoodPath();
        double[] disturbance = description.offsetFree == null ? new double[next.states()] : history.disturbance;
        if (planner.holds(description)) {
            planner.load(description, disturbance);
        } else {
            Planning old = planner;
            planner = old.successor(description, disturbance);
            old.close();
        }
        System.arraycopy(disturbance, 0, history.disturbance, 0, disturbance.length);
        allowed = new InputSet(description);
        problem = next;
        current = false;
    }

    /**
     * Solves from a state, taking the last step's input to have been applied, or zero at the first step.
     *
     * @throws InvalidProblemException if the state is not finite
     */
    public synchronized Step step(double[] state) {
        advance(state, null);
        return lastStep();
    }

    /** Solves from a state, given the input that was really applied in place of the last step's. */
    public synchronized Step step(double[] state, double[] applied) {
        advance(state, applied);
        return lastStep();
    }

    /** Like {@link #step(double[])}, but writes the input to the caller's array. On the CPU it allocates nothing. */
    public synchronized Status stepInto(double[] state, double[] input) {
        return advanceInto(state, null, input);
    }

    /** Like {@link #step(double[], double[])}, but writes the input to the caller's array, which may be the applied. */
    public synchronized Status stepInto(double[] state, double[] applied, double[] input) {
        return advanceInto(state, applied, input);
    }

    /** Returns the outcome of the last step, in whichever form it was taken. */
    public synchronized Step lastStep() {
        if (status == null) {
            throw new IllegalStateException("no step has been taken");
        }
        OptionalInt age = planAge == NO_PLAN ? OptionalInt.empty() : OptionalInt.of(planAge);
        return new Step(status, input, iterations, age, attempt == null ? 0 : attempt.violation());
    }

    /**
     * Returns the last good plan, which is {@link Step#planAge} steps old, or nothing if no step has succeeded. Of
     * several scenarios, it is the most probable one's.
     */
    public synchronized Optional<Plan> plan() {
        return Optional.ofNullable(lastGoodPath()).map(this::toPlan);
    }

    /** Like {@link #plan}, for each scenario in order. Without scenarios there is at most one. */
    public synchronized List<Plan> plans() {
        return lastGoodPath() == null
                ? List.of()
                : fan.get().stream().map(this::toPlan).toList();
    }

    /**
     * Returns the path at which the last step stopped: its plan if it succeeded, the solver's best point if time or
     * iterations ran out, and otherwise the best path without limits. There is none before the first step.
     */
    public synchronized Optional<Plan> lastIterate() {
        return attempt == null ? plan() : Optional.of(toPlan(attempt));
    }

    /**
     * Explains a step that was infeasible: returns the earliest bound that cannot be met, and then those that stand in
     * its way. It solves tens of problems on the CPU. It is empty after any other status, and after an update.
     */
    public synchronized List<Bound> conflict() {
        requireOpen();
        return current && status == Status.INFEASIBLE ? planner.conflict() : List.of();
    }

    /** Returns the last step as a quadratic program, if it succeeded and there has been no update since. A problem that is
     * solved as a tree has none. */
    public synchronized Optional<Condensed> condensed() {
        requireOpen();
        return current && planAge == 0 ? planner.condensed() : Optional.empty();
    }

    /**
     * Returns the gradient of a loss with respect to the last step's state and the weights, given that with respect to
     * the step's input. There is none if the step failed, or after an update.
     *
     * @throws UnsupportedOperationException if the problem has scenarios, or is too long to condense
     */
    public synchronized Optional<InputGradient> gradient(double[] ofInput) {
        requireOpen();
        Validation.requireFinite("the loss's gradient", ofInput, input.length);
        return current && planAge == 0
                ? Optional.of(planner.gradient(problem.description, history, ofInput))
                : Optional.empty();
    }

    /** Returns the estimated disturbance on each state, per step: zero without {@link LinearMpc#offsetFree}. */
    public synchronized double[] disturbance() {
        return history.disturbance.clone();
    }

    /** Returns where the terminal weight came from, and so whether the Riccati equation had a solution. */
    public synchronized Terminal.Kind terminal() {
        return planner.terminal();
    }

    /** Returns the device that the solver runs on. */
    public synchronized Device device() {
        return planner.device();
    }

    /** Forgets the plan, the warm start, the inputs sent and the estimated disturbance. The problem in force stays. */
    public synchronized void reset() {
        requireOpen();
        history.reset();
        planner.reset();
        planner.retarget(problem.description, history.disturbance);
        status = null;
        planAge = NO_PLAN;
        plan = null;
        attempt = null;
        current = false;
    }

    /** Frees the device's memory and the threads. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        planner.close();
    }

    private Status advanceInto(double[] state, double @Nullable [] applied, double[] result) {
        Validation.requireLength("the array for the input", result, input.length);
        Status outcome = advance(state, applied);
        System.arraycopy(input, 0, result, 0, input.length);
        return outcome;
    }

    private Status advance(double[] state, double @Nullable [] applied) {
        requireOpen();
        Description description = problem.description;
        deadline.start(description.stepNanos());
        Arguments.requireMeasured("state", state, description.states);
        if (applied != null) {
            Arguments.requireMeasured("applied input", applied, description.inputs);
            history.correct(applied);
        }
        history.observe(description, state);
        if (description.offsetFree != null) {
            lastGoodPath();
            planner.retarget(description, history.disturbance);
        }
        Status outcome = planner.solve(history.start, deadline, input);
        if (Planner.succeeded(outcome)) {
            adoptPlan();
        } else {
            fallBack();
        }
        history.send(input, description.dynamics.at(0));
        status = outcome;
        iterations = planner.iterations();
        current = true;
        return outcome;
    }

    private void adoptPlan() {
        planAge = 0;
        plan = null;
        attempt = null;
        allowed.clip(input, history.lastInput());
    }

    private void fallBack() {
        attempt = planner.attempted();
        Path path = lastGoodPath();
        planAge += path != null && planAge < Integer.MAX_VALUE ? 1 : 0;
        allowed.rescue(path, planAge, input, history.lastInput());
    }

    /** Traces the last good plan if that has not been done. It must be, before the planner's problem changes. */
    private @Nullable Path lastGoodPath() {
        if (plan == null && planAge != NO_PLAN) {
            plan = planner.traceKept();
            fan = planner.fanKept(plan);
        }
        return plan;
    }

    private Plan toPlan(Path path) {
        return path.toPlan(problem.description.settings.tolerance());
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the controller is closed");
        }
    }
}
