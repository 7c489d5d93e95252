package dev.squall.io;

import static dev.squall.io.Text.quoted;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** The BOUNDS section of a QPS file. A variable that it leaves out lies in [0, ∞). */
final class QpsBounds {
    private final QpsNames names;
    private final Consumer<String> setNames;
    private final double[] lower;
    private final double[] upper;
    private final BitSet hasLower = new BitSet();

    QpsBounds(QpsNames names, Consumer<String> setNames) {
        this.names = names;
        this.setNames = setNames;
        lower = new double[names.columns().size()];
        upper = new double[lower.length];
        Arrays.fill(upper, POSITIVE_INFINITY);
    }

    void read(List<String> fields) {
        String type = QpsLines.keyword(fields.getFirst());
        switch (type) {
            case "LO", "UP", "FX" -> {
                QpsNames.requireFields(fields, "a bound's type, set, column and value", 3, 4);
                double value = Text.number(fields.getLast());
                set(type, column(fields, fields.size() == 4), value, value);
            }
            case "MI", "PL", "FR" -> {
                QpsNames.requireFields(fields, "a bound's type, set and column", 2, 3, 4);
                boolean hasSet = fields.size() == 4
                        || (fields.size() == 3 && (names.hasColumn(fields.get(2)) || !names.hasColumn(fields.get(1))));
                set(type, column(fields, hasSet), NEGATIVE_INFINITY, POSITIVE_INFINITY);
            }
            case "BV", "LI", "UI", "SC", "SI" ->
                throw new InvalidProblemException("the bound type " + type
                        + " makes a variable integer or semi-continuous, but only continuous variables are supported");
            default ->
                throw new InvalidProblemException(
                        "a bound's type must be LO, UP, FX, FR, MI or PL, but is " + quoted(type));
        }
    }

    Qp applyTo(Qp qp, Consumer<String> warnings) {
        List<String> columns = names.columns();
        for (int j = 0; j < lower.length; j++) {
            String column = "the column " + quoted(columns.get(j));
            if (upper[j] < 0 && !hasLower.get(j)) {
                lower[j] = NEGATIVE_INFINITY;
                warnings.accept(
                        column + " has a negative upper bound and no lower one, which is read as -infinity, not 0");
            }
            QpsReader.requireInterval(column, lower[j], upper[j]);
        }
        return qp.withBounds(lower, upper);
    }

    private int column(List<String> fields, boolean hasSet) {
        if (hasSet) {
            setNames.accept(fields.get(1));
        }
        return names.column(fields.get(hasSet ? 2 : 1));
    }

    private void set(String type, int column, double least, double most) {
        if (!type.equals("UP") && !type.equals("PL")) {
            lower[column] = least;
            hasLower.set(column);
        }
        if (!type.equals("LO") && !type.equals("MI")) {
            upper[column] = most;
        }
    }
}
