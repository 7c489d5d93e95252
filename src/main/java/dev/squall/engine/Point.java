package dev.squall.engine;

import dev.squall.qp.StoppingRule;

/** The host's view of a machine's current point: how good it is, and the way back to the best one of this solve. */
public final class Point {
    private final Machine machine;

    private double constant;
    private double leastCostScale = 1;
    private double feasibility;
    private double optimality;
    private double bestError;

    public Point(Machine machine) {
        this.machine = machine;
    }

    /** Starts a solve, with no best point yet, for an objective with this constant and least scale. */
    public void begin(double constant, double leastCostScale) {
        this.constant = constant;
        this.leastCostScale = leastCostScale;
        machine.set(Reg.COST_SIZE, leastCostScale);
        forgetBest();
    }

    /** Moves to the host's x and multipliers, of N entries each, and judges them. */
    public void moveTo(double[] x, double[] y) {
        machine.write(Vec.BEST_X, x);
        machine.write(Vec.BEST_Y, y);
        machine.run(Program.RECEIVE_POINT);
        forgetBest();
        returnToBest();
    }

    /** Tells whether any point of this solve has been finite. */
    public boolean hasBest() {
        return bestError < Double.POSITIVE_INFINITY;
    }

    /** Returns to the best point and judges it with the allowance for round-off. It can then be read. */
    public void returnToBest() {
        runAndJudge(Program.RESTORE);
    }

    /** Fetches Gx and the multipliers after {@link #returnToBest} or a block of ADMM. */
    public void read(double[] x, double[] y) {
        machine.read(Vec.X, x);
        machine.read(Vec.Y, y);
    }

    /** Returns the error of the feasibility test. */
    public double feasibility() {
        return feasibility;
    }

    /** Returns the largest error of the other tests. */
    public double optimality() {
        return optimality;
    }

    /** Returns the smallest tolerance at which the point is solved, or NaN if it is not finite. */
    public double error() {
        return Math.max(feasibility, optimality);
    }

    public double stationarity() {
        return judged(JudgeRules.STATIONARITY);
    }

    public double objective() {
        return 0.5 * judged(JudgeRules.QUADRATIC) + judged(JudgeRules.LINEAR) + constant;
    }

    public double dualResidual() {
        return judged(JudgeRules.DUAL_RESIDUAL);
    }

    public double gap() {
        return Math.abs(judged(JudgeRules.QUADRATIC) + judged(JudgeRules.LINEAR) + judged(JudgeRules.SUPPORT));
    }

    /**
     * Returns how far ADMM's primal side lags its dual side: the geometric mean of their ratio in equilibrated norms, which
     * is steady, and in the stopping tests, which see the row that holds the solve back. May be NaN.
     */
    public double imbalance() {
        double scaled = (judged(JudgeRules.SCALED_PRIMAL) / judged(JudgeRules.SCALED_PRIMAL_NORM))
                / (judged(JudgeRules.SCALED_DUAL) / judged(JudgeRules.SCALED_DUAL_NORM));
        return Math.sqrt(scaled * Math.max(feasibility, judged(JudgeRules.COMPLEMENTARITY)) / stationarity());
    }

    double leastCostScale() {
        return leastCostScale;
    }

    /** Runs a program that keeps the point if it is the best, then leaves it for one that is not judged. */
    void leave(Program program) {
        machine.run(program);
        machine.set(Reg.KEEP, 0);
    }

    /** Runs a program that keeps the point if it is the best, moves it and ends in the stopping tests. */
    void runAndJudge(Program program) {
        machine.run(program);
        double terms = judged(JudgeRules.GAP_TERMS);
        double gapError = StoppingRule.error(gap(), Math.max(leastCostScale, Math.abs(objective())), terms);
        feasibility = Double.isFinite(terms) ? judged(JudgeRules.FEASIBILITY) : Double.NaN;
        optimality = Math.max(gapError, Math.max(stationarity(), judged(JudgeRules.COMPLEMENTARITY)));
        boolean best = error() <= bestError && error() < Double.POSITIVE_INFINITY;
        bestError = best ? error() : bestError;
        machine.set(Reg.KEEP, best ? 1 : 0);
    }

    private void forgetBest() {
        bestError = Double.POSITIVE_INFINITY;
        machine.set(Reg.KEEP, 0);
    }

    private double judged(int tally) {
        return machine.get(Reg.JUDGED + tally);
    }
}
