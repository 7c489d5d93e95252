package dev.squall.engine;

/**
 * The interior-point method's side of a machine, which polishing shares: directions, refinement and step lengths.
 * Regularisation is given for the equilibrated problem; products of slack and multiplier are in the cost's own units.
 */
public final class NewtonStep {

    private final Machine machine;
    private final Point point;

    private double pairs;

    public NewtonStep(Machine machine, Point point) {
        this.machine = machine;
        this.point = point;
    }

    /** Leaves the point for zero, from where the next direction is a least-squares fit of the bounds. */
    public void begin() {
        point.leave(Program.NEWTON_BEGIN);
    }

    /** Moves along that direction to a well-centred interior point, and judges it. */
    public void centre() {
        machine.run(Program.NEWTON_SPREAD);
        pairs = measured(NewtonStartRules.PAIRS);
        double violated = measured(NewtonStartRules.MOST_VIOLATED);
        machine.set(Reg.TARGET, Math.max(violated * violated, 1) * point.leastCostScale());
        point.runAndJudge(Program.NEWTON_CENTRE);
    }

    /** Holds the rows that look active at their bounds and frees the rest, so that a full step polishes the point. */
    public void guessActiveRows() {
        point.leave(Program.NEWTON_GUESS);
    }

    /** Factors with these primal and dual proximal weights, and tells whether that worked. */
    public boolean factor(double primal, double dual) {
        machine.set(Reg.SIGMA, primal * point.leastCostScale());
        machine.set(Reg.RHO, point.leastCostScale() / dual);
        machine.run(Program.NEWTON_FACTOR);
        return machine.get(Reg.FAILED) == 0;
    }

    /** Starts a direction towards zero products. */
    public void aim() {
        machine.run(Program.NEWTON_AIM);
    }

    /** Bends the direction towards this product, allowing for its own second-order term. */
    public void aimAgain(double product) {
        machine.set(Reg.TARGET, product);
        machine.run(Program.NEWTON_AIM_AGAIN);
    }

    /** Solves for the direction's residual and corrects it. */
    public void refine() {
        machine.run(Program.NEWTON_REFINE);
    }

    /** Returns what the direction would add to the stationarity error; NaN if it is not finite. */
    public double residual() {
        return measured(NewtonRules.RESIDUAL) + 0 * measured(NewtonRules.PRODUCT);
    }

    /** Tells whether any row is an inequality. */
    public boolean hasSides() {
        return pairs > 0;
    }

    /** Returns the step at which a slack would reach zero; may be infinite. */
    public double primalRoom() {
        return 1 / measured(NewtonRules.SLACK_SHRINK);
    }

    /** Returns the step at which a multiplier would reach zero; may be infinite. */
    public double dualRoom() {
        return 1 / measured(NewtonRules.DUAL_SHRINK);
    }

    /** Returns the mean product of slack and multiplier after steps of these lengths. */
    public double meanProduct(double primal, double dual) {
        double sum = measured(NewtonRules.PRODUCT)
                + primal * measured(NewtonRules.PRODUCT_BY_SLACK_STEP)
                + dual * measured(NewtonRules.PRODUCT_BY_DUAL_STEP)
                + primal * dual * measured(NewtonRules.PRODUCT_OF_STEPS);
        return Math.max(sum, 0) / pairs;
    }

    /** Steps along the direction and judges the new point. */
    public void advance(double primal, double dual) {
        machine.set(Reg.PRIMAL_STEP, primal);
        machine.set(Reg.DUAL_STEP, dual);
        point.runAndJudge(Program.NEWTON_ADVANCE);
    }

    private double measured(int tally) {
        return machine.get(Reg.MEASURED + tally);
    }
}
