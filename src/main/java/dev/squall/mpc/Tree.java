package dev.squall.mpc;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.InvalidProblemException;
import java.util.Arrays;

/**
 * Where the states and inputs of scenarios lie among the variables of their QP. The root holds the shared inputs, and
 * each stage from 1 on holds a state and then an input. Where that input is shared, its place is left idle.
 */
final class Tree {
    final ArrowShape shape;
    final int shared;

    private final int states;
    private final int inputs;

    Tree(Description description, int scenarios, int shared) {
        this.shared = shared;
        states = description.states;
        inputs = description.inputs;
        if (states + inputs > ArrowShape.MAX_BLOCK_SIZE) {
            throw new InvalidProblemException("a model with scenarios may have at most " + ArrowShape.MAX_BLOCK_SIZE
                    + " states and inputs together, but has " + (states + inputs));
        }
        int block = shared < description.horizon ? states + inputs : states;
        shape = new ArrowShape(scenarios, description.horizon, block, states, shared * inputs, shared);
    }

    /** Returns the first variable of the state at a stage 1…N. */
    int state(int scenario, int stage) {
        return shape.unknownAt(scenario, stage - 1);
    }

    /** Returns the first variable of the input at a stage 0…N−1. */
    int input(int scenario, int stage) {
        return stage < shared ? stage * inputs : state(scenario, stage) + states;
    }

    /** Returns the variables' lower or upper bounds, by the sign: 0 for an idle variable, and otherwise none. */
    double[] reach(int sign) {
        double[] bounds = new double[shape.unknowns()];
        Arrays.fill(bounds, sign * Double.POSITIVE_INFINITY);
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 1; stage < shared; stage++) {
                Arrays.fill(bounds, state(scenario, stage) + states, state(scenario, stage + 1), 0);
            }
        }
        return bounds;
    }
}
