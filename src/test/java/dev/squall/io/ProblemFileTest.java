package dev.squall.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.InvalidProblemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemFileTest {
    private static final Path EXAMPLES = Path.of("docs", "examples");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"cart.qps,a.b.MPS", "cart.qps,a.qps.gz", "cart.qps,a.Mps.GZ", "tiny.json,a.JSON", "tiny.json,a.json.gz"
    })
    void theEndOfTheNameChoosesTheFormat(String example, String name) throws IOException {
        byte[] content = Files.readAllBytes(EXAMPLES.resolve(example));
        Path copy = Files.write(folder.resolve(name), name.matches("(?i).*gz") ? gzip(content) : content);
        ReaderTest.assertSameProblem(
                ProblemFile.read(EXAMPLES.resolve(example)).qp(),
                ProblemFile.read(copy).qp());
    }

    @Test
    void whatIsNotAProblemFileIsNamed() throws IOException {
        assertEquals("there is no such file", refusal(folder.resolve("absent.qps")));
        assertEquals("this is a folder, not a file", refusal(folder));
        assertTrue(refusal(Path.of("/dev/null")).startsWith("this is a pipe or a device"));
        assertEquals("the file is empty", refusal(Files.createFile(folder.resolve("empty.json"))));
        assertTrue(refusal(Files.writeString(folder.resolve("a.txt"), "{}")).startsWith("the format is unknown"));
        assertTrue(refusal(Files.writeString(folder.resolve("json"), "{}")).startsWith("the format is unknown"));
        assertTrue(refusal(Files.writeString(folder.resolve("a.json.gz"), "{}")).contains("GZIP"));
        assertEquals(
                "the file is cut short",
                refusal(Files.write(folder.resolve("a.qps.gz"), Arrays.copyOf(gzip(new byte[99]), 14))));
    }

    @Test
    void aCompressionBombIsRefusedWithoutBeingKept() throws IOException {
        byte[] member = gzip(new byte[10_000_000]);
        Path bomb = folder.resolve("bomb.qps.gz");
        try (OutputStream out = Files.newOutputStream(bomb)) {
            for (int copy = 0; copy < 1000; copy++) {
                out.write(member);
            }
        }
        assertTrue(refusal(bomb).contains("exceeds the limit of 1 GB"));
    }

    private static String refusal(Path file) {
        String message = assertThrows(InvalidProblemException.class, () -> ProblemFile.read(file))
                .getMessage();
        assertTrue(message.startsWith(file + ": "), message);
        return message.substring((file + ": ").length());
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
