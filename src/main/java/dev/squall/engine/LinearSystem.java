package dev.squall.engine;

/** A machine's products, factorisation and solve on the host's own vectors, of N entries each: for rare work. */
public final class LinearSystem {
    /** After {@link #multiply}: Px in the first n entries. */
    final double[] byP;

    /** After {@link #multiply}: C'y, then Cx. */
    final double[] byC;

    /** The summed magnitudes of those products' terms. */
    final double[] termsP;

    final double[] termsC;

    private final Machine machine;

    public LinearSystem(Machine machine) {
        this.machine = machine;
        byP = new double[machine.rows()];
        byC = new double[machine.rows()];
        termsP = new double[machine.rows()];
        termsC = new double[machine.rows()];
    }

    void multiply(double[] x, double[] y) {
        machine.write(Vec.DX, x);
        machine.write(Vec.DY, y);
        machine.run(Program.MULTIPLY);
        machine.read(Vec.BY_P, byP);
        machine.read(Vec.BY_C, byC);
        machine.read(Vec.TERMS_P, termsP);
        machine.read(Vec.TERMS_C, termsC);
    }

    /** Factors {@code G' diag(penalty) G}, plus P if so told, and tells whether that worked. */
    public boolean factor(boolean withCost, double[] penalty) {
        machine.write(Vec.PENALTY, penalty);
        machine.run(withCost ? Program.FACTOR : Program.FACTOR_WITHOUT_COST);
        return machine.get(Reg.FAILED) == 0;
    }

    /** Replaces a right-hand side, in the first n entries, by G times the solution. */
    public void solve(double[] vector) {
        machine.write(Vec.RHS, vector);
        machine.run(Program.SOLVE);
        machine.read(Vec.RHS, vector);
    }
}
