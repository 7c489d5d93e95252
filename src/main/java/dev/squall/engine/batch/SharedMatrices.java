package dev.squall.engine.batch;

import dev.squall.engine.Devices;
import dev.squall.qp.Qp;
import java.util.Arrays;

/** The matrices of a batch's template, with the {@link RowTable table} and the operators that follow from them. Immutable. */
public final class SharedMatrices {
    private final Qp template;
    private final int threads;
    private final double[] stacked;
    private final double[] table;
    private final boolean convex;

    /** Weighs the template's rows, of which each has the given {@link RowTable#kind kind} in most members. */
    public SharedMatrices(Qp template, int[] kinds, int threads) {
        this.template = template;
        this.threads = threads;
        int n = template.variables();
        int rows = n + template.rows();
        double largest = template.p().largest();
        stacked = new double[rows * n];
        for (int i = 0; i < rows; i++) {
            (i < n ? template.p() : template.a()).copyRow(i < n ? i : i - n, stacked, i * n);
        }
        table = new double[RowTable.COUNT * rows];
        for (int i = 0; i < rows; i++) {
            table[RowTable.SOFT_LINEAR * rows + i] = i < n ? Double.POSITIVE_INFINITY : template.softLinear(i - n);
            table[RowTable.SOFT_QUADRATIC * rows + i] = i < n ? 0 : template.softQuadratic(i - n);
            RowTable.weigh(table, rows, i, stacked, 0, n, i, largest);
            RowTable.classify(table, rows, i, kinds[i]);
        }
        convex = largest == 0 || inverter().positiveDefinite(template.p(), RowTable.CONVEXITY * largest, threads);
    }

    /** Returns P above A, by rows. The caller must not change it. */
    public double[] stacked() {
        return stacked;
    }

    /** Returns the table, whose stride is N. The caller must not change it. */
    public double[] table() {
        return table;
    }

    /** Returns the register {@link MemberRules#LARGEST} of every member. */
    public double largest() {
        return convex ? template.p().largest() : MemberRules.REFUSED;
    }

    /** Returns the objective's constant term. */
    public double constant() {
        return template.constant();
    }

    /** Inverts ADMM's operator for a penalty, and returns its N rows. */
    public double[] operator(double rho) {
        int n = template.variables();
        double[] penalty = new double[n + template.rows()];
        Arrays.setAll(penalty, i -> rho * RowTable.diagonal(table, penalty.length, i, n, i));
        return inverter().invert(template.p(), template.a(), penalty, threads);
    }

    private static Inverter inverter() {
        return Devices.engine(Inverter.class, Devices.CPU);
    }
}
