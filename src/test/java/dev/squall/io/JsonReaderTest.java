package dev.squall.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.squall.qp.Qp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest extends ReaderTest {
    private static final String CLEAN = """
            {"P": [[2, 1], [1, 2]], "q": [-2, -1], "r": 7, "A": [[1, 0.5]],
             "l": [null], "u": [1], "lb": [0, 0], "ub": [null, 5]}""";

    private static final Qp EXPECTED = Qp.of(matrix(vector(2, 1), vector(1, 2)), vector(-2, -1))
            .withConstant(7)
            .withRows(matrix(vector(1, 0.5)), vector(-INF), vector(1))
            .withBounds(vector(0, 0), vector(INF, 5));

    @Override
    String extension() {
        return "json";
    }

    @Override
    byte[] sample() {
        return CLEAN.getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\ufeff" + CLEAN + "\r\n\t \r\n",
                "// typed\n{p: [[2, 1], [1, 2],], 'q': [-2., -1], r: +7, a: [[1, .5]], U: [1], LB: [0, 0], UB: [1e20, 5],} # end",
                "{P: [[2, 1], [1, 2]], q: [[-2], [-1]], r: [7], A: [1, 0.5], l: -Infinity, u: 1, lb: [0, 0], ub: ['inf', '5']}"
            })
    void everySpellingGivesTheSameProblem(String text) {
        assertSameProblem(EXPECTED, read(text).qp());
    }

    @Test
    void utf16IsRead() {
        assertSameProblem(EXPECTED, read(CLEAN.getBytes(UTF_16)).qp());
    }

    @Test
    void onlyPOrQIsRequired() {
        Qp linear = Qp.of(matrix(vector(0)), vector(3));
        assertSameProblem(
                Qp.of(matrix(vector(2)), vector(0)), read("{P: [[2]]}").qp());
        assertSameProblem(linear, read("{q: [3], P: null, A: [], l: [], u: []}").qp());
        assertSameProblem(
                linear.withRows(matrix(vector(1)), vector(-INF), vector(INF)),
                read("{q: [3], A: [[1]]}").qp());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                 | needs P or q
            [1]                                | line 1, column 1: a problem is an object
            {q: [1]} {q: [2]}                  | column 10: more follows
            {q: [1], G: [[1]]}                 | column 10: the key 'G' is unknown
            {Q: [[1]]}                         | the key 'Q' is unknown
            {q: [1], q: [1]}                   | q is given twice
            {q: [1], lb: null, LB: [1]}        | lb is given twice
            {q: [1 2]}                         | line 1, column
            {q: [1, 2                          | ends before its brackets are closed
            {q: [1, null]}                     | column 9: q has 'null' where a number belongs
            {q: [true]}                        | q has 'true'
            {q: [[[1]]]}                       | q has '['
            {q: [1, NaN]}                      | q[1] is NaN
            {q: [1], lb: [NaN]}                | lb[0] is NaN
            {P: [[1, 0], [0, 1e999]]}          | P[1][1] is Infinity
            {P: [[1, 0], [1]]}                 | row 1 of P has 1 entries, but row 0 has 2
            {P: [[1, 0], 1]}                   | row 1 of P is not a list
            {P: [[1, 0]]}                      | P is 1 by 2, but must be a square matrix
            {P: [[2, 1], [0, 2]]}              | P is not symmetric
            {P: [[1]], q: [1, 2]}              | q has 2 entries, but needs 1
            {q: [[1, 2], [3, 4]]}              | q is 2 by 2, but must be a vector
            {q: [1, 2], A: [[1]], u: [1]}      | A is 1 by 1, but must have 2 columns
            {q: [1], l: [0]}                   | l is given without A
            {q: [1], A: [[1]], l: [2], u: [1]} | l[0] = 2.0 exceeds u[0] = 1.0
            """)
    void faultsAreNamed(String text, String message) {
        assertRefused(text, message);
    }

    @Test
    void aLongQAloneIsRefusedWithTheSizeOfItsHessian() {
        assertRefused("{q: [" + "1,".repeat(200_000) + "]}", "200000 variables", "needs 960.0 GB");
    }
}
