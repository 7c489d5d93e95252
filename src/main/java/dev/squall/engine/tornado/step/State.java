package dev.squall.engine.tornado.step;

/** The array w that the kernels share: registers, then vectors a stride s apart, then the controller's state. */
final class State {
    // Registers that the host sets.
    static final int TOLERANCE = 0;
    static final int LIMIT = 1;
    static final int SETTINGS = 2;

    // Registers that the host reads, in an outbox whose entry 0 counts its runs.
    static final int PHASE = 2;
    static final int ITERATIONS = 3;
    static final int FEASIBILITY = 4;
    static final int GAP = 5;
    static final int OBJECTIVE = 6;
    static final int TERMS = 7;
    static final int REACH = 8;
    static final int REPORTED = 9;

    static final int SCALE = 9;

    /** How many rows the next product takes, which are listed apart. */
    static final int COUNT = 10;

    /** The weighted square of the held rows' residuals. */
    static final int RESIDUAL = 11;

    // Phases: what the operand is.
    static final int FRESH = 0;
    static final int DIRECTED = 1;
    static final int FINISHED = 2;

    // Vectors that the host sets, in the order of its inbox.
    static final int BASE_LOWER = 1;
    static final int BASE_UPPER = 2;
    static final int PRICE = 3;
    static final int SOURCE = 4;
    static final int Y = 5;
    static final int RECEIVED = 5;

    /** Sp, and the bounds on Gz that it leaves. */
    static final int FREE = 6;

    static final int LOWER = 7;
    static final int UPPER = 8;

    /** Gz. */
    static final int VALUE = 9;

    /** 1 for a row that is held at its upper bound, -1 at its lower, and otherwise 0. */
    static final int SIDE = 10;

    /** The multipliers or a direction for them, and their product with {@code H = GG' / scale}. */
    static final int OPERAND = 11;

    static final int PRODUCT = 12;

    /** A row's least scale, its length, and the reciprocal of its entry on H's diagonal, or 0. */
    static final int SIZE = 13;

    static final int LENGTH = 14;
    static final int WEIGHT = 15;

    static final int START = 16;

    private State() {}
}
