package dev.squall.engine;

/**
 * The vectors of a {@link Machine}. Entry i of vector v is {@code state[v * stride + i]}; vector 0 holds the registers.
 * They are ints, not an enum, because kernels need compile-time constants.
 */
public final class Vec {
    /** The linear cost; 0 from n on. */
    public static final int Q = 1;

    public static final int LOWER = 2;
    public static final int UPPER = 3;

    /** The least scale on which a row's feasibility is judged. */
    public static final int SIZE = 4;

    /** 1 where a variable's bounds may stand for rows of the caller's A, else 0. */
    public static final int FOLDED = 5;

    /** Ruiz's factors: D for the variables, then E for the rows of C. */
    public static final int SCALE = 6;

    /** What equilibration multiplies a row of G by: 1/D, then E. */
    public static final int WEIGHT = 7;

    /** The rows' values Gx: x, then Cx. */
    public static final int X = 8;

    /** The rows' multipliers. */
    public static final int Y = 9;

    /** The point within its bounds that each row is drawn to. */
    public static final int S = 10;

    public static final int PX = 11;
    public static final int CY = 12;
    public static final int PREVIOUS_X = 13;
    public static final int PREVIOUS_Y = 14;
    public static final int BEST_X = 15;
    public static final int BEST_Y = 16;

    /** The diagonal of {@link Op.Factor}, and ρ in {@link Op.Iterate}. */
    public static final int PENALTY = 17;

    // See Op.Iterate.
    public static final int GRADIENT = 18;
    public static final int PULL = 19;
    public static final int OFFSET = 20;

    /** A direction for X and Y, and the correction to it that is being solved for. */
    public static final int DX = 21;

    public static final int DY = 22;
    public static final int RHS = 23;

    /** Products on their way to a sweep: with P, and with C' then C. */
    public static final int BY_P = 24;

    public static final int BY_C = 25;

    /** The summed magnitudes of such products' terms. */
    public static final int TERMS_P = 26;

    public static final int TERMS_C = 27;

    /** The metric of a row that is held at S; 0 for any other. */
    public static final int STIFFNESS = 28;

    /** A soft row's weights. The linear one is infinite for a hard row. */
    public static final int SOFT_LINEAR = 29;

    public static final int SOFT_QUADRATIC = 30;

    // See Op.Iterate.
    public static final int CAP = 31;
    public static final int GIVE = 32;

    /** The first of eight vectors for each side of a row: see {@link NewtonRules}. */
    public static final int LOWER_SIDE = 33;

    public static final int UPPER_SIDE = 41;

    /** The first of the vectors that a sweep reduces. */
    public static final int TALLY = 49;

    public static final int TALLIES = 12;
    public static final int COUNT = TALLY + TALLIES;

    private Vec() {}

    /** Returns a stride for N rows: room for the registers, and an odd number of cache lines. */
    public static int stride(int rows) {
        return (Math.ceilDiv(Math.max(rows, Reg.COUNT), 8) | 1) * 8;
    }
}
