package dev.squall.engine;

import dev.squall.qp.Status;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a certificate in a diverging iterate. The machine screens the drift; only a promising one comes to the host,
 * is cleaned, and goes to the problem's owner, who alone can accept it.
 */
public final class CertificateSearch {
    /** The owner of the problem, who knows the caller's own rows. Vectors have N entries. */
    public interface Owner {
        double[] lower();

        double[] upper();

        /** Tests multipliers of the rows of G, and keeps them if they prove infeasibility. */
        boolean acceptsMultipliers(double[] y);

        /** Tests a direction, in the first n entries, and keeps it if it proves unboundedness. */
        boolean acceptsRay(double[] d);
    }

    private static final double PROMISING = 1e-3;

    /** The sizes, relative to the largest, below which a drift's entries are taken for noise. */
    private static final double[] NOISE_LEVELS = {1e-12, 1e-9, 1e-6, 1e-3};

    private final Machine machine;
    private Owner owner;

    /** How clean a drift must be to be worth cleaning. It tightens with each one that fails. */
    private double bar;

    public CertificateSearch(Machine machine, Owner owner) {
        this.machine = machine;
        this.owner = owner;
    }

    public void reportTo(Owner owner) {
        this.owner = owner;
    }

    /** Starts a solve, or a method within one. */
    public void begin() {
        bar = PROMISING;
    }

    /** Returns {@code INFEASIBLE} or {@code UNBOUNDED} if the last step yields a certificate. May spend the factor. */
    public @Nullable Status inLastStep(Run run) {
        return search(1, run);
    }

    /** Like {@link #inLastStep}, for the point itself. */
    public @Nullable Status inPoint(Run run) {
        return search(0, run);
    }

    private @Nullable Status search(int difference, Run run) {
        machine.set(Reg.DIFFERENCE, difference);
        machine.run(Program.SCREEN);
        double unbalanced = measured(DriftRules.UNBALANCED) / measured(DriftRules.MULTIPLIER_NORM);
        double hindered =
                Math.max(measured(DriftRules.CURVATURE), measured(DriftRules.BLOCKED)) / measured(DriftRules.RAY_NORM);
        boolean infeasible = measured(DriftRules.SUPPORT) < 0 && unbalanced < bar;
        boolean unbounded = measured(DriftRules.SLOPE) < 0 && hindered < bar;
        if (!infeasible && !unbounded) {
            return null;
        }
        bar = Math.max(0.3 * bar, 1e-9);
        return clean(infeasible, unbounded, run);
    }

    private @Nullable Status clean(boolean infeasible, boolean unbounded, Run run) {
        double[] dx = new double[machine.rows()];
        double[] dy = new double[machine.rows()];
        double[] weight = new double[machine.rows()];
        machine.run(Program.SEND_DRIFT);
        machine.read(Vec.DX, dx);
        machine.read(Vec.DY, dy);
        machine.read(Vec.WEIGHT, weight);
        CertificateCleaner cleaner = new CertificateCleaner(machine, owner, weight, run);
        for (double noise : NOISE_LEVELS) {
            if (infeasible && cleaner.cleansMultipliers(dy, noise)) {
                return Status.INFEASIBLE;
            }
            if (unbounded && cleaner.cleansRay(dx, noise)) {
                return Status.UNBOUNDED;
            }
        }
        return null;
    }

    private double measured(int tally) {
        return machine.get(Reg.MEASURED + tally);
    }
}
