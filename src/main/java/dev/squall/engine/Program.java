package dev.squall.engine;

import static dev.squall.engine.Op.Fold.LARGEST_MAGNITUDE;
import static dev.squall.engine.Op.Fold.SUM;
import static dev.squall.engine.Op.Fold.SUM_OF_MAGNITUDES;
import static dev.squall.engine.Op.NONE;
import static dev.squall.engine.Vec.BEST_X;
import static dev.squall.engine.Vec.BEST_Y;
import static dev.squall.engine.Vec.BY_C;
import static dev.squall.engine.Vec.BY_P;
import static dev.squall.engine.Vec.CY;
import static dev.squall.engine.Vec.DX;
import static dev.squall.engine.Vec.DY;
import static dev.squall.engine.Vec.FOLDED;
import static dev.squall.engine.Vec.LOWER;
import static dev.squall.engine.Vec.PENALTY;
import static dev.squall.engine.Vec.PX;
import static dev.squall.engine.Vec.Q;
import static dev.squall.engine.Vec.RHS;
import static dev.squall.engine.Vec.SCALE;
import static dev.squall.engine.Vec.SIZE;
import static dev.squall.engine.Vec.SOFT_LINEAR;
import static dev.squall.engine.Vec.SOFT_QUADRATIC;
import static dev.squall.engine.Vec.TERMS_C;
import static dev.squall.engine.Vec.TERMS_P;
import static dev.squall.engine.Vec.UPPER;
import static dev.squall.engine.Vec.WEIGHT;
import static dev.squall.engine.Vec.X;
import static dev.squall.engine.Vec.Y;

import dev.squall.engine.Op.Factor;
import dev.squall.engine.Op.Invert;
import dev.squall.engine.Op.Iterate;
import dev.squall.engine.Op.Multiply;
import dev.squall.engine.Op.Receive;
import dev.squall.engine.Op.Send;
import dev.squall.engine.Op.Solve;
import dev.squall.engine.Op.Sweep;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Everything a {@link Machine} does between two visits to the host. The CPU interprets these; a GPU records them. */
@SuppressWarnings("ImmutableEnumChecker") // The lists of steps are unmodifiable.
public enum Program {
    SET_UP(receive(SIZE, FOLDED, SOFT_LINEAR, SOFT_QUADRATIC, Q, LOWER, UPPER), new Sweep(Rules.UNIT_SCALE)),
    EQUILIBRATE(
            new Multiply(LARGEST_MAGNITUDE, SCALE, SCALE, BY_P, BY_C, BY_C),
            new Sweep(Rules.EQUILIBRATE, Reg.MEASURED, 2, 1)),
    TEST_CONVEXITY(new Sweep(Rules.SHIFT), new Factor(true, false)),

    /** Takes a point from the host as the best one. */
    RECEIVE_POINT(receive(BEST_X, BEST_Y)),

    /** Returns to the best point, judges it and sends it. */
    RESTORE(receiveData(), new Sweep(Rules.RESTORE), evaluate(), evaluateTerms(), judgeWithRoundOff(), send(X, Y)),

    ADMM_INVERT(receiveData(), new Sweep(Rules.ADMM_PENALISE), new Factor(true, true), new Invert()),
    ADMM_BLOCK(receiveData(), new Sweep(Rules.ADMM_BEGIN), new Iterate(), evaluate(), judge(Rules.JUDGE), send(X, Y)),

    NEWTON_BEGIN(receiveData(), new Sweep(Rules.NEWTON_BEGIN)),
    NEWTON_SPREAD(new Sweep(Rules.NEWTON_SPREAD, Reg.MEASURED, 2, 2)),
    NEWTON_CENTRE(new Sweep(Rules.NEWTON_CENTRE), evaluate(), evaluateTerms(), judgeWithRoundOff()),
    NEWTON_GUESS(new Sweep(Rules.NEWTON_GUESS), evaluate()),
    NEWTON_FACTOR_AND_AIM(predictor(new Factor(true, true))),
    NEWTON_AIM(predictor()),
    NEWTON_AIM_AGAIN(
            new Sweep(Rules.NEWTON_AIM_AGAIN),
            multiplyDirection(),
            new Sweep(Rules.NEWTON_DEMAND),
            new Solve(RHS),
            rowsOfSolution(),
            new Sweep(Rules.NEWTON_CORRECT),
            multiplyDirection(),
            residual()),
    NEWTON_REFINE(new Solve(RHS), rowsOfSolution(), new Sweep(Rules.NEWTON_CORRECT), multiplyDirection(), residual()),
    NEWTON_ADVANCE(new Sweep(Rules.NEWTON_ADVANCE), evaluate(), evaluateTerms(), judgeWithRoundOff()),

    PIVOT_BEGIN(receiveData(), new Sweep(Rules.PIVOT_BEGIN)),
    PIVOT(new Factor(true, true), forces(), new Sweep(Rules.PIVOT_DEMAND), new Solve(RHS), rowsOfSolution(), move()),
    PIVOT_REFINE(forces(), new Sweep(Rules.PIVOT_DEMAND), new Solve(RHS), rowsOfSolution(), move()),
    /** Judges the point where it stands, and sends it. */
    JUDGE(evaluate(), evaluateTerms(), judgeWithRoundOff(), send(X, Y)),

    /** Judges a point that the host has found. Only the CPU runs it. */
    OFFER(receive(Q, LOWER, UPPER, X, Y), evaluate(), judge(Rules.JUDGE), send(X, Y)),

    /** Measures how nearly the last step, or the point itself, is a certificate. */
    SCREEN(new Sweep(Rules.DRIFT), multiplyDirection(), new Sweep(Rules.SCREEN, Reg.MEASURED, 5, 2)),
    SEND_DRIFT(send(DX, DY, WEIGHT)),

    // The linear system on the host's own vectors: see LinearSystem.
    MULTIPLY(
            receive(DX, DY),
            new Multiply(SUM, DX, DY, BY_P, BY_C, BY_C),
            new Multiply(SUM_OF_MAGNITUDES, DX, DY, TERMS_P, TERMS_C, TERMS_C),
            send(BY_P, BY_C, TERMS_P, TERMS_C)),
    FACTOR(receive(PENALTY), new Factor(true, true)),
    FACTOR_WITHOUT_COST(receive(PENALTY), new Factor(false, true)),
    SOLVE(receive(RHS), new Solve(RHS), rowsOfSolution(), send(RHS));

    /** The programs that any device may be asked to run. */
    public static final List<Program> PORTABLE = List.copyOf(EnumSet.complementOf(EnumSet.of(OFFER)));

    private final List<Op> steps;

    Program(Op... steps) {
        this.steps = List.of(steps);
    }

    public List<Op> steps() {
        return steps;
    }

    private static Op receive(Integer... vectors) {
        return new Receive(List.of(vectors));
    }

    private static Op send(Integer... vectors) {
        return new Send(List.of(vectors));
    }

    private static Op receiveData() {
        return receive(Q, LOWER, UPPER);
    }

    private static Op evaluate() {
        return new Multiply(SUM, X, Y, PX, X, CY);
    }

    private static Op evaluateTerms() {
        return new Multiply(SUM_OF_MAGNITUDES, X, Y, TERMS_P, TERMS_C, TERMS_C);
    }

    private static Op judge(int rule) {
        return new Sweep(rule, Reg.JUDGED, JudgeRules.MAXIMA, JudgeRules.SUMS);
    }

    private static Op judgeWithRoundOff() {
        return judge(Rules.JUDGE_WITH_ROUND_OFF);
    }

    /** Returns the steps of the predictor, with these between setting its penalties and solving. */
    private static Op[] predictor(Op... factoring) {
        List<Op> steps = new ArrayList<>();
        steps.add(new Sweep(Rules.NEWTON_AIM));
        steps.addAll(List.of(factoring));
        steps.addAll(List.of(
                multiplyDirection(),
                new Sweep(Rules.NEWTON_DEMAND),
                new Solve(RHS),
                rowsOfSolution(),
                measure(Rules.NEWTON_PREDICT)));
        return steps.toArray(Op[]::new);
    }

    private static Op multiplyDirection() {
        return new Multiply(SUM, DX, DY, BY_P, NONE, BY_C);
    }

    private static Op forces() {
        return new Multiply(SUM, X, DY, PX, NONE, BY_C);
    }

    private static Op move() {
        return new Sweep(Rules.PIVOT_MOVE, Reg.MEASURED, 0, PivotRules.SUMS);
    }

    private static Op residual() {
        return measure(Rules.NEWTON_RESIDUAL);
    }

    private static Op measure(int rule) {
        return new Sweep(rule, Reg.MEASURED, 4, 4);
    }

    private static Op rowsOfSolution() {
        return new Multiply(SUM, RHS, NONE, NONE, RHS, NONE);
    }
}
