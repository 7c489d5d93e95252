package dev.squall.io;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import dev.squall.qp.Validation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;

/** Assembles a problem from the named arrays of a JSON, .mat or .npz file. An empty array counts as absent. */
final class NamedArrays {
    /** Names that some convention gives to a part of a QP. Leaving such an array out would solve another problem. */
    private static final Pattern PARTS_OF_A_PROBLEM =
            Pattern.compile("[Ghb]|(?i:[lu](b|b_?[ax])?|x_?[lu]b?|[ab]_?(eq|ineq|ub))");

    /** The rows {@code lower ≤ matrix·x ≤ upper}, by the names of their arrays. */
    record Rows(String matrix, @Nullable String lower, String upper) {}

    private final List<String> names;
    private final List<Rows> blocks;
    private final Map<String, NumericArray> arrays = new HashMap<>();
    private final List<String> ignored = new ArrayList<>();

    /** Starts on a file whose format has these names, and these blocks of rows, one below the other. */
    NamedArrays(List<String> names, Rows... blocks) {
        this.names = names;
        this.blocks = List.of(blocks);
    }

    /** Tells whether the format has this name. Other arrays are left out, unless that could change the problem. */
    boolean wants(String name) {
        if (names.contains(name)) {
            return true;
        }
        if (PARTS_OF_A_PROBLEM.matcher(name).matches()) {
            throw new InvalidProblemException(name + " belongs to another convention; this format has " + listed());
        }
        ignored.add(Text.quoted(name));
        return false;
    }

    void add(NumericArray array) {
        if (arrays.put(array.name(), array) != null) {
            throw new InvalidProblemException(array.name() + " is given twice");
        }
    }

    /**
     * Throws unless the file has P and q, which may be empty, and bounds for its rows. A format that leaves out unknown
     * arrays must ask this, or a misspelt name would change the problem.
     */
    void requireComplete() {
        for (String name : List.of("P", "q")) {
            if (!arrays.containsKey(name)) {
                String instead = ignored.isEmpty() ? "" : ", not " + String.join(", ", ignored);
                throw new InvalidProblemException(name + " is missing; this format has " + listed() + instead);
            }
        }
        for (Rows block : blocks) {
            if (find(block.matrix()) != null && anyBound(block) == null) {
                throw new InvalidProblemException(block.matrix() + " is given without " + block.upper());
            }
        }
    }

    ProblemFile problem() throws IOException {
        long variables = variables();
        long rows = blocks.stream().mapToLong(block -> count(block, variables)).sum();
        Sizes.requireProblem(variables, rows);
        int n = (int) variables;
        double[] q = vector("q", n, 0);
        double r = vector("r", 1, 0)[0];
        double[] lb = vector("lb", n, NEGATIVE_INFINITY);
        double[] ub = vector("ub", n, POSITIVE_INFINITY);
        Qp qp = withRows(Qp.of(DMatrixRMaj.wrap(n, n, matrix("P", n * n)), q), (int) rows);
        List<String> warnings = ignored.isEmpty()
                ? List.of()
                : List.of("left out " + String.join(", ", ignored) + "; this format has " + listed());
        return new ProblemFile(qp.withConstant(r).withBounds(lb, ub), false, warnings);
    }

    private Qp withRows(Qp qp, int m) throws IOException {
        int n = qp.variables();
        DMatrixRMaj a = new DMatrixRMaj(m, n);
        double[] l = new double[m];
        double[] u = new double[m];
        int first = 0;
        for (Rows block : blocks) {
            int rows = (int) count(block, n);
            double[] lower = vector(block.lower(), rows, NEGATIVE_INFINITY);
            double[] upper = vector(block.upper(), rows, POSITIVE_INFINITY);
            Validation.requireBounds(String.valueOf(block.lower()), lower, block.upper(), upper, rows);
            System.arraycopy(matrix(block.matrix(), rows * n), 0, a.data, first * n, rows * n);
            System.arraycopy(lower, 0, l, first, rows);
            System.arraycopy(upper, 0, u, first, rows);
            first += rows;
        }
        return qp.withRows(a, l, u);
    }

    private long variables() {
        NumericArray p = find("P");
        NumericArray q = find("q");
        if (p != null) {
            return p.order();
        }
        if (q != null) {
            return q.length();
        }
        throw new InvalidProblemException("the problem needs P or q");
    }

    private long count(Rows block, long variables) {
        NumericArray matrix = find(block.matrix());
        NumericArray bound = anyBound(block);
        if (matrix == null && bound != null) {
            throw new InvalidProblemException(bound.name() + " is given without " + block.matrix()
                    + "; the bounds of the variables are called lb and ub");
        }
        return matrix == null ? 0 : matrix.rows(variables);
    }

    private double[] matrix(String name, int size) throws IOException {
        NumericArray array = find(name);
        if (array == null) {
            return new double[size];
        }
        double[] entries = array.entries().load();
        long columns = array.shape().size() == 2 ? array.shape().getLast() : size;
        for (int k = 0; k < size; k++) {
            if (!Double.isFinite(entries[k])) {
                throw new InvalidProblemException(
                        name + "[" + k / columns + "][" + k % columns + "] is " + entries[k] + ", but must be finite");
            }
        }
        return entries;
    }

    private double[] vector(@Nullable String name, int length, double ifAbsent) throws IOException {
        NumericArray array = find(name);
        if (array == null) {
            double[] filled = new double[length];
            Arrays.fill(filled, ifAbsent);
            return filled;
        }
        if (array.length() != length) {
            throw new InvalidProblemException(name + " has " + array.length() + " entries, but needs " + length);
        }
        return array.entries().load();
    }

    private @Nullable NumericArray anyBound(Rows block) {
        NumericArray upper = find(block.upper());
        return upper != null ? upper : find(block.lower());
    }

    private @Nullable NumericArray find(@Nullable String name) {
        NumericArray array = arrays.get(name);
        return array == null || array.isEmpty() ? null : array;
    }

    private String listed() {
        return String.join(", ", names);
    }
}
