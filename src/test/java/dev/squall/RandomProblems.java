package dev.squall;

import dev.squall.qp.Qp;
import java.util.Arrays;
import java.util.Random;

/** Seeded, well-conditioned, feasible dense problems. */
public final class RandomProblems {
    private RandomProblems() {}

    /** Returns a problem whose rows are in turn equalities, one-sided, two-sided and free. */
    public static Qp of(long seed, int n, int m, boolean bounded) {
        Random random = new Random(seed);
        double[][] root = gaussian(random, n, n);
        double[][] p = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                p[i][j] = dot(root[i], root[j]) / n + (i == j ? 0.5 : 0);
            }
        }
        double[] inside = random.doubles(n, -0.3, 0.3).toArray();
        double[][] a = gaussian(random, m, n);
        double[] l = new double[m];
        double[] u = new double[m];
        for (int i = 0; i < m; i++) {
            double value = dot(a[i], inside);
            boolean equality = i % 4 == 0 && i < n;
            l[i] = i % 4 == 1 || i % 4 == 3 ? Double.NEGATIVE_INFINITY : value - (equality ? 0 : 1);
            u[i] = i % 4 == 3 ? Double.POSITIVE_INFINITY : value + (equality ? 0 : 0.5);
        }
        Qp qp = Qp.of(p, gaussian(random, 1, n)[0]).withRows(a, l, u);
        return bounded ? qp.withBounds(filled(n, -0.5), filled(n, 0.5)) : qp;
    }

    /** Returns the problem with a slack variable, after the others, for each soft row, whose two sides become two rows. */
    public static Qp withSlacks(Qp qp) {
        int n = qp.variables();
        int m = qp.rows();
        double[][] p = new double[n + m][n + m];
        double[] q = Arrays.copyOf(qp.q(), n + m);
        double[][] a = new double[2 * m][n + m];
        double[] l = filled(2 * m, Double.NEGATIVE_INFINITY);
        double[] u = filled(2 * m, Double.POSITIVE_INFINITY);
        double[] ub = Arrays.copyOf(qp.ub(), n + m);
        for (int j = 0; j < n; j++) {
            qp.p().copyRow(j, p[j], 0);
        }
        for (int i = 0; i < m; i++) {
            qp.a().copyRow(i, a[i], 0);
            qp.a().copyRow(i, a[m + i], 0);
            l[i] = qp.l()[i];
            u[m + i] = qp.u()[i];
            if (qp.isSoft(i)) {
                a[i][n + i] = 1;
                a[m + i][n + i] = -1;
                q[n + i] = qp.softLinear(i);
                p[n + i][n + i] = qp.softQuadratic(i);
                ub[n + i] = Double.POSITIVE_INFINITY;
            }
        }
        return Qp.of(p, q).withRows(a, l, u).withBounds(Arrays.copyOf(qp.lb(), n + m), ub);
    }

    public static double[][] gaussian(Random random, int rows, int columns) {
        double[][] matrix = new double[rows][columns];
        Arrays.stream(matrix).forEach(row -> Arrays.setAll(row, _ -> random.nextGaussian()));
        return matrix;
    }

    public static double[] filled(int length, double value) {
        double[] vector = new double[length];
        Arrays.fill(vector, value);
        return vector;
    }

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }
}
