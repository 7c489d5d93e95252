package dev.squall.io;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
    private static final Map<String, String> CART = Map.of(
            "A", "[[1, 1], [0, 1]]", "B", "[0, 1]", "Q", "[[1, 0], [0, 1]]", "R", "1", "horizon", "3", "x0", "[1, 0]");

    @TempDir
    Path folder;

    @Test
    void aVectorMayBeARowOrAColumnOfACsvFile() throws IOException {
        for (String text : new String[] {"3,4", "3\n4\n"}) {
            Files.writeString(folder.resolve("v.csv"), text);
            assertArrayEquals(new double[] {3, 4}, read("x0", "'v.csv'").start());
            assertArrayEquals(new double[] {3, 4}, read("xref", "'v.csv'").stateReferenceAt(1));
        }
    }

    @Test
    void aPathsLastRowHolds() throws IOException {
        ModelFile model = read("xref", "[[1, 2], [3, 4]]");
        assertArrayEquals(new double[] {1, 2}, model.stateReferenceAt(0));
        assertArrayEquals(new double[] {3, 4}, model.stateReferenceAt(7));
    }

    @Test
    void nullAndHugeBoundsAreNone() throws IOException {
        double none = Double.NEGATIVE_INFINITY;
        assertArrayEquals(
                new double[] {none, none},
                read("xmin", "[null, -1e20]").stateBoundsAt(0).lower());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            u_max        | 1                  | the key 'u_max' is unknown
            scenarios    | [{}]               | scenario 0 has no probability
            scenarios    | []                 | scenarios must be a list of one or more objects
            scenarios    | [1]                | scenarios must be a list of one or more objects
            scenarios    | {probability: 1}   | scenarios must be a list of one or more objects
            scenarios    | [{probability: 0.7}] | must sum to 1, but sum to 0.7
            scenarios    | [{probability: -1}, {probability: 2}] | scenario 0: a probability must be from 0 to 1
            scenarios    | [{probability: 1, a: 1}]  | the key 'a' is unknown; the keys are probability, A
            scenarios    | [{probability: 1, x0: 1}] | x0 holds for all scenarios
            scenarios    | [{probability: 0}, {probability: 1, A: 1}] | scenario 1: A is
            shared_steps | 2                  | shared_steps is given without scenarios
            probability  | 1                  | the key 'probability' is unknown
            x0           | null               | x0 is missing
            x0           | [1, 0], x0: [1, 0] | x0 is given twice
            x0           | [1, 2, 3]          | x0 is a list of 3, but must have 2 entries
            x0           | [1, null]          | x0 has 'null' where a number belongs
            x0           | [1, NaN]           | x0[1] is NaN
            x0           | [1, 1e30]          | x0[1] is 1.0E30
            A            | [[1, 1]]           | A is 1 by 2, but must be a square matrix
            B            | [[0, 1]]           | B is 1 by 2, but must be 2 by
            Q            | [1, 1]             | Q is a list of 2, but must be 2 by 2
            R            | -1                 | R has a negative eigenvalue
            horizon      | 2.5                | horizon must be a whole number
            horizon      | 0                  | the horizon must be from 1
            horizon      | 1e12               | horizon must be a whole number
            delay        | -1                 | the delay must be from 0
            terminal     | 'ricatti'          | ricatti: there is no such file
            umin         | 2, umax: 1         | umin[0]
            xsoft        | [1, 1]             | xsoft is given without xmin or xmax
            C            | [1, 0]             | C is given without ymin or ymax
            ymax         | 1                  | ymax is given without C or D
            xref         | [[1, 2, 3], [1, 2, 3]] | xref is 2 by 3, but must be 2 by 2
            umin         | [-1, -2]           | umin is a list of 2, but must have 1 entry
            umin         | [[0], [2]], umax: 1 | step 1: umin[0]
            R            | [[[1]], [[-1]]]    | step 1: R has a negative eigenvalue
            R            | [[[1]], [[1, 2]]]  | R[1] must be a matrix of the same shape as R[0]
            R            | [[[1]], 1]         | R[1] must be a matrix of the same shape as R[0]
            Q            | [[[1]], [[1]]]     | Q[0] is 1 by 1, but must be 2 by 2
            Q            | 'absent.csv'       | Q names a CSV file
            """)
    void aFaultIsNamed(String key, String value, String cause) {
        String message = assertThrows(InvalidProblemException.class, () -> read(key, value))
                .getMessage();
        assertEquals(0, message.indexOf(folder.resolve("model.json") + ": "), message);
        assertTrue(message.contains(cause), message);
    }

    private ModelFile read(String key, String value) throws IOException {
        Map<String, String> members = new HashMap<>(CART);
        members.put(key, value);
        String text = members.entrySet().stream()
                .map(member -> member.getKey() + ": " + member.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
        return ModelFile.read(Files.writeString(folder.resolve("model.json"), text));
    }
}
