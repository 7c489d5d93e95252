package dev.squall.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every format's reader must do, and the means to test the rest. */
abstract class ReaderTest {
    static final double INF = Double.POSITIVE_INFINITY;

    @TempDir
    Path folder;

    abstract String extension();

    /** Returns a valid file with a cost, rows and bounds. */
    abstract byte[] sample() throws IOException;

    @Test
    void damagedFilesAreReadOrRefusedButNeverCrash() throws IOException {
        Random random = new Random(1);
        byte[] sample = sample();
        int refused = 0;
        for (int trial = 0; trial < 1000; trial++) {
            byte[] damaged = sample.clone();
            damaged[random.nextInt(damaged.length)] =
                    trial % 2 == 0 ? (byte) random.nextInt(256) : sample[random.nextInt(sample.length)];
            try {
                read(damaged);
            } catch (InvalidProblemException _) {
                refused++;
            }
        }
        assertTrue(refused > 100, "only " + refused + " were refused");
    }

    @Test
    void aFileCutShortIsRefused() throws IOException {
        byte[] sample = sample();
        for (int length = 0; length < sample.length - 8; length += 7) {
            assertRefused(Arrays.copyOf(sample, length));
        }
    }

    ProblemFile read(String text) {
        return read(text.getBytes(UTF_8));
    }

    ProblemFile read(byte[] content) {
        try {
            return ProblemFile.read(Files.write(file(), content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertRefused(String text, String... parts) {
        assertRefused(text.getBytes(UTF_8), parts);
    }

    /** Asserts a message of one line that names the file and has each of these parts. */
    void assertRefused(byte[] content, String... parts) {
        String message =
                assertThrows(InvalidProblemException.class, () -> read(content)).getMessage();
        assertTrue(message.startsWith(file() + ": "), message);
        assertEquals(1, message.lines().count(), message);
        for (String part : parts) {
            assertTrue(message.contains(part), message);
        }
    }

    static void assertSameProblem(Qp expected, Qp actual) {
        assertEquals(listed(expected), listed(actual));
    }

    private static String listed(Qp qp) {
        return Arrays.deepToString(new double[][] {
            qp.p().toEjml().data, qp.q(), {qp.constant()}, qp.a().toEjml().data, qp.l(), qp.u(), qp.lb(), qp.ub()
        });
    }

    static double[] vector(double... entries) {
        return entries;
    }

    static double[][] matrix(double[]... rows) {
        return rows;
    }

    private Path file() {
        return folder.resolve("problem." + extension());
    }
}
