package dev.squall.engine;

/** ADMM's side of a machine: inverts operators, and runs blocks of iterations that end in the stopping tests. */
public final class AdmmBlock {
    /** The usual length of a block. */
    public static final int LENGTH = Op.Iterate.MOST;

    private final Machine machine;
    private final Point point;

    public AdmmBlock(Machine machine, Point point) {
        this.machine = machine;
        this.point = point;
        startFromZero();
        allowRounding(false);
    }

    /** Returns the most iterations of a block. */
    public int length() {
        return machine.blockLength();
    }

    /** Says whether a machine that has an operator in single precision may use it. */
    public void allowRounding(boolean allowed) {
        machine.set(Reg.ROUNDING, allowed ? 1 : 0);
    }

    /** Returns a number for the kind of a row: free, inequality or equality. Operators are stale once it changes. */
    public static int kindOf(double lower, double upper, double size) {
        return (int) (Rows.constrained(lower, upper) + Rows.equality(lower, upper, size));
    }

    public void startFromZero() {
        machine.set(Reg.ORIGIN, AdmmRules.ZERO);
    }

    /** Makes the next block start from the machine's point, which ADMM did not leave there. */
    public void startFromPoint() {
        machine.set(Reg.ORIGIN, AdmmRules.POINT);
    }

    /** Selects a slot, with its penalty, the further factor on dense rows, and its proximal weight. */
    public void select(int slot, double rho, double denseFactor, double sigma) {
        machine.set(Reg.SLOT, slot);
        machine.set(Reg.RHO, rho);
        machine.set(Reg.DENSE_FACTOR, denseFactor);
        machine.set(Reg.SIGMA, sigma);
    }

    /** Fills the selected slot, and tells whether the matrix could be factored. */
    public boolean invert() {
        machine.run(Program.ADMM_INVERT);
        return machine.get(Reg.FAILED) == 0;
    }

    /** Runs up to {@code steps} iterations, fewer if every row moves by less than {@code settled}, and returns how many. */
    public int run(int steps, double settled) {
        machine.set(Reg.STEPS, steps);
        machine.set(Reg.SETTLED, settled);
        point.runAndJudge(Program.ADMM_BLOCK);
        machine.set(Reg.ORIGIN, AdmmRules.LAST_BLOCK);
        return (int) machine.get(Reg.STEPS_DONE);
    }
}
