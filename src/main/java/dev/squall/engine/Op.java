package dev.squall.engine;

import java.util.List;

/** One step of a {@link Program}. Operands are {@link Vec vectors}. A backend may fuse steps, and defines no logic. */
public sealed interface Op {
    /** An operand that is left out. */
    int NONE = -1;

    /** Takes the staged values of these vectors from the host. */
    record Receive(List<Integer> vectors) implements Op {}

    /** Makes these vectors readable by the host. Always the last step. */
    record Send(List<Integer> vectors) implements Op {}

    /**
     * Calls {@link Rules#apply} for each of the N rows, in any order. The rule leaves a value in each of the first
     * {@code maxima + sums} vectors from {@link Vec#TALLY}. These are then reduced over the rows into consecutive
     * registers from {@code register}: first the maxima, none below 0, then the sums. Sums are taken in a fixed order and
     * keep a NaN; maxima need not.
     */
    record Sweep(int rule, int register, int maxima, int sums) implements Op {
        /** A sweep that reduces nothing. */
        public Sweep(int rule) {
            this(rule, 0, 0, 0);
        }
    }

    /** How a product combines its terms. */
    enum Fold {
        SUM,
        SUM_OF_MAGNITUDES,
        LARGEST_MAGNITUDE
    }

    /**
     * Up to three independent products: {@code px[0,n) = P x[0,n)}, {@code cx[n,N) = C x[0,n)} and
     * {@code cy[0,n) = C' y[n,N)}. Other entries are kept, so {@code cx} may be {@code x}.
     */
    record Multiply(Fold fold, int x, int y, int px, int cx, int cy) implements Op {}

    /**
     * Factors {@code K = P + G' diag(PENALTY) G}, leaving out P or the rows of C if so told. Sets {@link Reg#FAILED} to 1
     * if a pivot is not positive or is NaN, and otherwise to 0. After a failure, later steps may give any numbers.
     */
    record Factor(boolean withCost, boolean withRows) implements Op {}

    /** Replaces {@code vector[0,n)} by K⁻¹ times it, for the last factorisation. */
    record Solve(int vector) implements Op {}

    /** Stores the operator {@code W = G K⁻¹ G'} of the last factorisation in slot {@link Reg#SLOT}, and spends the factor. */
    record Invert() implements Op {}

    /**
     * Runs {@link Reg#STEPS} iterations of ADMM, from 1 to {@link Machine#blockLength}, with the operator in slot {@link Reg#SLOT}. They
     * solve for a correction to the anchor X, so error in W slows them but does not move their fixed point. With ρ for
     * PENALTY and f for {@link DenseShape#firstRow}:
     *
     * <pre>
     * base = X − W[:, 0:n] GRADIENT[0:n]
     * repeat   t = base + W[:, f:N] PULL[f:N], and then in each row from f on
     *          ζ = S + α(t − S) + Y/ρ,   p = min(max(ζ, LOWER), UPPER)
     *          S = p + GIVE·((ζ − p) − min(max(ζ − p, −CAP), CAP))          CAP is infinite in a hard row
     *          Y = ρ(ζ − S),   PULL = ρS − Y + OFFSET
     * X[0:n] = the last t[0:n]
     * </pre>
     *
     * A backend may stop after an iteration in which every {@code |t − S|}, with the old S, is at most
     * {@link Reg#SETTLED} times {@code max(SIZE, |S|)}. It sets {@link Reg#STEPS_DONE}, and may overwrite PULL, X[n:N) and
     * the tally vectors.
     *
     * <p>If {@link Reg#ROUNDING} is 1, it may find t after the first iteration as the first t, plus a rounded W times the
     * change in PULL. X is found with W itself. That change is zero at a solution, so the fixed point is exact.
     */
    record Iterate() implements Op {
        /** The longest block, unless a machine has its own length. */
        public static final int MOST = 24;

        /** The over-relaxation α. */
        public static final double RELAXATION = 1.6;
    }
}
