package dev.squall.qp;

import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** New values for any of a problem's data, applied together or not at all. Immutable; arguments are copied. */
public final class Change {
    private static final Change NONE = new Change(null, null, null, null, null, null, null);

    final @Nullable Matrix p;
    final double @Nullable [] q;
    final @Nullable Matrix a;
    final double @Nullable [] l;
    final double @Nullable [] u;
    final double @Nullable [] lb;
    final double @Nullable [] ub;

    private Change(
            @Nullable Matrix p,
            double @Nullable [] q,
            @Nullable Matrix a,
            double @Nullable [] l,
            double @Nullable [] u,
            double @Nullable [] lb,
            double @Nullable [] ub) {
        this.p = p;
        this.q = q;
        this.a = a;
        this.l = l;
        this.u = u;
        this.lb = lb;
        this.ub = ub;
    }

    /** Returns the change that changes nothing. */
    public static Change none() {
        return NONE;
    }

    public Change withP(DMatrixRMaj p) {
        return new Change(Qp.hessian(Matrix.copyOf("P", p)), q, a, l, u, lb, ub);
    }

    public Change withP(double[][] p) {
        return new Change(Qp.hessian(Matrix.copyOf("P", p, p.length)), q, a, l, u, lb, ub);
    }

    public Change withA(DMatrixRMaj a) {
        return new Change(p, q, Matrix.copyOf("A", a), l, u, lb, ub);
    }

    public Change withA(double[][] a) {
        return new Change(p, q, Matrix.copyOf("A", a, a.length == 0 ? 0 : a[0].length), l, u, lb, ub);
    }

    public Change withQ(double[] q) {
        return new Change(p, q.clone(), a, l, u, lb, ub);
    }

    public Change withL(double[] l) {
        return new Change(p, q, a, l.clone(), u, lb, ub);
    }

    public Change withU(double[] u) {
        return new Change(p, q, a, l, u.clone(), lb, ub);
    }

    public Change withLb(double[] lb) {
        return new Change(p, q, a, l, u, lb.clone(), ub);
    }

    public Change withUb(double[] ub) {
        return new Change(p, q, a, l, u, lb, ub.clone());
    }

    /** Tells whether P or A is replaced. */
    public boolean hasMatrices() {
        return p != null || a != null;
    }
}
