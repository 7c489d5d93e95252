package dev.squall.mpc;

import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/**
 * The immutable cost of one stage: {@code x'Qx + u'Ru + Δu'SΔu}, with x and u measured from their references and Δu from
 * the input before. Each matrix must be symmetric and positive semidefinite, and is copied.
 */
public final class Weights {
    final Block q;
    final Block r;
    final @Nullable Block s;

    private Weights(Block q, Block r, @Nullable Block s) {
        this.q = q;
        this.r = r;
        this.s = s;
    }

    /** Returns the cost with S = 0. */
    public static Weights of(DMatrixRMaj q, DMatrixRMaj r) {
        return new Weights(Arguments.weight("Q", q).frozen(), Arguments.weight("R", r), null);
    }

    /** Returns the cost with S = 0. */
    public static Weights of(double[][] q, double[][] r) {
        return of(Arguments.ejml("Q", q), Arguments.ejml("R", r));
    }

    /** Returns this cost with the weight S on the change of the input. */
    public Weights withRate(DMatrixRMaj s) {
        Block rate = Arguments.weight("the rate weight", s);
        Arguments.requireShape("the rate weight", rate, r.rows, r.rows);
        return new Weights(q, r, rate);
    }

    /** Returns this cost with the weight S on the change of the input. */
    public Weights withRate(double[][] s) {
        return withRate(Arguments.ejml("the rate weight", s));
    }

    boolean sameMatrices(Weights other) {
        return Block.same(q, other.q) && Block.same(r, other.r) && Block.same(s, other.s);
    }
}
