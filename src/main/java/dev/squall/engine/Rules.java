package dev.squall.engine;

/**
 * The arithmetic that is local to a row, written once: the CPU calls it in a loop and kernels inline it.
 *
 * <p>A rule takes a machine's state {@code w}, its stride {@code s}, the number of variables {@code n} and a row
 * {@code i}. It touches that row only, and reads input registers only. So that every backend compiles it correctly it
 * has no loops, early returns, {@code &&} or {@code ||}, and no infinite constants. A kernel inlines every rule before it drops
 * the others, and the compiler gives up after some 1,500 calls, so no large rule is called from two places.
 */
public final class Rules {
    static final int UNIT_SCALE = 0;
    static final int EQUILIBRATE = 1;
    static final int SHIFT = 2;
    static final int JUDGE = 3;
    static final int JUDGE_WITH_ROUND_OFF = 4;
    static final int RESTORE = 5;
    static final int ADMM_PENALISE = 6;
    static final int ADMM_BEGIN = 7;
    static final int DRIFT = 8;
    static final int SCREEN = 9;
    static final int NEWTON_BEGIN = 10;
    static final int NEWTON_SPREAD = 11;
    static final int NEWTON_CENTRE = 12;
    static final int NEWTON_GUESS = 13;
    static final int NEWTON_AIM = 14;
    static final int NEWTON_AIM_AGAIN = 15;
    static final int NEWTON_DEMAND = 16;
    static final int NEWTON_CORRECT = 17;
    static final int NEWTON_ADVANCE = 18;

    static final int PIVOT_BEGIN = 19;
    static final int PIVOT_DEMAND = 20;
    static final int PIVOT_MOVE = 21;
    // These go on to measure the direction.
    static final int NEWTON_PREDICT = 22;
    static final int NEWTON_RESIDUAL = 23;

    private Rules() {}

    /** Applies the rule of a {@link Op.Sweep} to row i. */
    public static void apply(int rule, double[] w, int s, int n, int i) {
        switch (rule) {
            case UNIT_SCALE -> SetupRules.unitScale(w, s, i);
            case EQUILIBRATE -> SetupRules.equilibrate(w, s, n, i);
            case SHIFT -> SetupRules.shift(w, s, n, i);
            case JUDGE, JUDGE_WITH_ROUND_OFF -> JudgeRules.judge(rule, w, s, n, i);
            case RESTORE -> Rows.restoreBest(w, s, i);
            case ADMM_PENALISE -> AdmmRules.penalise(w, s, n, i);
            case ADMM_BEGIN -> AdmmRules.begin(w, s, n, i);
            case DRIFT -> DriftRules.drift(w, s, i);
            case SCREEN -> DriftRules.screen(w, s, n, i);
            case NEWTON_BEGIN -> NewtonStartRules.begin(w, s, i);
            case NEWTON_SPREAD -> NewtonStartRules.spread(w, s, i);
            case NEWTON_CENTRE -> NewtonStartRules.centre(w, s, i);
            case NEWTON_GUESS -> NewtonStartRules.guessActive(w, s, i);
            case NEWTON_AIM -> NewtonRules.aim(w, s, n, i);
            case NEWTON_AIM_AGAIN -> NewtonRules.aimAgain(w, s, i);
            case NEWTON_DEMAND, NEWTON_RESIDUAL -> NewtonRules.demand(w, s, n, i);
            case NEWTON_CORRECT, NEWTON_PREDICT -> NewtonRules.correct(w, s, i);
            case PIVOT_BEGIN, PIVOT_MOVE -> PivotRules.pivot(rule, w, s, n, i);
            case PIVOT_DEMAND -> PivotRules.demand(w, s, n, i);
            default -> NewtonRules.advance(w, s, i);
        }
        if (rule >= NEWTON_PREDICT) {
            NewtonRules.measure(w, s, rule == NEWTON_RESIDUAL ? n : 0, i);
        }
    }
}
