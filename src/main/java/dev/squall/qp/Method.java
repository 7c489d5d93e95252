package dev.squall.qp;

/** The algorithm of a solve. */
public enum Method {
    /**
     * ADMM while it is on course to finish early, then pivoting on the active rows, then the interior-point method. A
     * prepared solver may search the active rows first.
     */
    AUTO,
    /** ADMM on pre-inverted operators: the fastest on well-conditioned problems and from a warm start. */
    ADMM,
    /** The proximal interior-point method: a factorisation per iteration, whatever the conditioning. */
    IPM
}
