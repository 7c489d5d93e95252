package dev.squall.demo;

import dev.squall.io.ModelFile;
import dev.squall.mpc.BatchController;
import dev.squall.mpc.Score;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.Validation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;

/** A model file's controller in closed loop with its plant, from many starts side by side. */
public final class BatchRun implements AutoCloseable {
    /** One closed loop, and its account so far. */
    public static final class Trial {
        private final double[] start;
        private final Queue<double[]> delayed;
        private double[] state;
        private double[] acted;
        private double cost;
        private double violation;
        private int unsolved;

        private Trial(ModelFile model, double[] start) {
            this.start = start.clone();
            state = this.start;
            acted = model.inputBefore();
            delayed = new ArrayDeque<>(Collections.nCopies(model.delay(), acted));
        }

        public double[] start() {
            return start.clone();
        }

        public double[] state() {
            return state.clone();
        }

        /** Returns the sum of the steps' {@link Score#cost costs}: infinity if the state has diverged. */
        public double cost() {
            return hasDiverged() ? Double.POSITIVE_INFINITY : cost;
        }

        /** Returns the most by which any step has exceeded a limit. */
        public double violation() {
            return violation;
        }

        public int unsolvedSteps() {
            return unsolved;
        }

        /** Tells whether the state has grown past what a controller takes. It then stays where it is. */
        public boolean hasDiverged() {
            return !Arrays.stream(state).allMatch(entry -> Math.abs(entry) < Validation.INFINITE_BOUND);
        }
    }

    private final ModelFile model;
    private final BatchController controller;
    private final List<Trial> trials;
    private final double[] sent;
    private int steps;
    private long nanos;

    public BatchRun(ModelFile model, Settings settings, List<double[]> starts) {
        this.model = model;
        trials = starts.stream().map(start -> new Trial(model, start)).toList();
        sent = joined(trial -> trial.acted);
        controller = model.problem().settings(settings).buildBatch(starts.size());
        try {
            controller.prepare(joined(trial -> trial.state));
        } catch (RuntimeException e) {
            controller.close();
            throw e;
        }
    }

    public BatchController controller() {
        return controller;
    }

    public List<Trial> trials() {
        return trials;
    }

    public int steps() {
        return steps;
    }

    /** Returns the mean time in which the controller took a step of all trials. */
    public double meanMillis() {
        return nanos / 1e6 / steps;
    }

    public void step() {
        double[] states = joined(trial -> trial.state);
        long start = System.nanoTime();
        if (model.changesAt(steps)) {
            controller.update(model.from(steps, controller.problem()));
        }
        controller.step(states, sent, sent);
        nanos += System.nanoTime() - start;
        // The controller's problem starts when its input acts, and the score's starts now.
        Score score = new Score(model.from(steps - model.delay(), model.problem()));
        for (int k = 0; k < trials.size(); k++) {
            Trial trial = trials.get(k);
            trial.unsolved += controller.lastStep(k).status() == Status.SOLVED ? 0 : 1;
            if (!trial.hasDiverged()) {
                advance(trial, controller.lastStep(k).input(), score);
            }
        }
        steps++;
    }

    @Override
    public void close() {
        controller.close();
    }

    private void advance(Trial trial, double[] chosen, Score score) {
        trial.delayed.add(chosen);
        double[] input = trial.delayed.remove();
        double[] next = model.plantAt(steps).next(trial.state, input);
        trial.cost += score.cost(trial.state, trial.acted, input);
        trial.violation = Math.max(trial.violation, score.violation(trial.state, trial.acted, input, next));
        trial.acted = input;
        trial.state = next;
    }

    private double[] joined(Function<Trial, double[]> part) {
        return trials.stream().map(part).flatMapToDouble(Arrays::stream).toArray();
    }
}
