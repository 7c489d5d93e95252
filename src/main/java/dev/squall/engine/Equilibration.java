package dev.squall.engine;

/** Ruiz's scaling. It changes no data: it sets each row's weight in the penalties, which has the same effect. */
public final class Equilibration {
    private static final int MOST_PASSES = 10;
    private static final double BALANCED = 1.5;
    private static final double NEARLY_LINEAR = 1e-6;

    private final Machine machine;
    private double costSize = 1;

    public Equilibration(Machine machine) {
        this.machine = machine;
    }

    /** Weighs the rows of the machine's matrices. The vectors that describe the problem must be staged. */
    public void run(double leastCostScale) {
        machine.set(Reg.COST_SIZE, leastCostScale);
        machine.run(Program.SET_UP);
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            machine.run(Program.EQUILIBRATE);
            if (measured(SetupRules.IMBALANCE) < BALANCED) {
                break;
            }
        }
        double curvature = measured(SetupRules.P_COLUMNS) / machine.variables();
        double slope = measured(SetupRules.LARGEST_Q);
        double size = curvature > NEARLY_LINEAR * slope ? curvature : slope;
        costSize = size > 0 ? size : 1;
    }

    /** Returns the size of the equilibrated cost, to which ADMM's penalties are relative. */
    public double costSize() {
        return costSize;
    }

    /** Tells whether P + shift·I is positive definite. */
    public boolean positiveDefinite(double shift) {
        machine.set(Reg.SIGMA, shift);
        machine.run(Program.TEST_CONVEXITY);
        return machine.get(Reg.FAILED) == 0;
    }

    private double measured(int tally) {
        return machine.get(Reg.MEASURED + tally);
    }
}
