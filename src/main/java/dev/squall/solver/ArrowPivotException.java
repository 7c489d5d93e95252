package dev.squall.solver;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.qp.InvalidProblemException;

/** A block-arrow matrix that is not positive definite, with the block where its factorisation broke down. */
public final class ArrowPivotException extends InvalidProblemException {
    private static final long serialVersionUID = 1;

    private final int scenario;
    private final int stage;

    ArrowPivotException(int scenario, int stage) {
        super("the matrix is not positive definite: its factorisation broke down at "
                + (scenario == ArrowSchedule.NONE ? "the root" : "scenario " + scenario + ", stage " + stage));
        this.scenario = scenario;
        this.stage = stage;
    }

    /** Returns the first scenario that failed, counted from 0, or -1 for the root. */
    public int scenario() {
        return scenario;
    }

    /** Returns the stage that failed, counted from 0, or -1 for the root. */
    public int stage() {
        return stage;
    }
}
