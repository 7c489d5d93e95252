package dev.squall.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A target for Jazzer; see docs/file-formats.md. A reader may refuse its input, but must not throw anything else, hang
 * or run out of memory.
 */
public final class ReaderFuzzer {

    private static String format;
    private static Path file;

    private ReaderFuzzer() {}

    /** Takes the format: qps, json, mat, npz, npy, csv or model. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        format = arguments[0];
        file = Files.createTempDirectory("fuzz").resolve("input." + format.replace("npy", "npz"));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            read(input);
        } catch (InvalidProblemException _) {
            // A refusal is a right answer.
        }
    }

    private static void read(byte[] input) throws IOException {
        switch (format) {
            case "csv" -> Reading.of(Files.write(file, input), () -> CsvReader.read("A", input));
            case "npy" -> ProblemFile.read(archived(input));
            case "model" -> {
                // A model names other files, which must stay within the fuzzer's folder.
                if (!new String(input, ISO_8859_1).matches("(?s).*[/\\\\].*")) {
                    ModelFile.read(Files.write(file, input));
                }
            }
            default -> ProblemFile.read(Files.write(file, input));
        }
    }

    /** Wraps one array in a sound archive, so that mutations get past the checksum. */
    private static Path archived(byte[] array) throws IOException {
        try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(file))) {
            for (String name : new String[] {"P.npy", "q.npy"}) {
                archive.putNextEntry(new ZipEntry(name));
                archive.write(array);
            }
        }
        return file;
    }
}
