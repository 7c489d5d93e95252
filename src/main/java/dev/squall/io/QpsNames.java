package dev.squall.io;

import static dev.squall.io.QpsLines.keyword;
import static dev.squall.io.Text.quoted;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows and columns that a QPS file declares, and its objective's sense: all that precedes allocation. */
final class QpsNames {
    /** The index of the objective's row. */
    static final int OBJECTIVE = -1;

    private static final int BYTES_PER_NAME = 200;

    private final Map<String, Integer> rows = new LinkedHashMap<>();
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final StringBuilder rowTypes = new StringBuilder();
    private @Nullable String objective;
    private boolean maximises;

    void read(String section, List<String> fields) {
        switch (section) {
            case "OBJSENSE", "OBJSENCE" -> maximises = isMaximum(String.join(" ", fields));
            case "OBJNAME" -> nameObjective(String.join(" ", fields));
            case QpsLines.HESSIAN_OWNER -> requireLinearRows(String.join(" ", fields));
            case "ROWS" -> declareRow(fields);
            case "COLUMNS" -> declareColumn(fields);
            case "", "NAME", "ENDATA" ->
                throw new InvalidProblemException(quoted(String.join(" ", fields))
                        + " stands where a section such as ROWS must start; a comment starts with *");
            default -> requireData(fields);
        }
    }

    /** Throws unless the line has one of these numbers of fields, which the form describes. */
    static void requireFields(List<String> fields, String form, Integer... counts) {
        requireData(fields);
        if (!List.of(counts).contains(fields.size())) {
            throw new InvalidProblemException("expected " + form + ", but found " + fields.size() + " fields");
        }
    }

    boolean maximises() {
        return maximises;
    }

    List<String> rows() {
        return rows.keySet().stream().filter(name -> !name.equals(objective)).toList();
    }

    List<String> columns() {
        return List.copyOf(columns.keySet());
    }

    char rowType(int row) {
        return rowTypes.charAt(row);
    }

    int row(String name) {
        return index(rows, "row", name, "ROWS");
    }

    int column(String name) {
        return index(columns, "column", name, "COLUMNS");
    }

    boolean hasColumn(String name) {
        return columns.containsKey(name);
    }

    /** Throws if OBJNAME named a row that was never declared. */
    void requireObjective() {
        if (objective != null && !Integer.valueOf(OBJECTIVE).equals(rows.get(objective))) {
            throw new InvalidProblemException("OBJNAME names " + quoted(objective) + ", which is not an N row");
        }
    }

    private static void requireData(List<String> fields) {
        if (fields.size() == 1) {
            throw new InvalidProblemException(
                    quoted(fields.getFirst()) + " is neither a known section nor a whole entry");
        }
    }

    private static boolean isMaximum(String sense) {
        return switch (keyword(sense)) {
            case "MAX", "MAXIMIZE", "MAXIMISE" -> true;
            case "MIN", "MINIMIZE", "MINIMISE" -> false;
            default -> throw new InvalidProblemException("OBJSENSE must be MIN or MAX, but is " + quoted(sense));
        };
    }

    private void nameObjective(String name) {
        if (objective != null) {
            throw new InvalidProblemException("OBJNAME must come once, before ROWS");
        }
        objective = name;
    }

    private void requireLinearRows(String hessianOwner) {
        if (row(hessianOwner) != OBJECTIVE) {
            throw new InvalidProblemException(
                    "the row " + quoted(hessianOwner) + " is quadratic, but only linear constraints are supported");
        }
    }

    private void declareRow(List<String> fields) {
        requireFields(fields, "a row's type and name", 2);
        String type = keyword(fields.getFirst());
        String name = fields.getLast();
        if (!List.of("N", "E", "L", "G").contains(type)) {
            throw new InvalidProblemException("a row's type must be N, E, L or G, but is " + quoted(type));
        }
        if (type.equals("N") && objective == null) {
            objective = name;
        }
        boolean isObjective = type.equals("N") && name.equals(objective);
        if (rows.put(name, isObjective ? OBJECTIVE : rowTypes.length()) != null) {
            throw new InvalidProblemException("the row " + quoted(name) + " is declared twice");
        }
        if (!isObjective) {
            rowTypes.append(type);
        }
        requireRoom();
    }

    private void declareColumn(List<String> fields) {
        if (fields.size() == 3 && keyword(fields.getLast()).matches("['\"]?(INT|SOS)(ORG|END)['\"]?")) {
            throw new InvalidProblemException("integer markers are not supported: only continuous variables are");
        }
        requireFields(fields, "a column and one or two pairs of a row and a value", 3, 5);
        if (columns.putIfAbsent(fields.getFirst(), columns.size()) == null) {
            requireRoom();
        }
    }

    private void requireRoom() {
        Memory.requireHeap("reading the names", (double) BYTES_PER_NAME * (rows.size() + columns.size()));
    }

    private static int index(Map<String, Integer> declared, String kind, String name, String section) {
        Integer index = declared.get(name);
        if (index == null) {
            throw new InvalidProblemException("the " + kind + " " + quoted(name) + " is not declared in " + section);
        }
        return index;
    }
}
