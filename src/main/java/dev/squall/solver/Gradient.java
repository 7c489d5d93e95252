package dev.squall.solver;

import java.util.Arrays;
import java.util.Set;
import org.ejml.data.DMatrixRMaj;

/**
 * The gradient of a loss on a problem's solution, with respect to each part of the problem. Immutable. An equality's
 * gradient is that of moving both its bounds, and is listed under the one that its multiplier points to.
 */
public final class Gradient {
    // The solution and that of the adjoint system. Multipliers list the variables' bounds, then the rows.
    private final double[] x;
    private final double[] multipliers;
    private final double[] adjoint;
    private final double[] ofBounds;

    private final boolean[] upper;
    private final Set<Degeneracy> degeneracies;

    Gradient(
            double[] x,
            double[] multipliers,
            double[] adjoint,
            double[] ofBounds,
            boolean[] upper,
            Set<Degeneracy> degeneracies) {
        this.x = x;
        this.multipliers = multipliers;
        this.adjoint = adjoint;
        this.ofBounds = ofBounds;
        this.upper = upper;
        this.degeneracies = degeneracies;
    }

    /** Returns why this may not be a derivative. It is one if there is no reason. */
    public Set<Degeneracy> degeneracies() {
        return degeneracies;
    }

    /** Returns the solution at which it was taken: the solver's, refined to meet its active rows exactly. */
    public double[] x() {
        return x.clone();
    }

    /** Returns the symmetric G for which a symmetric change D of P changes the loss by {@code Σ Gᵢⱼ Dᵢⱼ}. */
    public DMatrixRMaj p() {
        int n = x.length;
        DMatrixRMaj p = new DMatrixRMaj(n, n);
        Arrays.setAll(p.data, at -> -0.5 * (adjoint[at / n] * x[at % n] + x[at / n] * adjoint[at % n]));
        return p;
    }

    public double[] q() {
        return Arrays.stream(adjoint).map(entry -> -entry).toArray();
    }

    public DMatrixRMaj a() {
        int n = x.length;
        DMatrixRMaj a = new DMatrixRMaj(multipliers.length - n, n);
        Arrays.setAll(a.data, at -> -multipliers[n + at / n] * adjoint[at % n] - ofBounds[n + at / n] * x[at % n]);
        return a;
    }

    public double[] l() {
        return side(false, x.length, upper.length);
    }

    public double[] u() {
        return side(true, x.length, upper.length);
    }

    public double[] lb() {
        return side(false, 0, x.length);
    }

    public double[] ub() {
        return side(true, 0, x.length);
    }

    private double[] side(boolean wanted, int from, int to) {
        double[] side = new double[to - from];
        Arrays.setAll(side, i -> upper[from + i] == wanted ? ofBounds[from + i] : 0);
        return side;
    }
}
