package dev.squall.engine;

/** The registers of a {@link Machine}: inputs, which only the host sets, then outputs, which only programs set. */
public final class Reg {
    /** The least scale on which stationarity is judged: c of the stopping rule. Equilibration divides the cost by it. */
    public static final int COST_SIZE = 0;

    /** What ADMM's penalty is multiplied by in the rows of C. */
    public static final int DENSE_FACTOR = 1;

    /** ADMM's penalty, or that of a row held at S, before the row's weight. */
    public static final int RHO = 2;

    /** The variables' proximal weight, before the row's weight. */
    public static final int SIGMA = 3;

    /** 1 if the current point is the best so far and must be kept before it moves, else 0. */
    public static final int KEEP = 4;

    /** Where a block of ADMM, or pivoting, starts: see {@link AdmmRules}. */
    public static final int ORIGIN = 5;

    // See Op.Iterate.
    public static final int SLOT = 6;
    public static final int STEPS = 7;
    public static final int SETTLED = 8;

    /** The product of slack and multiplier that a step aims at. */
    public static final int TARGET = 9;

    public static final int PRIMAL_STEP = 10;
    public static final int DUAL_STEP = 11;

    /** 1 to screen the last step for a certificate, 0 to screen the point itself. */
    public static final int DIFFERENCE = 12;

    /** 1 if {@link Op.Iterate} may use single precision, else 0. */
    public static final int ROUNDING = 13;

    /** The share of the predictor's second-order term for which the corrector allows. */
    public static final int SECOND_ORDER = 14;

    /** How many registers are inputs, and so the first output. */
    public static final int INPUTS = 16;

    public static final int FAILED = 16;
    public static final int STEPS_DONE = 17;

    /** The first result of the stopping tests: see {@link JudgeRules}. */
    public static final int JUDGED = 18;

    /** The first result of any other sweep. */
    public static final int MEASURED = JUDGED + Vec.TALLIES;

    public static final int COUNT = MEASURED + Vec.TALLIES;

    private Reg() {}
}
