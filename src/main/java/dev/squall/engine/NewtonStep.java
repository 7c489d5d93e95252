package dev.squall.engine;

/**
 * The interior-point method's side of a machine, which polishing shares: directions, refinement and step lengths.
 * Regularisation is given for the equilibrated problem; products of slack and multiplier are in the cost's own units.
 */
public final class NewtonStep {
    private static final double PRODUCT_PER_WORK = 50;
    private static final double PRODUCT_PER_PENALTY = 100;
    private static final double LEAST_START = 1e-3;

    private final Machine machine;
    private final Point point;

    private double pairs;
    private double costSize = 1;

    public NewtonStep(Machine machine, Point point) {
        this.machine = machine;
        this.point = point;
    }

    /** Notes the size of the equilibrated cost, which a start must not drown. */
    public void matricesChanged(double size) {
        costSize = size;
    }

    /** Leaves the point for zero, from where the next direction is a least-squares fit of the bounds. */
    public void begin() {
        machine.set(Reg.TARGET, startingScale());
        point.leave(Program.NEWTON_BEGIN);
    }

    /**
     * Moves along that direction to a well-centred interior point, and judges it. Its products are large enough to undo the
     * fit's violations or to pay for them, and to carry multipliers like those that the fit has needed. Too large a product
     * costs an iteration or two, and too small a one dozens.
     *
     * @return the product, in units of the cost's least scale
     */
    public double centre() {
        machine.run(Program.NEWTON_SPREAD);
        pairs = measured(NewtonStartRules.PAIRS);
        double violated = Math.max(measured(NewtonStartRules.MOST_VIOLATED), 1);
        double work = Math.abs(measured(NewtonStartRules.WORK)) / Math.max(pairs, 1);
        double carried = PRODUCT_PER_WORK * work + PRODUCT_PER_PENALTY * measured(NewtonStartRules.DEAREST);
        double product = Math.max(violated * violated * startingScale(), carried);
        machine.set(Reg.TARGET, product);
        point.runAndJudge(Program.NEWTON_CENTRE);
        return product / point.leastCostScale();
    }

    /** Holds the rows that look active at their bounds and frees the rest, so that a full step polishes the point. */
    public void guessActiveRows() {
        point.leave(Program.NEWTON_GUESS);
    }

    /** Factors with these primal and dual proximal weights, and tells whether that worked. If so it has {@link #aim aimed}. */
    public boolean factorAndAim(double primal, double dual) {
        point.regularise(primal, dual);
        machine.run(Program.NEWTON_FACTOR_AND_AIM);
        return machine.get(Reg.FAILED) == 0;
    }

    /** Solves once for a direction towards zero products. Its residual is not known. */
    public void aim() {
        machine.run(Program.NEWTON_AIM);
    }

    /** Bends the direction towards this product, allowing for its residual and this share of its second-order term. */
    public void aimAgain(double product, double secondOrder) {
        machine.set(Reg.SECOND_ORDER, secondOrder);
        machine.set(Reg.TARGET, product);
        machine.run(Program.NEWTON_AIM_AGAIN);
    }

    /** Solves for what a direction that was aimed again has left of its residual. */
    public void refine() {
        machine.run(Program.NEWTON_REFINE);
    }

    /** Returns what the direction would add to the stationarity error; NaN if it is not finite. */
    public double residual() {
        return measured(NewtonRules.RESIDUAL) + 0 * measured(NewtonRules.PRODUCT);
    }

    /** Returns how far the dual proximal weight would keep a row from its aim after a full step, on the row's scale. */
    public double heldBack() {
        return measured(NewtonRules.HELD_BACK);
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

    /** Returns the mean product that would account for the point's duality gap, were its residuals zero. */
    public double productOfGap() {
        return point.gap() / pairs;
    }

    /** Steps along the direction and judges the new point. */
    public void advance(double primal, double dual) {
        machine.set(Reg.PRIMAL_STEP, primal);
        machine.set(Reg.DUAL_STEP, dual);
        point.runAndJudge(Program.NEWTON_ADVANCE);
    }

    private double startingScale() {
        return Math.clamp(costSize, LEAST_START * point.leastCostScale(), point.leastCostScale());
    }

    private double measured(int tally) {
        return machine.get(Reg.MEASURED + tally);
    }
}
