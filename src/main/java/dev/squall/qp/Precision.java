package dev.squall.qp;

/** How ADMM's operator is stored. Iterates and stopping tests are in double precision either way. */
public enum Precision {
    /** The engine chooses from the problem's shape. */
    AUTO,
    /** Iterations inside a block read a rounded copy of the operator, until a block makes no progress. */
    SINGLE,
    DOUBLE
}
