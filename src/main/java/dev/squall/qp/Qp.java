package dev.squall.qp;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/**
 * An immutable quadratic program: minimise {@code ½x'Px + q'x + r} subject to {@code l ≤ Ax ≤ u} and
 * {@code lb ≤ x ≤ ub}.
 *
 * <p>P is given whole and must be symmetric up to round-off. A bound that is infinite, or 1e20 or more in magnitude,
 * is absent. Every argument is copied, and invalid data throws {@link InvalidProblemException}.
 */
public final class Qp {
    private final Matrix p;
    private final double[] q;
    private final double constant;
    private final Matrix a;
    private final double[] l;
    private final double[] u;
    private final double[] lb;
    private final double[] ub;
    private final double[] softLinear;
    private final double[] softQuadratic;

    private Qp(
            Matrix p,
            double[] q,
            double constant,
            Matrix a,
            double[] l,
            double[] u,
            double[] lb,
            double[] ub,
            double[] softLinear,
            double[] softQuadratic) {
        int n = p.rows();
        Validation.requireFinite("q", q, n);
        if (!Double.isFinite(constant)) {
            throw Validation.notFinite("r", constant);
        }
        if (a.columns() != n) {
            throw new InvalidProblemException("A has " + a.columns() + " columns, but there are " + n + " variables");
        }
        Validation.requireBounds("l", l, "u", u, a.rows());
        Validation.requireBounds("lb", lb, "ub", ub, n);
        Validation.requireWeights(softLinear, softQuadratic, a.rows());
        this.p = p;
        this.q = q.clone();
        this.constant = constant;
        this.a = a;
        this.l = bounds(l);
        this.u = bounds(u);
        this.lb = bounds(lb);
        this.ub = bounds(ub);
        this.softLinear = softLinear.clone();
        this.softQuadratic = softQuadratic.clone();
    }

    /** Returns the problem with this cost and no constraints. */
    public static Qp of(DMatrixRMaj p, double[] q) {
        return unconstrained(Matrix.copyOf("P", p), q);
    }

    /** Returns the problem with this cost and no constraints. */
    public static Qp of(double[][] p, double[] q) {
        return unconstrained(Matrix.copyOf("P", p, p.length), q);
    }

    /** Returns the problem with this cost and no constraints. A sparse P must be symmetric exactly. */
    public static Qp of(Matrix p, double[] q) {
        return unconstrained(p, q);
    }

    /** Returns this problem with {@code l ≤ Ax ≤ u} in place of its rows. */
    public Qp withRows(Matrix a, double[] l, double[] u) {
        return withHardRows(a, l, u);
    }

    /** Returns this problem with {@code l ≤ Ax ≤ u} in place of its rows. */
    public Qp withRows(DMatrixRMaj a, double[] l, double[] u) {
        return withHardRows(Matrix.copyOf("A", a), l, u);
    }

    /** Returns this problem with {@code l ≤ Ax ≤ u} in place of its rows. */
    public Qp withRows(double[][] a, double[] l, double[] u) {
        return withHardRows(Matrix.copyOf("A", a, variables()), l, u);
    }

    /** Returns this problem with {@code lb ≤ x ≤ ub} in place of its bounds. */
    public Qp withBounds(double[] lb, double[] ub) {
        return new Qp(p, q, constant, a, l, u, lb, ub, softLinear, softQuadratic);
    }

    /**
     * Returns this problem with soft rows. A row at distance e from its bounds adds {@code linear·e + ½·quadratic·e²} to the
     * objective, and is judged as if written with a slack variable. An infinite linear weight keeps a row hard.
     */
    public Qp withSoftRows(double[] linear, double[] quadratic) {
        return new Qp(p, q, constant, a, l, u, lb, ub, linear, quadratic);
    }

    /** Returns this problem with the objective's constant term r. */
    public Qp withConstant(double r) {
        return new Qp(p, q, r, a, l, u, lb, ub, softLinear, softQuadratic);
    }

    /** Returns this problem after the change, which must keep its shape. */
    public Qp with(Change change) {
        return new Qp(
                sameShape("P", requireNonNullElse(change.p, p), p),
                requireNonNullElse(change.q, q),
                constant,
                sameShape("A", requireNonNullElse(change.a, a), a),
                requireNonNullElse(change.l, l),
                requireNonNullElse(change.u, u),
                requireNonNullElse(change.lb, lb),
                requireNonNullElse(change.ub, ub),
                softLinear,
                softQuadratic);
    }

    public int variables() {
        return q.length;
    }

    public int rows() {
        return l.length;
    }

    public Matrix p() {
        return p;
    }

    public double[] q() {
        return q.clone();
    }

    public double constant() {
        return constant;
    }

    public Matrix a() {
        return a;
    }

    public double[] l() {
        return l.clone();
    }

    public double[] u() {
        return u.clone();
    }

    public double[] lb() {
        return lb.clone();
    }

    public double[] ub() {
        return ub.clone();
    }

    public boolean isSoft(int row) {
        return Double.isFinite(softLinear[row]);
    }

    public double softLinear(int row) {
        return softLinear[row];
    }

    public double softQuadratic(int row) {
        return softQuadratic[row];
    }

    /** Tells whether any variable has a finite bound. */
    public boolean hasBounds() {
        return Arrays.stream(lb).anyMatch(Double::isFinite) || Arrays.stream(ub).anyMatch(Double::isFinite);
    }

    static Matrix hessian(Matrix p) {
        if (p.rows() != p.columns()) {
            throw new InvalidProblemException("P is " + p.rows() + " by " + p.columns() + ", but must be square");
        }
        if (p.rows() == 0) {
            throw new InvalidProblemException("the problem has no variables");
        }
        return p.symmetrised("P");
    }

    private static Qp unconstrained(Matrix p, double[] q) {
        int n = p.rows();
        double[] none = {};
        double[] below = filled(n, Double.NEGATIVE_INFINITY);
        double[] above = filled(n, Double.POSITIVE_INFINITY);
        Matrix noRows = Matrix.copyOf("A", new double[0][], n);
        return new Qp(hessian(p), q, 0, noRows, none, none, below, above, none, none);
    }

    private Qp withHardRows(Matrix rows, double[] lower, double[] upper) {
        return new Qp(
                p,
                q,
                constant,
                rows,
                lower,
                upper,
                lb,
                ub,
                filled(rows.rows(), Double.POSITIVE_INFINITY),
                new double[rows.rows()]);
    }

    private static double[] filled(int length, double value) {
        double[] vector = new double[length];
        Arrays.fill(vector, value);
        return vector;
    }

    private static Matrix sameShape(String name, Matrix next, Matrix old) {
        if (next.rows() != old.rows() || (next.rows() > 0 && next.columns() != old.columns())) {
            throw new InvalidProblemException("the new " + name + " is " + next.rows() + " by " + next.columns()
                    + ", but must stay " + old.rows() + " by " + old.columns());
        }
        return next.rows() == 0 ? old : next;
    }

    private static double[] bounds(double[] given) {
        double[] copy = new double[given.length];
        Validation.copyBounds(given, copy);
        return copy;
    }
}
