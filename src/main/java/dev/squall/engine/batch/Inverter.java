package dev.squall.engine.batch;

import dev.squall.engine.Engine;
import dev.squall.qp.Matrix;

/** Factors and inverts, on the host, the matrices that a batch shares. That is rare work, so every backend leaves it here. */
public interface Inverter extends Engine {
    /** Tells whether P + shift·I is positive definite. */
    boolean positiveDefinite(Matrix p, double shift, int threads);

    /** Returns {@code G K⁻¹ G'} by rows, for {@code K = P + G' diag(penalty) G}. It is NaN if K cannot be factored. */
    double[] invert(Matrix p, Matrix a, double[] penalty, int threads);
}
