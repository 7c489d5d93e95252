package dev.squall.io;

import static dev.squall.io.Timeline.window;
import static dev.squall.io.Timeline.zip;

import dev.squall.io.ModelFile.Bounds;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Scenario;
import dev.squall.mpc.Terminal;
import dev.squall.mpc.Weights;
import dev.squall.qp.Validation;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;

/** The dynamics, cost, references and limits of a model file, or of one of its scenarios. */
final class ModelFuture {
    final int states;
    final int inputs;

    // Each is a timeline.
    final List<Bounds> stateBounds;
    final List<Bounds> inputBounds;
    final List<double[]> stateReference;
    private final List<double[]> inputReference;
    private final List<double[]> offsets;
    private final List<Dynamics> models;
    private final List<Weights> weights;

    /** Those that are not simply inherited, each from the time of its first stage at step 0. */
    private final Map<String, List<Limit>> limits = new LinkedHashMap<>();

    private final ModelValues values;
    private final Terminal terminal;

    /** What does not change with time. */
    private final Scenario scenario;

    /** The steps after which nothing changes. */
    private final int length;

    ModelFuture(ModelValues values, int states, int inputs) throws IOException {
        this.values = values;
        this.states = states;
        this.inputs = inputs;
        stateBounds = bounds("x", states);
        inputBounds = bounds("u", inputs);
        stateReference = values.path("xref", states);
        inputReference = values.has("uref") ? values.path("uref", inputs) : List.of();
        offsets = values.path("c", states);
        models = dynamics(offsets);
        weights = weights();
        terminal = terminal();
        readLimits();
        scenario = scenario();
        length = Stream.concat(Stream.of(models, weights, stateReference, inputReference), limits.values().stream())
                .mapToInt(List::size)
                .max()
                .orElseThrow();
    }

    /** Returns the problem without its horizon, references and limits. */
    LinearMpc problem() {
        return LinearMpc.of(models.getFirst(), weights.getFirst()).terminal(terminal);
    }

    /** Returns each step's dynamics, with the disturbance. */
    List<Dynamics> plants() throws IOException {
        return values.has("disturbance")
                ? dynamics(zip(offsets, values.path("disturbance", states), ModelFuture::sum))
                : models;
    }

    boolean changesAt(long time) {
        return time < length;
    }

    /** Returns a problem as it stands from a time on. */
    LinearMpc from(long time, LinearMpc problem) {
        int horizon = problem.horizon();
        LinearMpc moved = problem.dynamics(window(models, time, horizon))
                .weights(window(weights, time, horizon))
                .stateReference(vectors(stateReference, time, horizon + 1));
        for (Map.Entry<String, List<Limit>> limit : limits.entrySet()) {
            moved = moved.limit(limit.getKey(), window(limit.getValue(), time, horizon));
        }
        return inputReference.isEmpty() ? moved : moved.inputReference(vectors(inputReference, time, horizon));
    }

    /** Returns the scenario from a time on. It differs from the problem only where its own keys say so. */
    Scenario scenarioFrom(long time, int horizon) {
        Scenario moved = values.gives("A", "B", "c") ? scenario.dynamics(window(models, time, horizon)) : scenario;
        moved = values.gives("Q", "R", "S") ? moved.weights(window(weights, time, horizon)) : moved;
        for (Map.Entry<String, List<Limit>> limit : limits.entrySet()) {
            moved = moved.limit(limit.getKey(), window(limit.getValue(), time, horizon));
        }
        moved = values.gives("xref") ? moved.stateReference(vectors(stateReference, time, horizon + 1)) : moved;
        return values.gives("uref") ? moved.inputReference(vectors(inputReference, time, horizon)) : moved;
    }

    private Scenario scenario() throws IOException {
        Scenario own = Scenario.of(values.has("probability") ? values.number("probability") : 1);
        return values.gives("terminal") ? own.terminal(terminal) : own;
    }

    private List<Dynamics> dynamics(List<double[]> offsets) throws IOException {
        List<Dynamics> linear =
                zip(values.matrices("A", states, states), values.matrices("B", states, inputs), Dynamics::of);
        if (!values.has("continuous_dt")) {
            return zip(linear, offsets, Dynamics::withOffset);
        }
        double period = values.number("continuous_dt");
        return zip(
                linear.stream().map(model -> model.discretised(period)).toList(),
                zip(
                        linear,
                        offsets,
                        (model, c) -> model.withOffset(c).discretised(period).offset()),
                Dynamics::withOffset);
    }

    private List<Weights> weights() throws IOException {
        List<Weights> plain =
                zip(values.matrices("Q", states, states), values.matrices("R", inputs, inputs), Weights::of);
        return values.has("S") ? zip(plain, values.matrices("S", inputs, inputs), Weights::withRate) : plain;
    }

    private Terminal terminal() throws IOException {
        if (values.has("terminal")) {
            return Terminal.of(values.matrix("terminal", states, states));
        }
        return values.hasStageTerminal() ? Terminal.stage() : Terminal.riccati();
    }

    private void readLimits() throws IOException {
        addLimit("input", "u", inputs, Limit::onInputs);
        addLimit("state", "x", states, Limit::onStates);
        addLimit("rate", "du", inputs, Limit::onRates);
        addLimit(
                "terminal",
                "xN",
                states,
                (lower, upper) -> Limit.onStates(lower, upper).atEnd());
        values.requireWith("C", "ymin", "ymax");
        values.requireWith("D", "ymin", "ymax");
        for (String key : List.of("ymin", "ymax", "ysoft")) {
            values.requireWith(key, "C", "D");
        }
        if (values.has("C") && values.has("D")) {
            DMatrixRMaj d = values.rows("D", inputs);
            DMatrixRMaj c = values.matrix("C", d.numRows, states);
            addLimit("y", "y", d.numRows, (lower, upper) -> Limit.onBoth(c, d, lower, upper));
        } else if (values.has("C")) {
            DMatrixRMaj c = values.rows("C", states);
            addLimit("y", "y", c.numRows, (lower, upper) -> Limit.onStates(c, lower, upper));
        } else if (values.has("D")) {
            DMatrixRMaj d = values.rows("D", inputs);
            addLimit("y", "y", d.numRows, (lower, upper) -> Limit.onInputs(d, lower, upper));
        }
    }

    /** Adds the limit that the keys {@code min}, {@code max} and {@code soft} of a signal describe, if any. */
    private void addLimit(String name, String signal, int size, BiFunction<double[], double[], Limit> kind)
            throws IOException {
        values.requireWith(signal + "soft", signal + "min", signal + "max");
        if (!values.has(signal + "min") && !values.has(signal + "max")) {
            return;
        }
        List<Bounds> bounds = bounds(signal, size);
        boolean soft = values.has(signal + "soft");
        double[] penalty = values.vector(signal + "soft", 2, 0);
        boolean rowsDiffer = name.equals("y") && values.gives("C", "D");
        boolean onStatesAlone = signal.startsWith("x") || (name.equals("y") && !values.has("D"));
        if (rowsDiffer || values.gives(signal + "min", signal + "max", signal + "soft")) {
            limits.put(
                    name,
                    bounds.stream()
                            .skip(onStatesAlone && bounds.size() > 1 ? 1 : 0)
                            .map(step -> kind.apply(step.lower(), step.upper()))
                            .map(hard -> soft ? hard.soft(penalty[0], penalty[1]) : hard)
                            .toList());
        }
    }

    private List<Bounds> bounds(String signal, int size) throws IOException {
        return zip(
                values.bounds(signal + "min", size, Double.NEGATIVE_INFINITY),
                values.bounds(signal + "max", size, Double.POSITIVE_INFINITY),
                (lower, upper) -> {
                    Validation.requireBounds(signal + "min", lower, signal + "max", upper, size);
                    Validation.copyBounds(lower, lower);
                    Validation.copyBounds(upper, upper);
                    return new Bounds(lower, upper);
                });
    }

    private static double[] sum(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] + b[i]).toArray();
    }

    private static double[][] vectors(List<double[]> path, long time, int stages) {
        return window(path, time, stages).toArray(double[][]::new);
    }
}
