package dev.squall.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a matrix as spreadsheets, NumPy, pandas, R and MATLAB save one. Titles, headers and row labels are skipped. */
final class CsvReader {
    /** What the parsed table takes on the heap, with room to collect garbage. */
    private static final double BYTES_PER_ROW = 300;

    private static final double BYTES_PER_CELL = 100;

    private static final Predicate<String> NUMERIC = Pattern.compile(
                    "[-+\u2212]?([.,]?\\d.*|inf(inity)?|nan)|#[A-Z/0]+[!?]?", Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
            .asMatchPredicate();
    private static final Predicate<String> HOLDS_NUMBER =
            Pattern.compile("\\d|\\binf", Pattern.CASE_INSENSITIVE).asPredicate();
    private static final Predicate<String> MAY_BE_THOUSANDS =
            Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}[.,]\\d{3}").asMatchPredicate();

    private record Row(long line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        boolean isData() {
            return cells.stream().anyMatch(NUMERIC) && !cell(0).matches("[#%](\\s.*)?");
        }
    }

    private final char delimiter;
    private final List<Row> rows;
    private final int[] columns;

    private CsvReader(String text) throws IOException {
        delimiter = delimiter(text);
        List<Row> table =
                rows(delimiter == ' ' ? text.replaceAll("(?m)^\\h+", "").replaceAll("\\h+", " ") : text);
        int first = IntStream.range(0, table.size())
                .filter(k -> table.get(k).isData())
                .findFirst()
                .orElseThrow(() -> new InvalidProblemException("the file holds no numbers"));
        List<Row> data = table.subList(first, table.size());
        int left = usedColumns(data).min().orElseThrow();
        boolean startsWithHeader = data.size() > 1 && isNumberedHeader(data.getFirst(), left);
        rows = startsWithHeader ? data.subList(1, data.size()) : data;
        boolean hasIndex = startsWithHeader || (first > 0 && lacksOnlyItsCorner(table.get(first - 1), left));
        boolean hasLabels = rows.stream().noneMatch(row -> row.cell(left).isEmpty() || NUMERIC.test(row.cell(left)));
        columns = IntStream.rangeClosed(
                        hasIndex || hasLabels ? left + 1 : left,
                        usedColumns(rows).max().orElseThrow())
                .toArray();
    }

    static NumericArray read(String name, byte[] bytes) throws IOException {
        long rows = Math.max(Text.count(bytes, "\n"), Text.count(bytes, "\r"));
        Memory.requireHeap(
                "reading the cells",
                8.0 * bytes.length + BYTES_PER_ROW * rows + BYTES_PER_CELL * Text.count(bytes, ",;|\t "));
        String text = new String(bytes, UTF_8).replace("\ufeff", "");
        if (text.indexOf(0) >= 0) {
            throw new InvalidProblemException("this is not UTF-8 text; save it as CSV UTF-8");
        }
        CsvReader reader = new CsvReader(text);
        double[] entries = reader.entries();
        return new NumericArray(name, List.of((long) reader.rows.size(), (long) reader.columns.length), () -> entries);
    }

    /** The last line with a number decides, since a title may hold any punctuation. */
    private static char delimiter(String text) {
        String last =
                text.lines().filter(HOLDS_NUMBER).reduce("", (_, line) -> line).strip();
        return (char) ";\t|,"
                .chars()
                .filter(mark -> last.indexOf(mark) >= 0)
                .findFirst()
                .orElse(' ');
    }

    private List<Row> rows(String text) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> table = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> cell.replaceAll("\\h", " ").strip())
                        .toList();
                if (!cells.stream().allMatch(String::isEmpty)) {
                    table.add(new Row(parser.getCurrentLineNumber(), cells));
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return table;
    }

    private static IntStream usedColumns(List<Row> rows) {
        return rows.stream()
                .flatMapToInt(row -> IntStream.range(0, row.cells().size())
                        .filter(j -> !row.cell(j).isEmpty()));
    }

    /** Recognises pandas' default header: nothing over the index, then 0, 1, 2 and so on. */
    private static boolean isNumberedHeader(Row row, int left) {
        return lacksOnlyItsCorner(row, left)
                && IntStream.range(left + 1, row.cells().size())
                        .allMatch(j -> row.cell(j).equals(String.valueOf(j - left - 1)));
    }

    private static boolean lacksOnlyItsCorner(Row header, int left) {
        return header.cell(left).isEmpty() && !header.cell(left + 1).isEmpty();
    }

    private double[] entries() {
        boolean decimalCommas = usesDecimals(',');
        if (decimalCommas || delimiter == ';') {
            boolean decimalPoints = usesDecimals('.');
            if (decimalCommas && decimalPoints) {
                throw new InvalidProblemException("numbers hold both commas and points; write no thousands separators");
            }
        }
        return rows.stream()
                .flatMapToDouble(row -> IntStream.of(columns).mapToDouble(column -> number(row, column)))
                .toArray();
    }

    /** Tells whether any number holds this mark, and throws if each that does could be grouped in thousands by it. */
    private boolean usesDecimals(char mark) {
        List<String> marked = rows.stream()
                .flatMap(row -> IntStream.of(columns).mapToObj(row::cell))
                .filter(cell -> cell.indexOf(mark) >= 0 && NUMERIC.test(cell))
                .toList();
        if (!marked.isEmpty() && marked.stream().allMatch(MAY_BE_THOUSANDS)) {
            throw new InvalidProblemException(Text.quoted(marked.getFirst()) + " may be thousands or a fraction;"
                    + " write no thousands separators, and a fraction with one more digit");
        }
        return !marked.isEmpty();
    }

    private double number(Row row, int column) {
        String cell = row.cell(column);
        try {
            if (cell.isEmpty()) {
                throw new InvalidProblemException("a number is missing; for no bound, write inf or -inf");
            }
            String plain = cell.replace('\u2212', '-');
            return Text.number(delimiter != ' ' && NUMERIC.test(cell) ? plain.replace(',', '.') : plain);
        } catch (InvalidProblemException e) {
            throw new InvalidProblemException(
                    "line " + row.line() + ", column " + (column + 1) + ": " + e.getMessage());
        }
    }
}
