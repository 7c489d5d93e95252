package dev.squall.mpc;

import dev.squall.engine.VectorMath;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state and input that each stage's cost is measured from. What the caller has left open is chosen to hold the state
 * steady, by least squares: the input and, for offset-free tracking, the part of the state that the outputs do not see.
 */
final class Targets {
    final double[] state;
    final double[] input;

    private final double[] drift;
    private final double[] correction;

    private @Nullable Dynamics model;
    private Description.@Nullable OffsetFree tracking;
    private Block remedy = new Block(0, 0);

    Targets(int states, int inputs) {
        state = new double[states];
        input = new double[inputs];
        drift = new double[states];
        correction = new double[inputs + states];
    }

    /** Finds the targets of a stage 0…N. Stage N has the model and input reference of the one before. */
    void moveTo(Description description, int stage, double[] disturbance) {
        int last = Math.min(stage, description.horizon - 1);
        System.arraycopy(description.stateReference.at(stage), 0, state, 0, state.length);
        if (description.inputReference == null) {
            Arrays.fill(input, 0);
        } else {
            System.arraycopy(description.inputReference.at(last), 0, input, 0, input.length);
        }
        Dynamics dynamics = description.dynamics.at(last);
        boolean open = description.inputReference == null || description.offsetFree != null;
        if (open && drifts(dynamics, disturbance)) {
            Arrays.fill(correction, 0);
            remedy(dynamics, description.offsetFree).times(-1, drift, correction, 0);
            VectorMath.addMultiple(1, correction, 0, input, input.length);
            VectorMath.addMultiple(1, correction, input.length, state, state.length);
        }
    }

    private boolean drifts(Dynamics dynamics, double[] disturbance) {
        System.arraycopy(disturbance, 0, drift, 0, drift.length);
        dynamics.advance(state, input, drift);
        boolean drifts = false;
        for (int i = 0; i < drift.length; i++) {
            drift[i] -= state[i];
            drifts |= drift[i] != 0;
        }
        return drifts;
    }

    /** Returns the map from a drift of the state to the least change of the input, then the state, that causes it. */
    private Block remedy(Dynamics dynamics, Description.@Nullable OffsetFree offsetFree) {
        if (model == null || !model.sameMatrices(dynamics) || !Objects.equals(tracking, offsetFree)) {
            model = dynamics;
            tracking = offsetFree;
            remedy = Factors.pseudoInverse(offsetFree == null ? dynamics.b : effects(dynamics, offsetFree.outputs()));
        }
        return remedy;
    }

    private Block effects(Dynamics dynamics, Block outputs) {
        int n = state.length;
        Block unseen = Block.identity(n).addProduct(-1, Factors.pseudoInverse(outputs), outputs);
        Block ofState = Block.product(dynamics.a, unseen).add(-1, unseen, 0, 0);
        return new Block(n, input.length + n).place(dynamics.b, 0, 0).place(ofState, 0, input.length);
    }
}
