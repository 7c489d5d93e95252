package dev.squall;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import dev.squall.qp.SparseBuilder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class SparseMatrixTest {
    @Test
    void sumsEntriesThatComeInAnyOrder() {
        Random random = new Random(1);
        SparseBuilder builder = new SparseBuilder();
        double[] expected = new double[23 * 11];
        for (int k = 0; k < 300; k++) {
            int at = 11 + random.nextInt(21 * 11);
            double value = random.nextGaussian();
            builder.add(at / 11, at % 11, value);
            expected[at] += value;
        }
        Matrix matrix = builder.build("A", 23, 11);
        assertArrayEquals(expected, matrix.toEjml().data);
        for (int at = 0; at < expected.length; at++) {
            assertEquals(expected[at], matrix.get(at / 11, at % 11));
        }
        assertEquals(0, matrix.stored(0));
    }

    @Test
    void namesABadEntry() {
        assertRefused("no entry [2][0]", () -> new SparseBuilder().add(2, 0, 1).build("A", 2, 2));
        assertRefused(
                "A[0][1] is NaN",
                () -> new SparseBuilder().add(0, 1, Double.NaN).build("A", 2, 2));
        assertRefused(
                "P is not symmetric",
                () -> Qp.of(new SparseBuilder().add(0, 1, 1).build("P", 2, 2), new double[2]));
    }

    private static void assertRefused(String words, Executable call) {
        String message = assertThrows(InvalidProblemException.class, call).getMessage();
        assertTrue(message.contains(words), message);
    }
}
