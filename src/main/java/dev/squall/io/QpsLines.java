package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;

/** Walks the data lines of a QPS file, knowing the section and the number of each. */
final class QpsLines {
    /** Stands for the section of a QSECTION header, whose one field names the row that the Hessian belongs to. */
    static final String HESSIAN_OWNER = "QSECTION header";

    private static final int LONGEST_LINE = 10_000;
    private static final Set<String> PREAMBLE = Set.of("NAME", "OBJSENSE", "OBJSENCE", "OBJNAME");
    private static final Set<String> BODY =
            Set.of("ROWS", "COLUMNS", "RHS", "RANGES", "BOUNDS", "QUADOBJ", "QMATRIX", "QSECTION", "ENDATA");
    private static final Set<String> BEYOND_QP =
            Set.of("QCMATRIX", "CSECTION", "SOS", "SETS", "INDICATORS", "GENCONS", "PWLOBJ");

    private final String text;
    private final QpsLayout layout;
    private String section = "";
    private int number;
    private long linesRead;

    QpsLines(String text, QpsLayout layout) {
        this.text = text;
        this.layout = layout;
    }

    /** Hands each data line's section and fields to the visitor, and adds the line's number to any refusal. */
    void forEach(BiConsumer<String, List<String>> visitor) {
        section = "";
        number = 0;
        try {
            for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); linesRead++) {
                number++;
                visit(lines.next(), visitor);
            }
            if (!section.equals("ENDATA")) {
                throw new InvalidProblemException("the file ends without ENDATA, so it may be cut short");
            }
        } catch (InvalidProblemException e) {
            throw new InvalidProblemException("line " + number + ": " + e.getMessage());
        }
        linesRead++;
    }

    /** Tells how far all walks together have come. */
    long linesRead() {
        return linesRead;
    }

    static String keyword(String field) {
        return field.toUpperCase(Locale.ROOT);
    }

    private void visit(String line, BiConsumer<String, List<String>> visitor) {
        if (line.trim().isEmpty() || line.startsWith("*") || line.startsWith("#")) {
            return;
        }
        if (line.length() > LONGEST_LINE) {
            throw new InvalidProblemException("the line is longer than " + LONGEST_LINE + " characters");
        }
        List<String> words = QpsLayout.FREE.fields(line);
        if (words.isEmpty()) {
            return;
        }
        boolean indented = !line.startsWith(words.getFirst());
        boolean header = isHeader(words, indented);
        if (header) {
            enter(words);
        }
        List<String> fields =
                header ? words.subList(1, words.size()) : layout == QpsLayout.FREE ? words : layout.fields(line);
        if (fields.isEmpty() || (header && section.equals("NAME"))) {
            return;
        }
        if (fields.stream().anyMatch(field -> field.indexOf('\ufffd') >= 0)) {
            throw new InvalidProblemException("the text is not UTF-8; save it in that encoding");
        }
        visitor.accept(header && section.equals("QSECTION") ? HESSIAN_OWNER : section, fields);
    }

    /** Data need not be indented, so a keyword is a header only where it cannot be the name of a column or set. */
    private boolean isHeader(List<String> words, boolean indented) {
        String word = keyword(words.getFirst());
        if (PREAMBLE.contains(word)) {
            boolean inBody = BODY.contains(section) && !section.equals("ENDATA");
            return !inBody || (!indented && words.size() <= 2);
        }
        if (BEYOND_QP.contains(word) || word.equals("QSECTION")) {
            return words.size() == 1 || !indented;
        }
        return words.size() == 1 && BODY.contains(word);
    }

    private void enter(List<String> header) {
        section = keyword(header.getFirst());
        if (BEYOND_QP.contains(section)) {
            throw new InvalidProblemException("the section " + section
                    + " is not supported: only linear constraints on continuous variables are");
        }
    }
}
