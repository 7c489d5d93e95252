package dev.squall.mpc;

import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** The weight on the last state of the horizon. Immutable. */
public final class Terminal {
    /** Where a terminal weight comes from. */
    public enum Kind {
        /** The caller's matrix. */
        MATRIX,
        /** The last stage's Q. */
        STAGE,
        /** The cost of running the last stage's model and weights for ever, without limits. */
        RICCATI,
        /**
         * What {@code RICCATI} becomes where that cost is infinite, as with a gravity state: the same cost over the
         * horizon's length, rounded up to a power of two.
         */
        FINITE_PASS
    }

    final Kind kind;
    final @Nullable Block weight;

    private Terminal(Kind kind, @Nullable Block weight) {
        this.kind = kind;
        this.weight = weight;
    }

    /** Returns the default: the solution of the Riccati equation. */
    public static Terminal riccati() {
        return new Terminal(Kind.RICCATI, null);
    }

    /** Returns the last stage's Q again. */
    public static Terminal stage() {
        return new Terminal(Kind.STAGE, null);
    }

    /** Returns this symmetric positive semidefinite matrix. */
    public static Terminal of(DMatrixRMaj weight) {
        return new Terminal(Kind.MATRIX, Arguments.weight("the terminal weight", weight));
    }

    /** Returns this symmetric positive semidefinite matrix. */
    public static Terminal of(double[][] weight) {
        return of(Arguments.ejml("the terminal weight", weight));
    }

    boolean sameAs(Terminal other) {
        return kind == other.kind && Block.same(weight, other.weight);
    }
}
