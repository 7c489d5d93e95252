package dev.squall.io;

import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Terminal;
import dev.squall.mpc.Weights;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Validation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** A control problem and the plant to try it on, read from a model file. Steps count from 0. */
public final class ModelFile {
    private static final double OFFSET_GAIN = 0.5;

    /** The bounds of a signal, infinite where there is none. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Bounds(double[] lower, double[] upper) {}

    private final ModelValues values;
    private final int states;
    private final int inputs;
    private final int delay;
    private final double[] start;
    private final double[] inputBefore;
    private final Bounds stateBounds;
    private final Bounds inputBounds;

    // Each has an entry for every step up to some last one, which holds from then on.
    private final List<Dynamics> models;
    private final List<Dynamics> plants;
    private final List<double[]> stateReference;
    private final List<double[]> inputReference;

    private final LinearMpc first;

    private ModelFile(ModelValues values) throws IOException {
        this.values = values;
        values.require("A", "B", "Q", "R", "horizon", "x0");
        states = values.order("A");
        inputs = values.columns("B", states);
        delay = values.has("delay") ? values.count("delay") : 0;
        start = values.vector("x0", states, 0);
        inputBefore = values.vector("u_before", inputs, 0);
        stateBounds = bounds("x", states);
        inputBounds = bounds("u", inputs);
        stateReference = values.path("xref", states);
        inputReference = values.has("uref") ? values.path("uref", inputs) : List.of();
        List<double[]> offsets = values.path("c", states);
        models = dynamics(offsets);
        plants = values.has("disturbance") ? dynamics(sum(offsets, values.path("disturbance", states))) : models;
        first = from(0, withLimits(withOptions(LinearMpc.of(models.getFirst(), weights()))));
    }

    /**
     * Reads a JSON model file and the CSV files that it names.
     *
     * @throws InvalidProblemException naming the file, the place and the cause, if it cannot be read or is not valid
     */
    public static ModelFile read(Path file) {
        return Reading.of(file, () -> new ModelFile(new ModelValues(file)));
    }

    /** Returns the model file itself and the CSV files that it names. */
    public List<Path> sources() {
        return values.sources();
    }

    /** Returns the problem of step 0. */
    public LinearMpc problem() {
        return first;
    }

    /** Tells whether a step's problem differs from that of the step before. */
    public boolean changesAt(int step) {
        int longest = Math.max(models.size(), Math.max(stateReference.size(), inputReference.size()));
        return step > 0 && (long) step + delay < longest;
    }

    /** Returns a problem with the references and offsets that lie ahead of a step. */
    public LinearMpc from(int step, LinearMpc problem) {
        long time = (long) step + delay;
        int horizon = problem.horizon();
        LinearMpc moved = problem.dynamics(window(models, time, horizon))
                .stateReference(window(stateReference, time, horizon + 1).toArray(double[][]::new));
        return inputReference.isEmpty()
                ? moved
                : moved.inputReference(window(inputReference, time, horizon).toArray(double[][]::new));
    }

    /** Returns the true dynamics at a step, with any disturbance that the controller is not told of. */
    public Dynamics plantAt(int step) {
        return at(plants, step);
    }

    public double[] stateReferenceAt(int step) {
        return at(stateReference, step).clone();
    }

    /** Returns the steps from the choice of an input to its effect. */
    public int delay() {
        return delay;
    }

    public double[] start() {
        return start.clone();
    }

    /** Returns the input that was applied before step 0. */
    public double[] inputBefore() {
        return inputBefore.clone();
    }

    public Bounds stateBounds() {
        return stateBounds;
    }

    public Bounds inputBounds() {
        return inputBounds;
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

    private LinearMpc withOptions(LinearMpc plain) throws IOException {
        LinearMpc problem = plain.horizon(values.count("horizon")).delay(delay).terminal(terminal());
        if (values.has("blocks")) {
            problem = problem.moveBlocks(values.counts("blocks"));
        }
        values.requireWith("offset_gain", "offset_free");
        if (values.has("offset_free")) {
            double gain = values.has("offset_gain") ? values.number("offset_gain") : OFFSET_GAIN;
            problem = problem.offsetFree(values.rows("offset_free", states), gain);
        }
        return problem;
    }

    private Terminal terminal() throws IOException {
        if (values.has("terminal")) {
            return Terminal.of(values.matrix("terminal", states, states));
        }
        return values.hasStageTerminal() ? Terminal.stage() : Terminal.riccati();
    }

    private LinearMpc withLimits(LinearMpc free) throws IOException {
        LinearMpc problem = limited(free, "input", "u", inputs, Limit::onInputs);
        problem = limited(problem, "state", "x", states, Limit::onStates);
        problem = limited(problem, "rate", "du", inputs, Limit::onRates);
        problem = limited(
                problem,
                "terminal",
                "xN",
                states,
                (lower, upper) -> Limit.onStates(lower, upper).atEnd());
        values.requireWith("C", "ymin", "ymax");
        values.requireWith("D", "ymin", "ymax");
        for (String key : List.of("ymin", "ymax", "ysoft")) {
            values.requireWith(key, "C", "D");
        }
        if (!values.has("D")) {
            if (!values.has("C")) {
                return problem;
            }
            DMatrixRMaj c = values.rows("C", states);
            return limited(problem, "y", "y", c.numRows, (lower, upper) -> Limit.onStates(c, lower, upper));
        }
        DMatrixRMaj d = values.rows("D", inputs);
        if (!values.has("C")) {
            return limited(problem, "y", "y", d.numRows, (lower, upper) -> Limit.onInputs(d, lower, upper));
        }
        DMatrixRMaj c = values.matrix("C", d.numRows, states);
        return limited(problem, "y", "y", d.numRows, (lower, upper) -> Limit.onBoth(c, d, lower, upper));
    }

    /** Adds the limit that the keys {@code min}, {@code max} and {@code soft} of a signal describe, if any. */
    private LinearMpc limited(
            LinearMpc problem, String name, String signal, int size, BiFunction<double[], double[], Limit> kind)
            throws IOException {
        values.requireWith(signal + "soft", signal + "min", signal + "max");
        if (!values.has(signal + "min") && !values.has(signal + "max")) {
            return problem;
        }
        Bounds bounds = bounds(signal, size);
        Limit hard = kind.apply(bounds.lower(), bounds.upper());
        double[] penalty = values.vector(signal + "soft", 2, 0);
        return problem.limit(name, values.has(signal + "soft") ? hard.soft(penalty[0], penalty[1]) : hard);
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

    private static <T> List<T> window(List<T> path, long time, int stages) {
        int length = time >= path.size() - 1 ? 1 : stages;
        return IntStream.range(0, length)
                .mapToObj(stage -> at(path, time + stage))
                .toList();
    }

    private static <T> T at(List<T> path, long time) {
        return path.get((int) Math.min(time, path.size() - 1));
    }
}
