package dev.squall.io;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,0.5\n-2,30",
                "\ufeff1,0.5\r\n-2,30\r\n",
                "1,0.5\r-2,30\r",
                "1;0,5\n-2;30\n",
                "sep=;\n1;0.5\n-2;30\n",
                "1\t0,5\n-2\t30\n",
                "# made by savetxt 2\n  1.000e+00   5.0e-01\n -2.000e+00   3.0E+01 \n",
                "\"1\",\"0,5\"\n\"-2\",\"30\"\n",
                "Plant, linearised\n\nx1,x2\n1, .5,\n,,\n\u22122, +30,\n\n",
                ",0,1\n0,1,0.5\n1,-2,30\n",
                ",x,v\n0,1,0.5\n1,-2,30\n",
                "\"\",\"V1\",\"V2\"\n\"1\",1,0.5\n\"2\",-2,30\n",
                "state,x,v\nx,1,0.5\nv,-2,30\n",
                ",,\n,1,0.5\n,-2,30\n"
            })
    void readsTheSameMatrixHoweverItIsSaved(String text) throws IOException {
        NumericArray array = CsvReader.read("A", text.getBytes(UTF_8));
        assertEquals(List.of(2L, 2L), array.shape());
        assertArrayEquals(new double[] {1, 0.5, -2, 30}, array.entries().load());
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("1,2\n3\n4,5\n", "line 2, column 2: a number is missing"),
                arguments("1,2\n3\n", "'1,2' is not a number"),
                arguments("1,,2\n", "line 1, column 2: a number is missing"),
                arguments("1,2\n\n3,x\n", "line 3, column 2: 'x' is not a number"),
                arguments("#N/A\n1\n", "'#N/A' is not a number"),
                arguments("NaN\n1\n", "'NaN' is not a number"),
                arguments("1,234;2\n", "'1,234' may be thousands or a fraction"),
                arguments("1.234;2\n", "'1.234' may be thousands or a fraction"),
                arguments("1.234,5;2\n", "both commas and points"),
                arguments("1,0.5\n-2,30\nend of table\n", "line 3, column 1"),
                arguments("a,b\n", "holds no numbers"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesWhatItCannotRead(String text, String cause) {
        assertRefused(text.getBytes(UTF_8), cause);
    }

    @Test
    void refusesUtf16() {
        assertRefused("1,2".getBytes(UTF_16LE), "save it as CSV UTF-8");
    }

    private static void assertRefused(byte[] text, String cause) {
        String message = assertThrows(InvalidProblemException.class, () -> CsvReader.read("A", text))
                .getMessage();
        assertTrue(message.contains(cause), message);
    }
}
