package dev.squall.solver;

import dev.squall.engine.batch.RowTable;
import dev.squall.qp.Change;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import dev.squall.qp.Qp;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** The members of a batch as the caller last gave them, unchecked, and their last answers. Member follows member. */
final class BatchData {
    /** How many members are looked at to learn what kind each row is. */
    private static final int SURVEYED = 32;

    /** Its vectors mean nothing once the members have their copies. */
    Qp template;

    final int size;
    final boolean ownMatrices;
    final int n;
    final int m;

    final double[] p;
    final double[] a;
    final double[] q;
    final double[] l;
    final double[] u;
    final double[] lb;
    final double[] ub;
    final double[] x;
    final double[] y;
    final double[] z;

    /** Makes every member a copy of the template. */
    BatchData(Qp template, int size, boolean ownMatrices) {
        if (size < 1) {
            throw new InvalidProblemException("a batch needs at least one member, but has " + size);
        }
        this.template = template;
        this.size = size;
        this.ownMatrices = ownMatrices;
        n = template.variables();
        m = template.rows();
        String what = "a batch of " + size + " problems";
        Memory.requireMatrices(what, size, (ownMatrices ? n : 1.0) * Math.max(n, m), 1);
        Memory.requireHeap(
                what, (double) size * Double.BYTES * ((ownMatrices ? n * (n + m + 0.0) : 0) + 5 * n + 3 * m + 32));
        p = ownMatrices ? repeated(template.p().toEjml().data) : new double[0];
        a = ownMatrices ? repeated(template.a().toEjml().data) : new double[0];
        q = repeated(template.q());
        l = repeated(template.l());
        u = repeated(template.u());
        lb = repeated(template.lb());
        ub = repeated(template.ub());
        x = new double[size * n];
        y = new double[size * m];
        z = new double[size * n];
    }

    /**
     * Returns a member as a problem.
     *
     * @throws InvalidProblemException if its data is invalid
     */
    Qp problem(int member) {
        Change change = Change.none()
                .withQ(slice(q, member))
                .withL(slice(l, member))
                .withU(slice(u, member))
                .withLb(slice(lb, member))
                .withUb(slice(ub, member));
        return template.with(
                ownMatrices
                        ? change.withP(DMatrixRMaj.wrap(n, n, slice(p, member)))
                                .withA(DMatrixRMaj.wrap(m, n, slice(a, member)))
                        : change);
    }

    /** Returns a copy of one member's share of an array. */
    double[] slice(double[] all, int member) {
        int length = all.length / size;
        return Arrays.copyOfRange(all, member * length, (member + 1) * length);
    }

    /** Overwrites one member's share of an array. */
    void place(double[] values, double[] all, int member) {
        System.arraycopy(values, 0, all, member * values.length, values.length);
    }

    void clearAnswer(int member) {
        Arrays.fill(x, member * n, (member + 1) * n, 0);
        Arrays.fill(y, member * m, (member + 1) * m, 0);
        Arrays.fill(z, member * n, (member + 1) * n, 0);
    }

    /** Tells whether any variable of any member has a bound, or anything else but infinity in its place. */
    boolean hasBounds() {
        for (int at = 0; at < lb.length; at++) {
            if (!(lb[at] < 0 && ub[at] > 0 && RowTable.kind(lb[at], ub[at]) == RowTable.FREE)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Returns each variable's and row's kind in a sample of the members, or an inequality where they disagree. A kind
     * sets only a penalty, so a wrong one costs time and nothing else.
     */
    int[] rowKinds() {
        int[] kinds = new int[n + m];
        int sample = Math.min(size, SURVEYED);
        for (int k = 0; k < sample; k++) {
            int member = (int) ((long) k * size / sample);
            for (int i = 0; i < kinds.length; i++) {
                int at = i < n ? member * n + i : member * m + i - n;
                int kind = i < n ? RowTable.kind(lb[at], ub[at]) : RowTable.kind(l[at], u[at]);
                kinds[i] = k == 0 || kinds[i] == kind ? kind : RowTable.INEQUALITY;
            }
        }
        return kinds;
    }

    private double[] repeated(double[] values) {
        double[] all = new double[size * values.length];
        for (int member = 0; member < size; member++) {
            place(values, all, member);
        }
        return all;
    }
}
