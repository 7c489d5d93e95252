package dev.squall.mpc;

import dev.squall.engine.VectorMath;
import dev.squall.qp.Validation;
import org.ejml.data.DMatrixRMaj;

/** An immutable linear model of one time step: {@code x⁺ = Ax + Bu + c}. Arguments are copied. */
public final class Dynamics {
    final Block a;
    final Block b;
    final double[] c;

    private Dynamics(Block a, Block b, double[] c) {
        Arguments.requireShape("A", a, a.rows, a.rows);
        Arguments.requireShape("B", b, a.rows, b.columns);
        this.a = a;
        this.b = b;
        this.c = Arguments.vector("c", c, a.rows);
    }

    /** Returns the model with c = 0. */
    public static Dynamics of(DMatrixRMaj a, DMatrixRMaj b) {
        return new Dynamics(Arguments.matrix("A", a).frozen(), Arguments.matrix("B", b), new double[a.numRows]);
    }

    /** Returns the model with c = 0. */
    public static Dynamics of(double[][] a, double[][] b) {
        return of(Arguments.ejml("A", a), Arguments.ejml("B", b));
    }

    /** Returns this model with another B. It shares A, which saves copying it. */
    public Dynamics withB(DMatrixRMaj b) {
        return new Dynamics(a, Arguments.matrix("B", b), c);
    }

    /** Returns this model with the affine term c: a known disturbance, or what a linearisation leaves over. */
    public Dynamics withOffset(double[] c) {
        return new Dynamics(a, b, c);
    }

    /** Reads this model as {@code dx/dt = Ax + Bu + c}, and returns its exact step with the input held for the period. */
    public Dynamics discretised(double period) {
        Arguments.require(
                period > 0 && Double.isFinite(period), "the period must be positive and finite, but is " + period);
        int n = states();
        int size = n + inputs() + 1;
        Block joint = new Block(size, size).place(a, 0, 0).place(b, 0, n);
        for (int i = 0; i < n; i++) {
            joint.set(i, size - 1, c[i]);
        }
        Block step = Factors.exponential(joint, period);
        Arguments.require(Double.isFinite(step.largest()), "the model overflows within a period of " + period);
        return new Dynamics(
                step.part(0, 0, n, n).frozen(),
                step.part(0, n, n, inputs()),
                step.part(0, size - 1, n, 1).toEjml().data);
    }

    public int states() {
        return a.rows;
    }

    public int inputs() {
        return b.columns;
    }

    public DMatrixRMaj a() {
        return a.toEjml();
    }

    public DMatrixRMaj b() {
        return b.toEjml();
    }

    public double[] offset() {
        return c.clone();
    }

    /** Returns the state that follows x under the input u. */
    public double[] next(double[] x, double[] u) {
        Validation.requireLength("x", x, states());
        Validation.requireLength("u", u, inputs());
        double[] next = new double[states()];
        advance(x, u, next);
        return next;
    }

    /** Adds the state that follows x under the input u to {@code sum}. */
    void advance(double[] x, double[] u, double[] sum) {
        a.times(1, x, sum, 0);
        b.times(1, u, sum, 0);
        VectorMath.addMultiple(1, c, 0, sum, c.length);
    }

    boolean sameMatrices(Dynamics other) {
        return Block.same(b, other.b) && Block.same(a, other.a);
    }
}
