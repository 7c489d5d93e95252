package dev.squall.mpc;

import java.util.Arrays;

/**
 * What a controller remembers of earlier steps: the inputs that it has sent, each with the model of the time at which it
 * acts, and the disturbance that explains how the states have differed from their predictions.
 */
final class History {
    final double[] disturbance;

    /** The state at stage 0, then the input before it. */
    final double[] start;

    // Oldest first: the input that has just acted, then those that a delay still holds back.
    private final double[][] inputs;
    private final Dynamics[] models;

    private final double[] lastState;
    private final double[] predicted;
    private boolean begun;

    /** Whether the last step had no state, so that nothing can be predicted from it. */
    private boolean skipped;

    History(Description description) {
        disturbance = new double[description.states];
        start = new double[description.states + description.inputs];
        inputs = new double[description.delay + 1][description.inputs];
        models = new Dynamics[inputs.length];
        lastState = new double[description.states];
        predicted = new double[description.states];
        reset();
    }

    void reset() {
        begun = false;
        Arrays.fill(disturbance, 0);
        for (double[] input : inputs) {
            Arrays.fill(input, 0);
        }
    }

    /** Returns the input last sent: zero before the first. */
    double[] lastInput() {
        return inputs[inputs.length - 1];
    }

    /** Corrects the input last sent. Before the first step, this one is taken to have been sent all along. */
    void correct(double[] applied) {
        for (int i = begun ? inputs.length - 1 : 0; i < inputs.length; i++) {
            System.arraycopy(applied, 0, inputs[i], 0, applied.length);
        }
    }

    /** Takes a measured state, improves the estimate if one is wanted, and finds the start. */
    void observe(Description description, double[] state) {
        int n = state.length;
        if (!begun) {
            Arrays.fill(models, description.dynamics.at(0));
        } else if (description.offsetFree != null && !skipped) {
            predict(0, lastState);
            for (int i = 0; i < n; i++) {
                disturbance[i] += description.offsetFree.gain() * (state[i] - predicted[i]);
            }
        }
        skipped = false;
        System.arraycopy(state, 0, lastState, 0, n);
        System.arraycopy(state, 0, start, 0, n);
        for (int i = 1; i < inputs.length; i++) {
            predict(i, start);
            System.arraycopy(predicted, 0, start, 0, n);
        }
        System.arraycopy(lastInput(), 0, start, n, start.length - n);
    }

    /** Takes the place of {@link #observe} at a step that has no usable state. */
    void skip(Description description) {
        if (!begun) {
            Arrays.fill(models, description.dynamics.at(0));
        }
        skipped = true;
    }

    /** Turns a gradient with respect to the last step's state at stage 0 into one with respect to its measured state. */
    double[] throughDelay(double[] ofStart) {
        double[] gradient = ofStart;
        for (int i = models.length - 2; i >= 0; i--) {
            double[] earlier = new double[gradient.length];
            models[i].a.transposeTimes(1, gradient, earlier);
            gradient = earlier;
        }
        return gradient;
    }

    /** Notes an input that has been sent, and the model of the time at which it acts. */
    void send(double[] input, Dynamics model) {
        int last = inputs.length - 1;
        double[] spent = inputs[0];
        System.arraycopy(inputs, 1, inputs, 0, last);
        System.arraycopy(models, 1, models, 0, last);
        System.arraycopy(input, 0, spent, 0, input.length);
        inputs[last] = spent;
        models[last] = model;
        begun = true;
    }

    private void predict(int index, double[] state) {
        System.arraycopy(disturbance, 0, predicted, 0, predicted.length);
        models[index].advance(state, inputs[index], predicted);
    }
}
