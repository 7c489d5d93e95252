package dev.squall.bench.qp;

import dev.squall.qp.Qp;
import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.MatrixMultProduct_DDRM;

/** The random dense problems of FAME-QP: P = 2(R'R + I), with n/4 equalities and n/4 lower bounds on dense rows. */
public final class RandomQp {
    private RandomQp() {}

    public static Qp of(int n, long seed) {
        Random random = new Random(seed);
        int k = n / 4;
        DMatrixRMaj r = DMatrixRMaj.wrap(n, n, normals(random, n * n));
        DMatrixRMaj a = DMatrixRMaj.wrap(2 * k, n, normals(random, 2 * k * n));
        double[] activity = normals(random, k);
        double[] multipliers = normals(random, 2 * k);
        double[] x = normals(random, n);
        double[] slack = normals(random, k);

        DMatrixRMaj p = new DMatrixRMaj(n, n);
        MatrixMultProduct_DDRM.inner_reorder(r, p);
        Arrays.setAll(p.data, at -> 2 * (p.data[at] + (at % (n + 1) == 0 ? 1 : 0)));

        double[] l = Products.times(a, x);
        double[] u = l.clone();
        for (int i = 0; i < k; i++) {
            u[k + i] = Double.POSITIVE_INFINITY;
            if (activity[i] <= 0.5) {
                l[k + i] -= slack[i];
                multipliers[k + i] = 0;
            }
        }
        double[] q = Products.times(p, x);
        double[] pull = Products.transposeTimes(a, multipliers);
        Arrays.setAll(q, j -> -q[j] - pull[j]);
        return Qp.of(p, q).withRows(a, l, u);
    }

    private static double[] normals(Random random, int count) {
        double[] normals = new double[count];
        Arrays.setAll(normals, _ -> random.nextGaussian());
        return normals;
    }
}
