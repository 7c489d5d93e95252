package dev.squall.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;

import dev.squall.qp.Qp;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class QpsReaderTest extends ReaderTest {
    private static final String FREE = """
            NAME sample
            ROWS
             N cost
             L r
            COLUMNS
             x r 2
             x cost -3
             y cost -3 r 1.5
            RHS
             RHS r 4
            BOUNDS
             UP BND y 5
            QUADOBJ
             x x 2
             x y 1
             y y 2
            ENDATA
            """;

    private static final String FIXED = """
            NAME          two words
            ROWS
             N  COST
             L  ROW 1
            COLUMNS
                X 1       ROW 1               2.
                X 1       COST               -3.
                X 2       COST               -3.   ROW 1              1.5
            RHS
                          ROW 1               4.
            BOUNDS
             UP           X 2                 5.
            QUADOBJ
                X 1       X 1                 2.
                X 1       X 2                 1.
                X 2       X 2                 2.
            ENDATA
            """;

    private static final Qp EXPECTED = Qp.of(matrix(vector(2, 1), vector(1, 2)), vector(-3, -3))
            .withRows(matrix(vector(2, 1.5)), vector(-INF), vector(4))
            .withBounds(vector(0, 0), vector(INF, 5));

    @Override
    String extension() {
        return "qps";
    }

    @Override
    byte[] sample() {
        return FREE.getBytes(UTF_8);
    }

    static Stream<Named<String>> spellings() {
        return Stream.of(
                named("free", FREE),
                named("fixed, with spaces in names and blank sets", FIXED),
                named("byte-order mark and CRLF", "\ufeff" + FIXED.replace("\n", "\r\n")),
                named("CR", FREE.replace('\n', '\r')),
                named("lower case", FREE.toLowerCase(Locale.ROOT)),
                named("tabs", FREE.replace(' ', '\t')),
                named("not indented", FREE.replace("\n ", "\n")),
                named("all indented", FREE.indent(2)),
                named("Fortran exponents", FREE.replace("1.5", "0.15D+01").replace("r 4", "r 40d-1")),
                named(
                        "comments",
                        "* title\n"
                                + FREE.replace("RHS\n", "RHS\n# one\n  * two\n").replace("x r 2", "x r 2 $three")),
                named("trailing blanks", FIXED.replace("\n", "  \n\n") + " \n\u001a"),
                named(
                        "no final newline or NAME",
                        FREE.replace("NAME sample", "").strip()),
                named("no set names", FREE.replace(" RHS r", " r").replace("BND ", "")),
                named("lower triangle", FREE.replace("x y 1", "y x 1")),
                named("QMATRIX", FREE.replace("QUADOBJ", "QMATRIX\n y x 1")),
                named("QSECTION", FREE.replace("QUADOBJ", "QSECTION cost")),
                named("Hessian after a first ENDATA", FREE.replace("QUADOBJ", "ENDATA\nNAME sample\nQUADOBJ")),
                named("a column called NAME", FREE.replace("x", "NAME")));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingGivesTheSameProblem(String text) {
        assertSameProblem(EXPECTED, read(text).qp());
    }

    @ParameterizedTest
    @CsvSource({
        "E,2,4,6",
        "E,-2,2,4",
        "E,0,4,4",
        "L,2,2,4",
        "L,-2,2,4",
        "L,0,4,4",
        "G,2,4,6",
        "G,-2,4,6",
        "G,1e30,4,Infinity"
    })
    void rangesWidenARow(String type, String range, double lower, double upper) {
        Qp qp = read(FREE.replace("L r", type + " r").replace("BOUNDS", "RANGES\n R r " + range + "\nBOUNDS"))
                .qp();
        assertArrayEquals(vector(lower, upper), vector(qp.l()[0], qp.u()[0]));
    }

    @ParameterizedTest
    @CsvSource({
        "LO B y -1,-1,Infinity", "FX B y 2,2,2", "FR B y,-Infinity,Infinity", "FR y,-Infinity,Infinity",
                "MI B y 0,-Infinity,Infinity",
        "PL B y,0,Infinity", "UP B y 0,0,0", "UP B y Inf,0,Infinity", "UP B y -3; LO B y -4,-4,-3",
                "UP B y 1; MI B y,-Infinity,1"
    })
    void boundsOfEachType(String lines, double lower, double upper) {
        ProblemFile file = read(FREE.replace("UP BND y 5", lines.replace(';', '\n')));
        assertArrayEquals(vector(0, lower), file.qp().lb());
        assertArrayEquals(vector(INF, upper), file.qp().ub());
        assertEquals(List.of(), file.warnings());
    }

    @Test
    void aNegativeUpperBoundAloneFreesTheLowerOneAndWarns() {
        ProblemFile file = read(FREE.replace("y 5", "y -3"));
        assertArrayEquals(vector(-INF, -3), vector(file.qp().lb()[1], file.qp().ub()[1]));
        assertTrue(file.warnings().getFirst().contains("'y'"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"OBJSENSE MAX", "OBJSENSE\n    MAX", "objsense\nmaximize"})
    void aMaximisationIsNegatedAndReportedInItsOwnSense(String sense) {
        ProblemFile file = read(sense + "\nROWS\n N f\nCOLUMNS\n x f 4\nRHS\n R f -5\nQUADOBJ\n x x -2\nENDATA");
        Qp minimised = Qp.of(matrix(vector(2)), vector(-4)).withConstant(-5);
        assertSameProblem(minimised.withBounds(vector(0), vector(INF)), file.qp());
        assertEquals(9, file.objective(-9));
    }

    @Test
    void otherNRowsAreFreeAndObjnameChoosesAmongThem() {
        Qp qp = read("OBJNAME g\nROWS\n N f\n N g\nCOLUMNS\n x f 4 g 7\nENDATA").qp();
        assertArrayEquals(vector(7, 4, -INF, INF), vector(qp.q()[0], qp.a().get(0, 0), qp.l()[0], qp.u()[0]));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            x r 2      | x r                     | line 6: expected a column
            x r 2      | x s 2                   | line 6: the row 's' is not declared
            x r 2      | x r 2,5                 | line 6: '2,5' is not a number
            x r 2      | x r 2f                  | line 6: '2f' is not a number
            x r 2      | x r NaN                 | line 6: 'NaN' is not a number
            x r 2      | x r 1e999               | line 6: '1e999' is infinite
            x r 2      | x r 2 r 2               | line 6: the entry 'x', 'r' is given twice
            x r 2      | M 'MARKER' 'INTORG'     | line 6: integer markers
            L r        | K r                     | line 4: a row's type
            L r        | L cost                  | line 4: the row 'cost' is declared twice
            UP BND y 5 | BV BND y                | line 12: the bound type BV
            UP BND y 5 | LI BND y 1              | line 12: the bound type LI
            UP BND y 5 | UI BND y 1              | line 12: the bound type UI
            UP BND y 5 | UP BND z 5              | line 12: the column 'z' is not declared
            UP BND y 5 | UP BND y 5; LO BND y 6  | the column 'y' has the bounds 6.0 and 5.0
            RHS r 4    | RHS r 4; OTHER cost 1   | line 11: RHS has the sets 'RHS' and 'OTHER'
            x y 1      | x y 1; y x 1            | line 16: the entry 'y', 'x' is given twice; QUADOBJ lists one
            QUADOBJ    | QMATRIX                 | P is not symmetric
            QUADOBJ    | QCMATRIX r              | line 13: the section QCMATRIX is not supported
            QUADOBJ    | QSECTION r              | line 13: the row 'r' is quadratic
            QUADOBJ    | QUADRATIC               | line 13: 'QUADRATIC' is neither a known section
            NAME       | OBJSENSE                | line 1: OBJSENSE must be MIN or MAX
            NAME       | Title of                | line 1: 'Title of sample' stands where a section
            ENDATA     | * gone                  | line 17: the file ends without ENDATA
            """)
    void faultsAreNamedWithTheirLine(String good, String bad, String message) {
        assertRefused(FREE.replace(good, bad.replace(';', '\n')), message);
    }

    @Test
    void aFaultInAFixedFileIsNotBlamedOnItsLayout() {
        assertRefused(FIXED.replace(" 5.", " 5?"), "line 12: '5?' is not a number");
    }

    @Test
    void anotherEncodingIsNamed() {
        assertRefused(FREE.getBytes(UTF_16), "line 1", "UTF-8");
    }

    @Test
    void aProblemTooLargeToHoldDenselyIsRefusedWithItsSize() {
        String columns =
                IntStream.range(0, 200_000).mapToObj(j -> " x" + j + " f 1\n").collect(Collectors.joining());
        assertRefused("ROWS\n N f\nCOLUMNS\n" + columns + "ENDATA", "200000 variables", "needs 960.0 GB");
    }
}
