package dev.squall.mpc;

import static dev.squall.mpc.Products.less;

import dev.squall.engine.VectorMath;
import dev.squall.qp.Validation;

/** Measures a step of a closed loop by the first stage of a problem. */
public final class Score {
    private final Description description;
    private final Targets targets;

    public Score(LinearMpc problem) {
        description = problem.description.complete();
        targets = new Targets(description.states, description.inputs);
        targets.moveTo(description, 0, new double[description.states]);
    }

    /** Returns {@code x'Qx + u'Ru + Δu'SΔu}, from the references and the input before. Soft limits add nothing. */
    public double cost(double[] state, double[] before, double[] input) {
        requireLengths(state, before, input);
        Weights weights = description.weights.at(0);
        double cost = square(weights.q, less(state, targets.state)) + square(weights.r, less(input, targets.input));
        return weights.s == null ? cost : cost + square(weights.s, less(input, before));
    }

    /** Returns the most by which any limit, hard or soft, is exceeded. Those on states alone judge the next state. */
    public double violation(double[] state, double[] before, double[] input, double[] next) {
        requireLengths(state, before, input);
        Validation.requireLength("the next state", next, description.states);
        double most = 0;
        for (Schedule<Limit> schedule : description.limits.values()) {
            int stage = schedule.at(0).signal.firstStage();
            Limit limit = description.limitAt(schedule, stage);
            if (limit != null) {
                double[] values = values(limit.signal, stage == 0 ? state : next, before, input);
                for (int i = 0; i < values.length; i++) {
                    most = Math.max(most, Math.max(limit.lower[i] - values[i], values[i] - limit.upper[i]));
                }
            }
        }
        return most;
    }

    private void requireLengths(double[] state, double[] before, double[] input) {
        Validation.requireLength("the state", state, description.states);
        Validation.requireLength("the input before", before, description.inputs);
        Validation.requireLength("the input", input, description.inputs);
    }

    private static double[] values(Signal signal, double[] state, double[] before, double[] input) {
        return switch (signal.kind()) {
            case STATE -> state;
            case INPUT -> input;
            case RATE -> less(input, before);
            case ROWS -> {
                double[] values = new double[signal.size()];
                if (signal.c() != null) {
                    signal.c().times(1, state, values, 0);
                }
                if (signal.d() != null) {
                    signal.d().times(1, input, values, 0);
                }
                yield values;
            }
        };
    }

    private static double square(Block weight, double[] vector) {
        double[] weighted = new double[vector.length];
        weight.times(1, vector, weighted, 0);
        return VectorMath.dot(weighted, 0, vector, vector.length);
    }
}
