package dev.squall.io;

import static dev.squall.io.QpsNames.OBJECTIVE;
import static dev.squall.io.QpsNames.requireFields;
import static dev.squall.io.Text.quoted;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import dev.squall.qp.Validation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ejml.data.DMatrixRMaj;

/** Reads QPS and MPS files in two walks: the first for the names and sizes, the second for the numbers. */
final class QpsReader {
    private final QpsNames names;
    private final List<String> rows;
    private final int n;
    private final double sense;
    private final Entries p;
    private final Entries q;
    private final Entries constant = new Entries(1);
    private final Entries a;
    private final Entries rightSides;
    private final Entries ranges;
    private final QpsBounds bounds;
    private final Map<String, String> setOfSection = new HashMap<>();

    private QpsReader(QpsNames names) {
        this.names = names;
        rows = names.rows();
        n = names.columns().size();
        Sizes.requireProblem(n, rows.size());
        sense = names.maximises() ? -1 : 1;
        p = new Entries(n * n);
        q = new Entries(n);
        a = new Entries(rows.size() * n);
        rightSides = new Entries(rows.size());
        ranges = new Entries(rows.size());
        bounds = new QpsBounds(names, set -> requireOneSet("BOUNDS", set));
    }

    /** Tries the free layout, then the fixed one. If neither fits, the one that came further names the fault. */
    static ProblemFile read(byte[] bytes) {
        String text = new String(bytes, UTF_8).replace("\ufeff", "");
        QpsLines free = new QpsLines(text, QpsLayout.FREE);
        try {
            return read(free);
        } catch (InvalidProblemException freeFault) {
            QpsLines fixed = new QpsLines(text, QpsLayout.FIXED);
            try {
                return read(fixed);
            } catch (InvalidProblemException fixedFault) {
                throw fixed.linesRead() > free.linesRead() ? fixedFault : freeFault;
            }
        }
    }

    /** Throws unless some finite value lies between the bounds. */
    static void requireInterval(String what, double lower, double upper) {
        if (!(lower <= upper && lower < Validation.INFINITE_BOUND && upper > -Validation.INFINITE_BOUND)) {
            throw new InvalidProblemException(
                    what + " has the bounds " + lower + " and " + upper + ", which no value meets");
        }
    }

    private static ProblemFile read(QpsLines lines) {
        QpsNames names = new QpsNames();
        lines.forEach(names::read);
        names.requireObjective();
        QpsReader reader = new QpsReader(names);
        lines.forEach(reader::readNumbers);
        return reader.problem();
    }

    private void readNumbers(String section, List<String> fields) {
        switch (section) {
            case "COLUMNS" -> readColumn(fields);
            case "RHS", "RANGES" -> readRowValues(section, fields);
            case "BOUNDS" -> bounds.read(fields);
            case "QUADOBJ", "QSECTION" -> readHessian(fields, true);
            case "QMATRIX" -> readHessian(fields, false);
            default -> {}
        }
    }

    private void readColumn(List<String> fields) {
        int column = names.column(fields.getFirst());
        for (int k = 1; k < fields.size(); k += 2) {
            int row = names.row(fields.get(k));
            double value = finite(fields.get(k + 1));
            if (!(row == OBJECTIVE ? q.put(column, sense * value) : a.put(row * n + column, value))) {
                throw repeated(fields.getFirst(), fields.get(k), "");
            }
        }
    }

    private void readRowValues(String section, List<String> fields) {
        requireFields(fields, "a set and one or two pairs of a row and a value", 2, 3, 4, 5);
        int first = fields.size() % 2;
        if (first == 1) {
            requireOneSet(section, fields.getFirst());
        }
        for (int k = first; k < fields.size(); k += 2) {
            int row = names.row(fields.get(k));
            boolean isRange = section.equals("RANGES");
            if (isRange && row == OBJECTIVE) {
                throw new InvalidProblemException("the objective " + quoted(fields.get(k)) + " cannot have a range");
            }
            boolean fresh = row == OBJECTIVE
                    ? constant.put(0, -sense * finite(fields.get(k + 1)))
                    : (isRange ? ranges : rightSides).put(row, Text.number(fields.get(k + 1)));
            if (!fresh) {
                throw repeated(section, fields.get(k), "");
            }
        }
    }

    private void readHessian(List<String> fields, boolean mirrored) {
        requireFields(fields, "a column and one or two pairs of a column and a value", 3, 5);
        int i = names.column(fields.getFirst());
        for (int k = 1; k < fields.size(); k += 2) {
            int j = names.column(fields.get(k));
            double value = sense * finite(fields.get(k + 1));
            if (!p.put(i * n + j, value) || (mirrored && i != j && !p.put(j * n + i, value))) {
                throw repeated(fields.getFirst(), fields.get(k), "; QUADOBJ lists one triangle, QMATRIX both");
            }
        }
    }

    private void requireOneSet(String section, String set) {
        String first = setOfSection.computeIfAbsent(section, _ -> set);
        if (!first.equalsIgnoreCase(set)) {
            throw new InvalidProblemException(section + " has the sets " + quoted(first) + " and " + quoted(set)
                    + "; keep only the one to solve");
        }
    }

    private ProblemFile problem() {
        double[] l = new double[rows.size()];
        double[] u = new double[rows.size()];
        for (int i = 0; i < l.length; i++) {
            char type = names.rowType(i);
            double side = rightSides.values[i];
            double range = ranges.values[i];
            double width = type == 'E' || ranges.given.get(i) ? Math.abs(range) : POSITIVE_INFINITY;
            boolean upwards = type == 'G' || (type == 'E' && range > 0);
            boolean open = width >= Validation.INFINITE_BOUND;
            l[i] = type == 'N' || (open && !upwards) ? NEGATIVE_INFINITY : upwards ? side : side - width;
            u[i] = type == 'N' || (open && upwards) ? POSITIVE_INFINITY : upwards ? side + width : side;
            requireInterval("the row " + quoted(rows.get(i)), l[i], u[i]);
        }
        Qp qp = Qp.of(DMatrixRMaj.wrap(n, n, p.values), q.values)
                .withConstant(constant.values[0])
                .withRows(DMatrixRMaj.wrap(l.length, n, a.values), l, u);
        List<String> warnings = new ArrayList<>();
        return new ProblemFile(bounds.applyTo(qp, warnings::add), names.maximises(), warnings);
    }

    private static double finite(String word) {
        double value = Text.number(word);
        if (!Double.isFinite(value)) {
            throw new InvalidProblemException(quoted(word) + " is infinite, but a coefficient must be finite");
        }
        return value;
    }

    private static InvalidProblemException repeated(String first, String second, String hint) {
        return new InvalidProblemException(
                "the entry " + quoted(first) + ", " + quoted(second) + " is given twice" + hint);
    }

    /** Numbers that are zero unless the file gives them, which it may do once. */
    private static final class Entries {
        final double[] values;
        final BitSet given = new BitSet();

        Entries(int count) {
            values = new double[count];
        }

        /** Returns false if the entry was given before. */
        boolean put(int index, double value) {
            boolean fresh = !given.get(index);
            given.set(index);
            values[index] = value + 0.0;
            return fresh;
        }
    }
}
