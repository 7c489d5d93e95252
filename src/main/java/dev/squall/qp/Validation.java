package dev.squall.qp;

/** The checks on vectors that setup and every update share. None allocates unless it throws. */
public final class Validation {
    /** A bound of this magnitude or more means no bound. */
    public static final double INFINITE_BOUND = 1e20;

    private Validation() {}

    /** Throws unless the vector has this length and only finite entries. */
    public static void requireFinite(String name, double[] values, int length) {
        requireLength(name, values, length);
        requireFinite(name, values, 0, length);
    }

    /** Throws unless the entries in a range are finite. */
    public static void requireFinite(String name, double[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!Double.isFinite(values[i])) {
                throw notFinite(name + "[" + i + "]", values[i]);
            }
        }
    }

    /** Throws unless both vectors have this length and leave room for a finite value at every index. */
    public static void requireBounds(String lowerName, double[] lower, String upperName, double[] upper, int length) {
        requireLength(lowerName, lower, length);
        requireLength(upperName, upper, length);
        requireBounds(lowerName, lower, upperName, upper, 0, length);
    }

    /** Throws unless the bounds leave room for a finite value at every index of a range. */
    public static void requireBounds(
            String lowerName, double[] lower, String upperName, double[] upper, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!(lower[i] < INFINITE_BOUND)) {
                throw new InvalidProblemException(
                        lowerName + "[" + i + "] is " + lower[i] + ", but a lower bound must be a number below 1e20");
            }
            if (!(upper[i] > -INFINITE_BOUND)) {
                throw new InvalidProblemException(
                        upperName + "[" + i + "] is " + upper[i] + ", but an upper bound must be a number above -1e20");
            }
            if (lower[i] > upper[i]) {
                throw new InvalidProblemException(lowerName + "[" + i + "] = " + lower[i] + " exceeds " + upperName
                        + "[" + i + "] = " + upper[i]);
            }
        }
    }

    /** Throws unless the vector has this length. */
    public static void requireLength(String name, double[] values, int length) {
        if (values.length != length) {
            throw new InvalidProblemException(name + " has " + values.length + " entries, but needs " + length);
        }
    }

    /** Copies bounds, turning stand-ins for infinity into infinity. */
    public static void copyBounds(double[] source, double[] target) {
        copyBounds(source, target, 0, target.length);
    }

    /** Copies a range of bounds likewise. */
    public static void copyBounds(double[] source, double[] target, int from, int to) {
        for (int i = from; i < to; i++) {
            double bound = source[i];
            target[i] = Math.abs(bound) < INFINITE_BOUND ? bound : Math.copySign(Double.POSITIVE_INFINITY, bound);
        }
    }

    static void requireWeights(double[] linear, double[] quadratic, int rows) {
        requireLength("linear", linear, rows);
        requireFinite("quadratic", quadratic, rows);
        for (int i = 0; i < rows; i++) {
            if (!(linear[i] >= 0 && quadratic[i] >= 0 && linear[i] + quadratic[i] > 0)) {
                throw new InvalidProblemException("the weights of soft row " + i + " are " + linear[i] + " and "
                        + quadratic[i] + ", but one must be positive and neither negative");
            }
        }
    }

    static InvalidProblemException notFinite(String entry, double value) {
        return new InvalidProblemException(entry + " is " + value + ", but must be finite");
    }
}
