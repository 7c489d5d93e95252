package dev.squall.solver;

import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import dev.squall.qp.StoppingRule;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where each of the caller's rows goes in a machine's {@code G = [I; C]}. A row on one variable, wherever it stands, is
 * folded into that variable's bounds; a row of zeros is dropped; the others form C. So a box problem has no C, a general
 * one has no bounds, and a split one has both.
 */
final class Folding {
    /** The place of a row of zeros. */
    static final int NOWHERE = -1;

    private final int n;
    private final int[] place;
    private final double[] coefficient;
    private final int[] denseRows;
    private final int[] otherRows;
    private final double[] size;
    private final double[] folded;

    private Folding(Matrix a, int[] columns, int[] denseRows) {
        n = a.columns();
        this.denseRows = denseRows;
        place = columns;
        coefficient = new double[a.rows()];
        size = new double[n + denseRows.length];
        folded = new double[size.length];
        Arrays.fill(size, 1);
        for (int k = 0; k < denseRows.length; k++) {
            place[denseRows[k]] = n + k;
        }
        otherRows = IntStream.range(0, place.length).filter(i -> place[i] < n).toArray();
        for (int i = 0; i < place.length; i++) {
            boolean single = place[i] != NOWHERE && place[i] < n;
            coefficient[i] = single ? a.get(i, place[i]) : 1;
            if (place[i] != NOWHERE) {
                // Rows that share a variable are judged on the strictest of their scales.
                double scale = StoppingRule.leastScale(a.largestIn(i)) / Math.abs(coefficient[i]);
                size[place[i]] = Math.min(size[place[i]], scale);
                folded[place[i]] = single ? 1 : 0;
            }
        }
    }

    /** Folds what can be folded, apart from soft rows and the given ones, which stay dense so that the shape changes seldom. */
    static Folding of(Qp qp, int[] stayDense) {
        Matrix a = qp.a();
        int[] columns = IntStream.range(0, a.rows())
                .map(i -> qp.isSoft(i) ? a.columns() : onlyColumn(a, i))
                .toArray();
        for (int row : stayDense) {
            columns[row] = a.columns();
        }
        return new Folding(
                a,
                columns,
                IntStream.range(0, a.rows())
                        .filter(i -> columns[i] == a.columns())
                        .toArray());
    }

    /** Returns the row of G that holds the caller's row, or {@link #NOWHERE}. */
    int place(int row) {
        return place[row];
    }

    /** Returns the caller's row over its row of G. */
    double coefficient(int row) {
        return coefficient[row];
    }

    int[] denseRows() {
        return denseRows;
    }

    /** Returns the rows that are folded or dropped. */
    int[] otherRows() {
        return otherRows;
    }

    /** Returns the least scale of each row of G. */
    double[] size() {
        return size;
    }

    /** Returns 1 for each row of G that holds a folded row, else 0. */
    double[] folded() {
        return folded;
    }

    /** Returns the column of a row's only entry; NOWHERE if it has none; the number of columns if it must be dense. */
    private static int onlyColumn(Matrix a, int row) {
        if (a.largestIn(row) == 0) {
            return NOWHERE;
        }
        int column = NOWHERE;
        for (int k = 0; k < a.stored(row); k++) {
            if (a.value(row, k) != 0) {
                if (column != NOWHERE) {
                    return a.columns();
                }
                column = a.column(row, k);
            }
        }
        // Dividing a bound by a tinier entry could overflow.
        return a.largestIn(row) > 1e-100 ? column : a.columns();
    }
}
