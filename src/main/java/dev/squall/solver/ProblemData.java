package dev.squall.solver;

import static java.util.Objects.requireNonNullElse;

import dev.squall.qp.Change;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import dev.squall.qp.Validation;
import org.jspecify.annotations.Nullable;

/** The problem as the caller last gave it, with vectors that can be replaced without allocating. */
final class ProblemData {
    final double[] q;
    final double[] l;
    final double[] u;
    final double[] lb;
    final double[] ub;

    private final Qp matrices;

    ProblemData(Qp qp) {
        matrices = qp;
        q = qp.q();
        l = qp.l();
        u = qp.u();
        lb = qp.lb();
        ub = qp.ub();
    }

    Matrix p() {
        return matrices.p();
    }

    Matrix a() {
        return matrices.a();
    }

    double softLinear(int row) {
        return matrices.softLinear(row);
    }

    double softQuadratic(int row) {
        return matrices.softQuadratic(row);
    }

    double constant() {
        return matrices.constant();
    }

    /** Replaces the vectors that are not null, or throws and replaces none. */
    void replace(
            double @Nullable [] newQ,
            double @Nullable [] newL,
            double @Nullable [] newU,
            double @Nullable [] newLb,
            double @Nullable [] newUb) {
        double[] nextQ = requireNonNullElse(newQ, q);
        double[] nextL = requireNonNullElse(newL, l);
        double[] nextU = requireNonNullElse(newU, u);
        double[] nextLb = requireNonNullElse(newLb, lb);
        double[] nextUb = requireNonNullElse(newUb, ub);
        Validation.requireFinite("q", nextQ, q.length);
        Validation.requireBounds("l", nextL, "u", nextU, l.length);
        Validation.requireBounds("lb", nextLb, "ub", nextUb, lb.length);
        System.arraycopy(nextQ, 0, q, 0, q.length);
        Validation.copyBounds(nextL, l);
        Validation.copyBounds(nextU, u);
        Validation.copyBounds(nextLb, lb);
        Validation.copyBounds(nextUb, ub);
    }

    Qp toQp() {
        return matrices.with(Change.none().withQ(q).withL(l).withU(u).withLb(lb).withUb(ub));
    }
}
