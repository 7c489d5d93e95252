package dev.squall.mpc;

import dev.squall.engine.DeviceException;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * An immutable control problem over a horizon of N stages: minimise {@code Σ (x'Qx + u'Ru) + x_N'Q_N x_N}, measured from
 * the references, subject to the dynamics and the limits. Stage 0 holds the present state and the input to apply.
 *
 * <p>Each method returns a changed copy. Where it takes several values, give one for all stages or one for each.
 * Invalid data throws {@link InvalidProblemException}.
 */
public final class LinearMpc {
    /** The longest horizon and delay. */
    private static final int MOST_STAGES = 100_000;

    final Description description;

    LinearMpc(Description description) {
        this.description = description;
    }

    public static LinearMpc of(Dynamics dynamics, Weights weights) {
        return new LinearMpc(new Description(dynamics, weights)).weights(weights);
    }

    public static LinearMpc of(DMatrixRMaj a, DMatrixRMaj b, DMatrixRMaj q, DMatrixRMaj r) {
        return of(Dynamics.of(a, b), Weights.of(q, r));
    }

    public static LinearMpc of(double[][] a, double[][] b, double[][] q, double[][] r) {
        return of(Dynamics.of(a, b), Weights.of(q, r));
    }

    public int states() {
        return description.states;
    }

    public int inputs() {
        return description.inputs;
    }

    /** Returns N, or 0 before it is set. */
    public int horizon() {
        return description.horizon;
    }

    /** Sets N, which has no default. */
    public LinearMpc horizon(int stages) {
        requireStages("the horizon", stages, 1);
        return with(next -> next.horizon = stages);
    }

    public LinearMpc dynamics(Dynamics dynamics) {
        return dynamics(List.of(dynamics));
    }

    /** Sets the model of each stage 0…N−1. */
    public LinearMpc dynamics(List<Dynamics> stages) {
        Schedule<Dynamics> schedule = Schedule.of("the model", stages);
        schedule.values().forEach(stage -> Arguments.requireShape("B", stage.b, states(), inputs()));
        return with(next -> next.dynamics = schedule);
    }

    public LinearMpc weights(Weights weights) {
        return weights(List.of(weights));
    }

    /** Sets the cost of each stage 0…N−1. */
    public LinearMpc weights(List<Weights> stages) {
        Schedule<Weights> schedule = Schedule.of("the cost", stages);
        for (Weights stage : schedule.values()) {
            Arguments.requireShape("Q", stage.q, states(), states());
            Arguments.requireShape("R", stage.r, inputs(), inputs());
        }
        return with(next -> next.weights = schedule);
    }

    /** Sets the terminal weight. The default is {@link Terminal#riccati()}. */
    public LinearMpc terminal(Terminal terminal) {
        if (terminal.weight != null) {
            Arguments.requireShape("the terminal weight", terminal.weight, states(), states());
        }
        return with(next -> next.terminal = terminal);
    }

    /** Sets the target state of each stage 0…N. The default is 0. */
    public LinearMpc stateReference(double[]... stages) {
        return with(next -> next.stateReference = vectors("xref", stages, states()));
    }

    /** Sets the target input of each stage 0…N−1. The default is the least input that best holds the target state. */
    public LinearMpc inputReference(double[]... stages) {
        return with(next -> next.inputReference = vectors("uref", stages, inputs()));
    }

    /** Sets the limit named {@code input} to {@link Limit#onInputs(double[], double[])}. */
    public LinearMpc inputBounds(double[] lower, double[] upper) {
        return limit("input", Limit.onInputs(lower, upper));
    }

    /** Sets the limit named {@code state} to {@link Limit#onStates(double[], double[])}. */
    public LinearMpc stateBounds(double[] lower, double[] upper) {
        return limit("state", Limit.onStates(lower, upper));
    }

    /** Sets the limit named {@code rate} to {@link Limit#onRates}. */
    public LinearMpc rateBounds(double[] lower, double[] upper) {
        return limit("rate", Limit.onRates(lower, upper));
    }

    /** Adds a limit, or replaces the one of this name. Reports refer to it by the name. */
    public LinearMpc limit(String name, Limit limit) {
        return limit(name, List.of(limit));
    }

    /** Adds or replaces a limit that differs between its N stages: 1…N if it is on states alone, else 0…N−1. */
    public LinearMpc limit(String name, List<Limit> stages) {
        Schedule<Limit> schedule = Schedule.of("the limit \"" + name + "\"", stages);
        Signal first = schedule.at(0).signal;
        for (Limit stage : schedule.values()) {
            Signal signal = stage.signal;
            signal.requireFits(name, states(), inputs());
            if (signal.kind() != first.kind()
                    || signal.size() != first.size()
                    || signal.firstStage() != first.firstStage()) {
                throw new InvalidProblemException(
                        "the limit \"" + name + "\" must be of the same kind and size at every stage");
            }
        }
        return with(next -> next.limits.put(name, schedule));
    }

    /** Holds the input constant over blocks of these many stages. The last block lasts to the end of the horizon. */
    public LinearMpc moveBlocks(int... lengths) {
        Arguments.require(lengths.length > 0, "there must be at least one move block");
        List<Integer> starts = new ArrayList<>();
        int start = 0;
        for (int length : lengths) {
            requireStages("a move block", length, 1);
            starts.add(start);
            start += length;
            requireStages("the sum of the move blocks", start, 1);
        }
        return with(next -> next.moves = starts);
    }

    /** Lets the input change at the first {@code moves} stages only. It replaces any move blocks. */
    public LinearMpc controlHorizon(int moves) {
        requireStages("the control horizon", moves, 1);
        return moveBlocks(IntStream.range(0, moves).map(_ -> 1).toArray());
    }

    /**
     * Says that an input acts this many steps after it is returned. Stage 0 is then the time at which it acts, and its
     * state is predicted from the inputs still on their way.
     */
    public LinearMpc delay(int steps) {
        requireStages("the delay", steps, 0);
        return with(next -> next.delay = steps);
    }

    /**
     * Brings the outputs {@code Hx} to those of the reference in spite of a steady unknown disturbance or a wrong model.
     * The disturbance is estimated from how each state differs from its prediction.
     *
     * @param outputs H, with at most as many rows as there are inputs
     * @param gain the share of each difference that joins the estimate, above 0 and at most 1; less filters more noise
     */
    public LinearMpc offsetFree(DMatrixRMaj outputs, double gain) {
        Block h = Arguments.matrix("the output matrix", outputs);
        Arguments.requireShape("the output matrix", h, h.rows, states());
        Arguments.require(h.rows <= inputs(), inputs() + " inputs cannot hold " + h.rows + " outputs free of offset");
        Arguments.require(gain > 0 && gain <= 1, "the estimator's gain must be above 0 and at most 1, but is " + gain);
        return with(next -> next.offsetFree = new Description.OffsetFree(h, gain));
    }

    /** Like {@link #offsetFree(DMatrixRMaj, double)}. */
    public LinearMpc offsetFree(double[][] outputs, double gain) {
        return offsetFree(Arguments.ejml("the output matrix", outputs), gain);
    }

    /**
     * Plans for several futures at once: minimises the expected cost while the hard limits hold in every scenario. The
     * probabilities must sum to 1. This problem's own model then serves only to bridge a delay and to estimate an offset.
     */
    public LinearMpc scenarios(List<Scenario> scenarios) {
        List<Scenario> checked = Scenario.requireExhaustive(scenarios);
        return with(next -> next.scenarios = checked);
    }

    /** Returns the scenarios: none by default. */
    public List<Scenario> scenarios() {
        return description.scenarios;
    }

    /** Sets for how many steps all scenarios take the same input, as they cannot yet be told apart: 1 (the default) to N. */
    public LinearMpc sharedSteps(int steps) {
        requireStages("the shared steps", steps, 1);
        return with(next -> next.sharedSteps = steps);
    }

    /** Sets the tolerance, method, device and the solver's other settings. */
    public LinearMpc settings(Settings settings) {
        return with(next -> next.settings = settings);
    }

    /** Sets the time, from the call of a step, at which it gives up iterating. The default is none. */
    public LinearMpc deadline(Duration deadline) {
        Arguments.require(!deadline.isNegative(), "the deadline must not be negative, but is " + deadline);
        return with(next -> next.deadlineNanos = TimeUnit.NANOSECONDS.convert(deadline));
    }

    /**
     * Sets a controller up on its device, and tunes it at a state near the reference at which limits are active.
     *
     * @throws DeviceException if a device that was asked for cannot be used
     */
    public Controller build() {
        return new Controller(this, null);
    }

    /** Like {@link #build()}, but tunes along the way from the reference to this state, such as a typical start. */
    public Controller build(double[] typicalState) {
        return new Controller(this, Arguments.vector("the typical state", typicalState, states()));
    }

    /**
     * Sets up this many controllers that step together.
     *
     * @throws DeviceException if a device that was asked for cannot be used
     */
    public BatchController buildBatch(int members) {
        return new BatchController(this, members);
    }

    private LinearMpc with(Consumer<Description> edit) {
        Description next = new Description(description);
        edit.accept(next);
        return new LinearMpc(next);
    }

    private static Schedule<double[]> vectors(String name, double[][] stages, int length) {
        return Schedule.of(
                name,
                Arrays.stream(stages)
                        .map(stage -> Arguments.vector(name, stage, length))
                        .toList());
    }

    private static void requireStages(String what, int count, int least) {
        Arguments.require(
                count >= least && count <= MOST_STAGES,
                what + " must be from " + least + " to " + MOST_STAGES + " stages, but is " + count);
    }
}
