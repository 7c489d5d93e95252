package dev.squall.solver;

import dev.squall.qp.Qp;
import java.util.Arrays;

/** What derivatives need of P and {@code G = [I; A]}, whatever the vectors. Immutable, so a batch can share it. */
final class Geometry {
    /** A diagonal entry below this share of P's largest entry tells nothing about its variable's scale. */
    private static final double FLAT = 1e-14;

    final double[][] p;
    final double[][] g;

    /** For each row, the cost's curvature along it as far as the diagonal of P tells: 0 for a row of zeros. */
    final double[] stiffness;

    final Semidefinite factor;

    Geometry(Qp qp) {
        int n = qp.variables();
        p = new double[n][n];
        g = new double[n + qp.rows()][n];
        for (int j = 0; j < n; j++) {
            qp.p().copyRow(j, p[j], 0);
            g[j][j] = 1;
        }
        for (int i = 0; i < qp.rows(); i++) {
            qp.a().copyRow(i, g[n + i], 0);
        }
        double largest = qp.p().largest() > 0 ? qp.p().largest() : 1;
        stiffness = Arrays.stream(g).mapToDouble(row -> stiffness(row, largest)).toArray();
        factor = new Semidefinite(n, (i, j) -> p[i][j]);
    }

    private double stiffness(double[] row, double largest) {
        double compliance = 0;
        for (int j = 0; j < row.length; j++) {
            compliance += row[j] * row[j] / (p[j][j] > FLAT * largest ? p[j][j] : largest);
        }
        return compliance > 0 ? 1 / compliance : 0;
    }
}
