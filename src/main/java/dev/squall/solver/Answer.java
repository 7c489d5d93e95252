package dev.squall.solver;

import dev.squall.engine.Stripes;

/** The last solution in the caller's rows, which is also the next warm start. */
final class Answer {
    final double[] x;
    final double[] y;
    final double[] z;

    /** Whether the machine must be told of this point, because it has been changed or the machine has. */
    boolean edited;

    private final Stripes stripes;

    Answer(int variables, int rows, Stripes stripes) {
        this.stripes = stripes;
        x = new double[variables];
        y = new double[rows];
        z = new double[variables];
    }

    void clear() {
        stripes.clear(x);
        stripes.clear(y);
        stripes.clear(z);
        edited = false;
    }

    /** Takes x from the first of a machine's rows. */
    void takeVariables(double[] values) {
        stripes.copy(values, x, x.length);
    }

    void copyTo(double[] toX, double[] toY, double[] toZ) {
        stripes.copy(x, toX, x.length);
        stripes.copy(y, toY, y.length);
        stripes.copy(z, toZ, z.length);
    }

    /** Takes the caller's vectors, which must have the right lengths, as the next start. */
    void edit(double[] newX, double[] newY, double[] newZ) {
        stripes.copy(newX, x, x.length);
        stripes.copy(newY, y, y.length);
        stripes.copy(newZ, z, z.length);
        edited = true;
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
