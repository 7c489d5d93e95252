package dev.squall.io;

import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A control problem and the plant to try it on, read from a model file. Steps count from 0. */
public final class ModelFile {
    private static final double OFFSET_GAIN = 0.5;

    /** The bounds of a signal, infinite where there is none. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Bounds(double[] lower, double[] upper) {}

    private final ModelValues values;
    private final int delay;
    private final double[] start;
    private final double[] inputBefore;
    private final ModelFuture common;
    private final List<ModelFuture> scenarios;
    private final List<Dynamics> plants;
    private final LinearMpc first;

    private ModelFile(ModelValues values) throws IOException {
        this.values = values;
        values.require("A", "B", "Q", "R", "horizon", "x0");
        int states = values.order("A");
        int inputs = values.columns("B", states);
        delay = values.has("delay") ? values.count("delay") : 0;
        start = values.vector("x0", states, 0);
        inputBefore = values.vector("u_before", inputs, 0);
        common = new ModelFuture(values, states, inputs);
        plants = common.plants();
        scenarios = readScenarios();
        first = from(0, withOptions(common.problem()));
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
        long time = (long) step + delay;
        return step > 0 && (common.changesAt(time) || scenarios.stream().anyMatch(each -> each.changesAt(time)));
    }

    /** Returns a problem with the paths as they lie ahead of a step. */
    public LinearMpc from(int step, LinearMpc problem) {
        long time = (long) step + delay;
        LinearMpc moved = common.from(time, problem);
        return scenarios.isEmpty()
                ? moved
                : moved.scenarios(scenarios.stream()
                        .map(each -> each.scenarioFrom(time, problem.horizon()))
                        .toList());
    }

    /** Returns the true dynamics at a step, with any disturbance that the controller is not told of. */
    public Dynamics plantAt(int step) {
        return Timeline.at(plants, step);
    }

    public double[] stateReferenceAt(int step) {
        return Timeline.at(common.stateReference, step).clone();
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

    public Bounds stateBoundsAt(int step) {
        return Timeline.at(common.stateBounds, step);
    }

    /** Returns the bounds on the input that is chosen at a step. */
    public Bounds inputBoundsAt(int step) {
        return Timeline.at(common.inputBounds, (long) step + delay);
    }

    private LinearMpc withOptions(LinearMpc plain) throws IOException {
        LinearMpc problem = plain.horizon(values.count("horizon")).delay(delay);
        values.requireWith("shared_steps", "scenarios");
        if (values.has("shared_steps")) {
            problem = problem.sharedSteps(values.count("shared_steps"));
        }
        if (values.has("blocks")) {
            problem = problem.moveBlocks(values.counts("blocks"));
        }
        values.requireWith("offset_gain", "offset_free");
        if (values.has("offset_free")) {
            double gain = values.has("offset_gain") ? values.number("offset_gain") : OFFSET_GAIN;
            problem = problem.offsetFree(values.rows("offset_free", common.states), gain);
        }
        return problem;
    }

    private List<ModelFuture> readScenarios() throws IOException {
        List<ModelFuture> futures = new ArrayList<>();
        for (ModelValues scenario : values.scenarios()) {
            try {
                futures.add(new ModelFuture(scenario, common.states, common.inputs));
            } catch (InvalidProblemException e) {
                throw new InvalidProblemException("scenario " + futures.size() + ": " + e.getMessage());
            }
        }
        return futures;
    }
}
