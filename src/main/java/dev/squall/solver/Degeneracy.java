package dev.squall.solver;

/** A reason why a solution may have no derivative. */
public enum Degeneracy {
    /** A bound is reached but not pressed on, or a soft one is about to give way. The gradient is that of one side. */
    KINK,
    /** The active rows depend on each other. Those that the earlier ones imply get no gradient. */
    DEPENDENT_ROWS,
    /** The solution is not unique. The gradient holds still some variables that are free to move. */
    FLAT
}
