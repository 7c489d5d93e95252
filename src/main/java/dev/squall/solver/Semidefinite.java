package dev.squall.solver;

/** A Cholesky factor L that leaves out each row that the earlier ones span, which EJML's would fail on. Immutable. */
final class Semidefinite {
    interface Entries {
        double at(int row, int column);
    }

    /** A pivot this far below its diagonal entry is round-off. */
    private static final double NEGLIGIBLE = 1e-11;

    /** Row i has i + 1 entries, of which the last is the pivot's reciprocal root, or 0 if the row is left out. */
    private final double[][] rows;

    /** Each row's first column that is not zero. Skipping those before it makes a diagonal or banded matrix cheap. */
    private final int[] firsts;

    private double leastPivot = 1;

    /** Factors the matrix whose entries up to the diagonal are given. */
    Semidefinite(int size, Entries entries) {
        rows = new double[size][];
        firsts = new int[size];
        for (int i = 0; i < size; i++) {
            double[] row = new double[i + 1];
            int first = 0;
            while (first < i && entries.at(i, first) == 0) {
                first++;
            }
            firsts[i] = first;
            for (int j = first; j < i; j++) {
                row[j] = (entries.at(i, j) - dot(row, rows[j], first, j)) * rows[j][j];
            }
            double diagonal = entries.at(i, i);
            double pivot = diagonal - dot(row, row, first, i);
            boolean kept = pivot > NEGLIGIBLE * Math.abs(diagonal);
            row[i] = kept ? 1 / Math.sqrt(pivot) : 0;
            leastPivot = Math.min(leastPivot, kept ? pivot / diagonal : 0);
            rows[i] = row;
        }
    }

    /** Returns the product of two vectors' first entries. */
    static double dot(double[] a, double[] b, int length) {
        return dot(a, b, 0, length);
    }

    private static double dot(double[] a, double[] b, int from, int to) {
        double even = 0;
        double odd = (to - from) % 2 == 0 ? 0 : a[to - 1] * b[to - 1];
        for (int k = from; k < to - 1; k += 2) {
            even += a[k] * b[k];
            odd += a[k + 1] * b[k + 1];
        }
        return even + odd;
    }

    /** Returns the least share of its diagonal entry that any pivot has: 0 if a row is left out. */
    double leastPivot() {
        return leastPivot;
    }

    /** Returns L⁻¹b. */
    double[] forward(double[] b) {
        double[] x = new double[rows.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = (b[i] - dot(rows[i], x, firsts[i], i)) * rows[i][i];
        }
        return x;
    }

    /** Returns L⁻ᵀb. */
    double[] backward(double[] b) {
        double[] x = b.clone();
        for (int i = x.length - 1; i >= 0; i--) {
            double[] row = rows[i];
            double value = x[i] * row[i];
            x[i] = value;
            for (int j = firsts[i]; j < i; j++) {
                x[j] -= value * row[j];
            }
        }
        return x;
    }
}
