package dev.squall.engine.search;

import dev.squall.engine.VectorMath;
import java.util.Arrays;

/** Some independent rows of G, with a Cholesky factor of their products with each other that follows as they change. */
final class WorkingRows {
    /** A row is dependent if less than this share of its squared length lies outside the span of the others. */
    private static final double DEPENDENT = 1e-11;

    private final LeastDistance qp;
    private final int[] rows;
    private final double[][] factor;
    private final double[] reciprocals;
    private final double[] extras;
    private final int[] places;
    private final double[] candidate;

    // The last vector to be solved for and its forward substitution, whose first entries serve while rows are appended.
    private final double[] given;
    private final double[] halfway;
    private int known;

    private int size;
    private long work;

    WorkingRows(LeastDistance qp, int most, int variables) {
        this.qp = qp;
        rows = new int[most];
        factor = new double[most + 1][];
        Arrays.setAll(factor, i -> new double[i + 1]);
        given = new double[most];
        halfway = new double[most];
        reciprocals = new double[most];
        extras = new double[qp.lower().length];
        places = new int[extras.length];
        candidate = new double[variables];
    }

    int size() {
        return size;
    }

    int row(int place) {
        return rows[place];
    }

    /** Returns the multiplications spent on solving with the factor since it was last cut. */
    long work() {
        return work;
    }

    boolean contains(int row) {
        return places[row] < size && rows[places[row]] == row;
    }

    /** Returns what was added to the product of one of these rows with itself. */
    double extra(int row) {
        return extras[row];
    }

    /** Keeps only the first rows, whose part of the factor stays as it is. */
    void cut(int kept) {
        size = kept;
        known = Math.min(known, kept);
        work = 0;
    }

    /**
     * Appends a row, unless it depends on the others: then {@link #expressRefused} tells how.
     *
     * @param extra is added to the row's product with itself
     */
    boolean add(int row, double extra) {
        double[] last = factor[size];
        double whole = multiply(row, last) + extra;
        forward(last, 0);
        double outside = whole - VectorMath.dot(last, 0, last, size);
        if (size == rows.length || !(outside > DEPENDENT * whole)) {
            return false;
        }
        last[size] = Math.sqrt(outside);
        extras[row] = extra;
        put(size++, row);
        return true;
    }

    /** Writes the combination of these rows that equals the one that has just been refused. */
    void expressRefused(double[] combination) {
        System.arraycopy(factor[size], 0, combination, 0, size);
        backward(combination);
    }

    /** Removes a row, and rotates the factor's later rows back into a triangle. */
    void remove(int place) {
        for (int j = place; j < size - 1; j++) {
            double[] pivot = factor[j + 1];
            double length = Math.sqrt(pivot[j] * pivot[j] + pivot[j + 1] * pivot[j + 1]);
            double cos = pivot[j] / length;
            double sin = pivot[j + 1] / length;
            for (int i = j + 1; i < size; i++) {
                double left = factor[i][j];
                factor[i][j] = cos * left + sin * factor[i][j + 1];
                factor[i][j + 1] = cos * factor[i][j + 1] - sin * left;
            }
            System.arraycopy(pivot, 0, factor[j], 0, j + 1);
            put(j, rows[j + 1]);
        }
        size--;
        known = Math.min(known, place);
    }

    /** Divides a vector, with an entry for each of these rows, by the matrix of their products. */
    void solve(double[] vector) {
        int same = 0;
        while (same < known && vector[same] == given[same]) {
            same++;
        }
        for (int i = same; i < size; i++) {
            given[i] = vector[i];
            halfway[i] = vector[i];
        }
        forward(halfway, same);
        known = size;
        System.arraycopy(halfway, 0, vector, 0, size);
        backward(vector);
    }

    /** Gives a row the place whose row of the factor has just been written. */
    private void put(int place, int row) {
        rows[place] = row;
        places[row] = place;
        reciprocals[place] = 1 / factor[place][place];
    }

    /** Writes a row's products with these rows, and returns that with itself. */
    private double multiply(int row, double[] products) {
        double[][] gram = qp.gram();
        if (gram != null) {
            for (int i = 0; i < size; i++) {
                products[i] = gram[row][rows[i]];
            }
            return gram[row][row];
        }
        Arrays.fill(candidate, 0);
        qp.addRow(1, row, candidate);
        for (int i = 0; i < size; i++) {
            products[i] = qp.rowTimes(rows[i], candidate);
        }
        return qp.rowTimes(row, candidate);
    }

    private void forward(double[] vector, int from) {
        work += ((long) size * size - (long) from * from) / 2;
        for (int i = from; i < size; i++) {
            vector[i] = (vector[i] - VectorMath.dot(factor[i], 0, vector, i)) * reciprocals[i];
        }
    }

    private void backward(double[] vector) {
        work += (long) size * size / 2;
        for (int i = size - 1; i >= 0; i--) {
            vector[i] *= reciprocals[i];
            VectorMath.addMultiple(-vector[i], factor[i], 0, vector, i);
        }
    }
}
