package dev.squall.mpc;

import dev.squall.solver.Degeneracy;
import java.util.Set;
import org.ejml.data.DMatrixRMaj;

/**
 * The gradient of a loss on a step's input. Immutable. For a weight it is the symmetric G for which a symmetric change D,
 * made at every stage, changes the loss by {@code Σ Gᵢⱼ Dᵢⱼ}. A terminal weight that follows from the weights moves with
 * them. The inputs sent before and the estimated disturbance are held fixed.
 */
public final class InputGradient {
    private final double[] state;
    private final Block q;
    private final Block r;
    private final Block rate;
    private final Block terminal;
    private final Set<Degeneracy> degeneracies;

    InputGradient(double[] state, Block q, Block r, Block rate, Block terminal, Set<Degeneracy> degeneracies) {
        this.state = state;
        this.q = q;
        this.r = r;
        this.rate = rate;
        this.terminal = terminal;
        this.degeneracies = degeneracies;
    }

    /** Returns why this may not be a derivative. It is one if there is no reason. */
    public Set<Degeneracy> degeneracies() {
        return degeneracies;
    }

    /** Returns the gradient with respect to the measured state. */
    public double[] state() {
        return state.clone();
    }

    public DMatrixRMaj q() {
        return q.toEjml();
    }

    public DMatrixRMaj r() {
        return r.toEjml();
    }

    /** Returns the gradient with respect to the weight on the input's change: zero if the cost has no such weight. */
    public DMatrixRMaj rate() {
        return rate.toEjml();
    }

    /** Returns the gradient with respect to the weight on the last state alone. */
    public DMatrixRMaj terminal() {
        return terminal.toEjml();
    }
}
