package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** The two ways in which a line of a QPS file divides into fields. Both leave blank fields out. */
enum QpsLayout {
    /** Blanks separate the fields. */
    FREE,
    /** Each field starts in its own column, so a name may hold spaces. */
    FIXED;

    /** Where the six fields start, counted from 0, and where the card's sequence number starts. */
    private static final int[] EDGES = {0, 4, 14, 24, 39, 49, 72};

    private static final String BLANKS = " \t\f\u00a0";

    List<String> fields(String line) {
        List<String> fields = new ArrayList<>();
        if (this == FREE) {
            for (StringTokenizer words = new StringTokenizer(line, BLANKS); words.hasMoreTokens(); ) {
                fields.add(words.nextToken());
            }
        } else {
            for (int k = 1; k < EDGES.length && EDGES[k - 1] < line.length(); k++) {
                fields.add(between(line, EDGES[k - 1], EDGES[k]));
            }
            fields.removeIf(String::isEmpty);
        }
        return withoutComment(fields);
    }

    private static String between(String line, int start, int end) {
        if (end < line.length() && line.charAt(end - 1) != ' ' && line.charAt(end) != ' ') {
            throw new InvalidProblemException("a field runs over column " + end + " of the fixed layout");
        }
        return line.substring(start, Math.min(end, line.length())).strip();
    }

    /** A mark that stands alone starts a comment. So does a $ after the third field, where no name can start with it. */
    private static List<String> withoutComment(List<String> fields) {
        for (int k = 0; k < fields.size(); k++) {
            String field = fields.get(k);
            boolean marked = "*#$".indexOf(field.charAt(0)) >= 0;
            if (marked && (field.matches("(\\*+|#+|\\$)( .*)?") || (k >= 3 && field.startsWith("$")))) {
                return fields.subList(0, k);
            }
        }
        return fields;
    }
}
