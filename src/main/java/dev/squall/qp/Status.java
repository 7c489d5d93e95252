package dev.squall.qp;

/** A claim about the returned vectors, in the caller's units. */
public enum Status {
    /** The point passes the feasibility, stationarity, complementarity and gap tests at the tolerance. */
    SOLVED,
    /** No point meets the constraints; the certificate proves it. */
    INFEASIBLE,
    /** The objective falls without end along the certificate. */
    UNBOUNDED,
    /** P has an eigenvalue below -1e-5 times its largest in magnitude. */
    NONCONVEX,
    /** Progress ended at a point that is feasible at the tolerance and passes the other tests at 1000 times it. */
    INACCURATE,
    /** The iterations ran out; the point is the best so far. */
    ITERATION_LIMIT,
    /** The time ran out; the point is the best so far. */
    TIME_LIMIT,
    /** The arithmetic broke down; the point is the best so far. */
    NUMERICAL_FAILURE
}
