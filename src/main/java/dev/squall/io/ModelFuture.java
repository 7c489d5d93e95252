package dev.squall.io;

import dev.squall.io.ModelFile.Bounds;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Scenario;
import dev.squall.mpc.Terminal;
import dev.squall.mpc.Weights;
import dev.squall.qp.Validation;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** The dynamics, cost, references and limits of a model file, or of one of its scenarios. */
final class ModelFuture {
    final int states;
    final int inputs;
    final Bounds stateBounds;
    final Bounds inputBounds;

    // Each has an entry for every step up to some last one, which holds from then on.
    final List<double[]> stateReference;
    private final List<double[]> inputReference;
    private final List<double[]> offsets;
    private final List<Dynamics> models;

    private final ModelValues values;
    private final Weights weights;
    private final Terminal terminal;

    /** Those that are not simply inherited. */
    private final Map<String, Limit> limits = new LinkedHashMap<>();

    /** What does not change with time. */
    private final Scenario scenario;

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
    }

    /** Returns the problem without its horizon and references. */
    LinearMpc problem() {
        LinearMpc problem = LinearMpc.of(models.getFirst(), weights).terminal(terminal);
        for (Map.Entry<String, Limit> limit : limits.entrySet()) {
            problem = problem.limit(limit.getKey(), limit.getValue());
        }
        return problem;
    }

    /** Returns each step's dynamics, with the disturbance. */
    List<Dynamics> plants() throws IOException {
        return values.has("disturbance") ? dynamics(sum(offsets, values.path("disturbance", states))) : models;
    }

    boolean changesAt(long time) {
        return time < Math.max(models.size(), Math.max(stateReference.size(), inputReference.size()));
    }

    /** Returns a problem with the references and offsets from a time on. */
    LinearMpc from(long time, LinearMpc problem) {
        int horizon = problem.horizon();
        LinearMpc moved = problem.dynamics(window(models, time, horizon))
                .stateReference(vectors(stateReference, time, horizon + 1));
        return inputReference.isEmpty() ? moved : moved.inputReference(vectors(inputReference, time, horizon));
    }

    /** Returns the scenario from a time on. It differs from the problem only where its own keys say so. */
    Scenario scenarioFrom(long time, int horizon) {
        Scenario moved = values.gives("A", "B", "c") ? scenario.dynamics(window(models, time, horizon)) : scenario;
        moved = values.gives("xref") ? moved.stateReference(vectors(stateReference, time, horizon + 1)) : moved;
        return values.gives("uref") ? moved.inputReference(vectors(inputReference, time, horizon)) : moved;
    }

    private Scenario scenario() throws IOException {
        Scenario own = Scenario.of(values.has("probability") ? values.number("probability") : 1);
        own = values.gives("Q", "R", "S") ? own.weights(weights) : own;
        own = values.gives("terminal") ? own.terminal(terminal) : own;
        for (Map.Entry<String, Limit> limit : limits.entrySet()) {
            own = own.limit(limit.getKey(), limit.getValue());
        }
        return own;
    }

    private List<Dynamics> dynamics(List<double[]> offsets) throws IOException {
        Dynamics linear = Dynamics.of(values.matrix("A", states, states), values.matrix("B", states, inputs));
        if (!values.has("continuous_dt")) {
            return offsets.stream().map(linear::withOffset).toList();
        }
        double period = values.number("continuous_dt");
        Dynamics sampled = linear.discretised(period);
        return offsets.stream()
                .map(c -> sampled.withOffset(
                        linear.withOffset(c).discretised(period).offset()))
                .toList();
    }

    private Weights weights() throws IOException {
        Weights weights = Weights.of(values.matrix("Q", states, states), values.matrix("R", inputs, inputs));
        return values.has("S") ? weights.withRate(values.matrix("S", inputs, inputs)) : weights;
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
        Bounds bounds = bounds(signal, size);
        Limit hard = kind.apply(bounds.lower(), bounds.upper());
        double[] penalty = values.vector(signal + "soft", 2, 0);
        boolean rowsDiffer = name.equals("y") && values.gives("C", "D");
        if (rowsDiffer || values.gives(signal + "min", signal + "max", signal + "soft")) {
            limits.put(name, values.has(signal + "soft") ? hard.soft(penalty[0], penalty[1]) : hard);
        }
    }

    private Bounds bounds(String signal, int size) throws IOException {
        double[] lower = values.vector(signal + "min", size, Double.NEGATIVE_INFINITY);
        double[] upper = values.vector(signal + "max", size, Double.POSITIVE_INFINITY);
        Validation.requireBounds(signal + "min", lower, signal + "max", upper, size);
        Validation.copyBounds(lower, lower);
        Validation.copyBounds(upper, upper);
        return new Bounds(lower, upper);
    }

    private static List<double[]> sum(List<double[]> a, List<double[]> b) {
        return IntStream.range(0, Math.max(a.size(), b.size()))
                .mapToObj(step -> {
                    double[] sum = at(a, step).clone();
                    Arrays.setAll(sum, i -> sum[i] + at(b, step)[i]);
                    return sum;
                })
                .toList();
    }

    private static double[][] vectors(List<double[]> path, long time, int stages) {
        return window(path, time, stages).toArray(double[][]::new);
    }

    private static <T> List<T> window(List<T> path, long time, int stages) {
        int length = time >= path.size() - 1 ? 1 : stages;
        return IntStream.range(0, length)
                .mapToObj(stage -> at(path, time + stage))
                .toList();
    }

    static <T> T at(List<T> path, long time) {
        return path.get((int) Math.min(time, path.size() - 1));
    }
}
