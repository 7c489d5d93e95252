package dev.squall.engine;

/** Pivoting's side of a machine: Newton steps on a guess of the active rows, each of which ends in a new guess. */
public final class PivotStep {
    private final Machine machine;
    private final Point point;

    public PivotStep(Machine machine, Point point) {
        this.machine = machine;
        this.point = point;
    }

    /**
     * Makes a first guess where a block of ADMM would start: at zero or at the machine's point.
     *
     * @param violation the error of feasibility that a free row may have
     */
    public void begin(double primal, double dual, double violation) {
        point.regularise(primal, dual);
        machine.set(Reg.SETTLED, violation);
        point.leave(Program.PIVOT_BEGIN);
    }

    /** Factors for the guess and steps. Returns how many rows the next guess changes, or NaN if the step failed. */
    public double pivot() {
        point.leave(Program.PIVOT);
        return machine.get(Reg.FAILED) == 0 ? changes() : Double.NaN;
    }

    /** Does so with the last factor, for a guess that has not changed. */
    public double refine() {
        point.leave(Program.PIVOT_REFINE);
        return changes();
    }

    /** Returns how many variables the equalities leave free, after a step. */
    public double freedom() {
        return machine.variables() - machine.get(Reg.MEASURED + PivotRules.EQUALITIES);
    }

    /** Judges the point, which can then be read. */
    public void judge() {
        point.runAndJudge(Program.JUDGE);
    }

    private double changes() {
        return machine.get(Reg.MEASURED + PivotRules.CHANGES);
    }
}
