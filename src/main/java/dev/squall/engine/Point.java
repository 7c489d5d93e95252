package dev.squall.engine;

/** The host's view of a machine's current point: how good it is, and the way back to the best one of this solve. */
public final class Point {
    private final Machine machine;
    private final double[] tallies = new double[Vec.TALLIES];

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

    /** Like {@link #moveTo} on the CPU, but quicker: it makes no allowance for round-off. The point can then be read. */
    public void offer(double[] x, double[] y) {
        machine.write(Vec.X, x);
        machine.write(Vec.Y, y);
        runAndJudge(Program.OFFER);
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
        return tallies[JudgeRules.STATIONARITY];
    }

    public double objective() {
        return Tallies.objective(tallies, constant);
    }

    public double dualResidual() {
        return Tallies.dualResidual(tallies);
    }

    public double gap() {
        return Tallies.gap(tallies);
    }

    /** Returns {@link Tallies#imbalance}. */
    public double imbalance() {
        return Tallies.imbalance(tallies);
    }

    double leastCostScale() {
        return leastCostScale;
    }

    /** Sets the primal and dual proximal weights, which are given for the equilibrated problem. */
    void regularise(double primal, double dual) {
        machine.set(Reg.SIGMA, primal * leastCostScale);
        machine.set(Reg.RHO, leastCostScale / dual);
    }

    /** Runs a program that keeps the point if it is the best, then leaves it for one that is not judged. */
    void leave(Program program) {
        machine.run(program);
        machine.set(Reg.KEEP, 0);
    }

    /** Runs a program that keeps the point if it is the best, moves it and ends in the stopping tests. */
    void runAndJudge(Program program) {
        machine.run(program);
        for (int tally = 0; tally < tallies.length; tally++) {
            tallies[tally] = machine.get(Reg.JUDGED + tally);
        }
        feasibility = Double.isFinite(tallies[JudgeRules.GAP_TERMS]) ? tallies[JudgeRules.FEASIBILITY] : Double.NaN;
        optimality = Tallies.optimality(tallies, leastCostScale, constant);
        boolean best = error() <= bestError && error() < Double.POSITIVE_INFINITY;
        bestError = best ? error() : bestError;
        machine.set(Reg.KEEP, best ? 1 : 0);
    }

    private void forgetBest() {
        bestError = Double.POSITIVE_INFINITY;
        machine.set(Reg.KEEP, 0);
    }
}
