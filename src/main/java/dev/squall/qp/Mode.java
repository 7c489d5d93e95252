package dev.squall.qp;

/** How ADMM applies its operator. Every mode gives the same iterates, up to round-off. */
public enum Mode {
    /** The engine chooses from the problem's shape. */
    AUTO,
    /** One product with the stacked operator, over all variables and dense rows. */
    SINGLE_KERNEL,
    /** One product for the variables, then one for the dense rows: smaller when those are many. */
    TWO_KERNELS,
    /** One product over the constraints alone. When variables have bounds this is the stacked operator. */
    CONSTRAINT_SPACE,
    /** One work-group runs a whole block of constraint-space iterations: for small problems. */
    PERSISTENT
}
