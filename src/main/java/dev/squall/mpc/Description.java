package dev.squall.mpc;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The data of a {@link LinearMpc}. A copy is edited once, before anything else sees it. */
final class Description {
    /** The outputs that must reach their reference, and the share of each prediction error that joins the estimate. */
    record OffsetFree(Block outputs, double gain) {}

    final int states;
    final int inputs;

    int horizon;
    Schedule<Dynamics> dynamics;
    Schedule<Weights> weights;
    Terminal terminal = Terminal.riccati();
    Schedule<double[]> stateReference;

    @Nullable
    Schedule<double[]> inputReference;

    Map<String, Schedule<Limit>> limits = new LinkedHashMap<>();

    /** The stages at which the input may change, in order, or null if it may at all of them. */
    @Nullable
    List<Integer> moves;

    List<Scenario> scenarios = List.of();
    int sharedSteps = 1;

    int delay;

    @Nullable
    OffsetFree offsetFree;

    Settings settings = Settings.defaults();
    long deadlineNanos = Long.MAX_VALUE;

    Description(Dynamics model, Weights cost) {
        states = model.states();
        inputs = model.inputs();
        dynamics = new Schedule<>(List.of(model));
        weights = new Schedule<>(List.of(cost));
        stateReference = new Schedule<>(List.of(new double[states]));
    }

    Description(Description other) {
        states = other.states;
        inputs = other.inputs;
        horizon = other.horizon;
        dynamics = other.dynamics;
        weights = other.weights;
        terminal = other.terminal;
        stateReference = other.stateReference;
        inputReference = other.inputReference;
        limits = new LinkedHashMap<>(other.limits);
        moves = other.moves;
        scenarios = other.scenarios;
        sharedSteps = other.sharedSteps;
        delay = other.delay;
        offsetFree = other.offsetFree;
        settings = other.settings;
        deadlineNanos = other.deadlineNanos;
    }

    /** Tells whether the input may change at a stage. */
    boolean movesAt(int stage) {
        return stage < horizon && (moves == null || Collections.binarySearch(moves, stage) >= 0);
    }

    /** Tells whether any stage refers to the input before it. */
    boolean remembersInput() {
        return (moves != null && moves.size() < horizon)
                || weights.values().stream().anyMatch(cost -> cost.s != null)
                || limits.values().stream().anyMatch(limit -> limit.at(0).signal.kind() == Signal.Kind.RATE);
    }

    /** Returns a schedule's limit for a stage, if it holds there. */
    @Nullable
    Limit limitAt(Schedule<Limit> schedule, int stage) {
        int index = stage - schedule.at(0).signal.firstStage();
        return index >= 0 && index < horizon && schedule.at(index).holdsAt(stage, horizon) ? schedule.at(index) : null;
    }

    /** Throws unless the parts agree with the horizon, which may have been set after them. */
    Description complete() {
        Arguments.require(horizon > 0, "the horizon is not set");
        dynamics.requireStages("the model", horizon);
        weights.requireStages("the cost", horizon);
        stateReference.requireStages("xref", horizon + 1);
        if (inputReference != null) {
            inputReference.requireStages("uref", horizon);
        }
        if (moves != null && moves.getLast() >= horizon) {
            throw new InvalidProblemException(
                    "the last move starts at stage " + moves.getLast() + ", but the last input is at " + (horizon - 1));
        }
        Arguments.require(
                sharedSteps <= horizon, "a horizon of " + horizon + " stages cannot share " + sharedSteps + " steps");
        limits.forEach(this::requireWithinHorizon);
        return this;
    }

    /** Returns the time that a step may take. */
    long stepNanos() {
        return Math.min(deadlineNanos, TimeUnit.NANOSECONDS.convert(settings.timeLimit()));
    }

    /** Throws unless a running controller can change from this description to the next. */
    void requireContinuedBy(Description next) {
        requireSame("number of states", states, next.states);
        requireSame("number of inputs", inputs, next.inputs);
        requireSame("horizon", horizon, next.horizon);
        requireSame("delay", delay, next.delay);
    }

    private static void requireSame(String what, int old, int next) {
        if (next != old) {
            throw new InvalidProblemException("the " + what + " cannot change from " + old + " to " + next
                    + " in a running controller; build another");
        }
    }

    private void requireWithinHorizon(String name, Schedule<Limit> schedule) {
        schedule.requireStages("the limit \"" + name + "\"", horizon);
        for (int stage = 0; stage <= horizon; stage++) {
            if (limitAt(schedule, stage) != null) {
                return;
            }
        }
        int first = schedule.at(0).signal.firstStage();
        throw new InvalidProblemException(
                "the limit \"" + name + "\" holds at none of its stages, " + first + " to " + (first + horizon - 1));
    }
}
