package dev.squall.demo;

import dev.squall.io.ModelFile;
import dev.squall.mpc.Controller;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Step;
import dev.squall.mpc.Violation;
import dev.squall.qp.Settings;
import dev.squall.qp.Validation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;

/** A model file's controller in closed loop with its plant, one step at a time. */
public final class ModelRun implements AutoCloseable {
    /**
     * One step.
     *
     * @param state the state before the step's input is applied
     * @param exceeded the bounds that the step's path exceeds: the slacks of soft limits, and what a failed step left
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Sample(int index, double[] state, Step step, double millis, List<Violation> exceeded) {}

    /** Under a deadline, steps must not be late for want of compiled code. */
    private static final Duration WARM_UP = Duration.ofSeconds(2);

    private final ModelFile model;
    private final Controller controller;
    private final StepLog log;
    private final Queue<double[]> delayed;
    private double[] state;
    private double[] sent;

    public ModelRun(ModelFile model, Settings settings, int mostSteps) {
        this.model = model;
        log = new StepLog(mostSteps);
        state = model.start();
        sent = model.inputBefore();
        delayed = new ArrayDeque<>(Collections.nCopies(model.delay(), sent));
        controller = model.problem().settings(settings).build(state);
        if (!settings.timeLimit().equals(Settings.defaults().timeLimit())) {
            LinearMpc first = controller.problem();
            controller.warmUp(WARM_UP, state, first, model.from(first.horizon(), first));
        }
    }

    /** Returns the controller, to ask about its last step. */
    public Controller controller() {
        return controller;
    }

    public StepLog log() {
        return log;
    }

    /** Tells whether the state has grown past what a controller takes, so that no further step can be made. */
    public boolean hasDiverged() {
        return !Arrays.stream(state).allMatch(entry -> Math.abs(entry) < Validation.INFINITE_BOUND);
    }

    public Sample step() {
        int index = log.steps();
        Step step = log.time(() -> {
            if (model.changesAt(index)) {
                controller.update(model.from(index, controller.problem()));
            }
            return controller.step(state, sent);
        });
        Sample sample = new Sample(
                index,
                state,
                step,
                log.lastMillis(),
                controller.lastIterate().orElseThrow().violations());
        sent = step.input();
        delayed.add(sent);
        state = model.plantAt(index).next(state, delayed.remove());
        return sample;
    }

    @Override
    public void close() {
        controller.close();
    }
}
