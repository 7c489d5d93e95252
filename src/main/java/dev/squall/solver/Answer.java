package dev.squall.solver;

import java.util.Arrays;

/** The last solution in the caller's rows, which is also the next warm start. */
final class Answer {
    final double[] x;
    final double[] y;
    final double[] z;

    /** Whether the machine must be told of this point, because it has been changed or the machine has. */
    boolean edited;

    Answer(int variables, int rows) {
        x = new double[variables];
        y = new double[rows];
        z = new double[variables];
    }

    void clear() {
        Arrays.fill(x, 0);
        Arrays.fill(y, 0);
        Arrays.fill(z, 0);
        edited = false;
    }

    /** Gives each of {@code stages} stages of {@code size} entries the values of the next. The last keeps its own. */
    static void shift(double[] vector, int start, int size, int stages) {
        if (start < 0 || size < 1 || stages < 1 || start + (long) size * stages > vector.length) {
            throw new IllegalArgumentException(stages + " stages of " + size + " entries from index " + start
                    + " do not fit a vector of " + vector.length);
        }
        System.arraycopy(vector, start + size, vector, start, size * (stages - 1));
    }
}
