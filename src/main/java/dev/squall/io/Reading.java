package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The reading of one file, whose every failure becomes a message that names the file and the cause. */
@FunctionalInterface
interface Reading<T> {
    T read() throws IOException;

    static <T> T of(Path file, Reading<T> reading) {
        try {
            if (Files.isDirectory(file)) {
                throw new InvalidProblemException("this is a folder, not a file");
            }
            if (Files.size(file) == 0) {
                throw new InvalidProblemException(
                        Files.isRegularFile(file)
                                ? "the file is empty"
                                : "this is a pipe or a device; save it to a file");
            }
            return reading.read();
        } catch (IOException | InvalidProblemException e) {
            InvalidProblemException named = new InvalidProblemException(file + ": " + cause(e));
            named.initCause(e);
            throw named;
        }
    }

    private static String cause(Exception failure) {
        return switch (failure) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "permission to read it is denied";
            case EOFException _ -> "the file is cut short";
            case IOException _ -> "the file cannot be read: " + failure.getMessage();
            default -> String.valueOf(failure.getMessage());
        };
    }
}
