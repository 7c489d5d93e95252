package dev.squall.solver;

import static java.util.Objects.requireNonNullElse;

import dev.squall.engine.Stripes;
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
    private final Stripes stripes;
    private final Stripes.Pass checking = this::check;
    private final Stripes.Pass taking = this::take;

    // The vectors on offer.
    private double[] nextQ;
    private double[] nextL;
    private double[] nextU;
    private double[] nextLb;
    private double[] nextUb;

    /** How many variables have bounds on offer: all or none. */
    private int newBounds;

    ProblemData(Qp qp, Stripes stripes) {
        matrices = qp;
        this.stripes = stripes;
        q = nextQ = qp.q();
        l = nextL = qp.l();
        u = nextU = qp.u();
        lb = nextLb = qp.lb();
        ub = nextUb = qp.ub();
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
        nextQ = requireNonNullElse(newQ, q);
        nextL = requireNonNullElse(newL, l);
        nextU = requireNonNullElse(newU, u);
        nextLb = requireNonNullElse(newLb, lb);
        nextUb = requireNonNullElse(newUb, ub);
        newBounds = newLb == null && newUb == null ? 0 : q.length;
        Validation.requireLength("q", nextQ, q.length);
        Validation.requireLength("l", nextL, l.length);
        Validation.requireLength("u", nextU, l.length);
        Validation.requireLength("lb", nextLb, q.length);
        Validation.requireLength("ub", nextUb, q.length);
        stripes.run(Math.max(q.length, l.length), checking);
        stripes.run(Math.max(q.length, l.length), taking);
    }

    Qp toQp() {
        return matrices.with(Change.none().withQ(q).withL(l).withU(u).withLb(lb).withUb(ub));
    }

    private void check(int from, int to) {
        Validation.requireFinite("q", nextQ, from, Math.min(to, q.length));
        Validation.requireBounds("l", nextL, "u", nextU, from, Math.min(to, l.length));
        Validation.requireBounds("lb", nextLb, "ub", nextUb, from, Math.min(to, newBounds));
    }

    private void take(int from, int to) {
        int variables = Math.min(to, q.length);
        for (int j = from; j < variables; j++) {
            q[j] = nextQ[j];
        }
        Validation.copyBounds(nextL, l, from, Math.min(to, l.length));
        Validation.copyBounds(nextU, u, from, Math.min(to, l.length));
        Validation.copyBounds(nextLb, lb, from, Math.min(to, newBounds));
        Validation.copyBounds(nextUb, ub, from, Math.min(to, newBounds));
    }
}
