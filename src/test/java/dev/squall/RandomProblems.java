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
