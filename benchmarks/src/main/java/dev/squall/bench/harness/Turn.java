package dev.squall.bench.harness;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets runs side by side take turns to measure. */
public final class Turn {
    private Turn() {}

    /** Measures while holding the lock on a file, if there is one. */
    public static <T> T take(@Nullable Path file, Supplier<T> measurement) {
        try (FileChannel turn = file == null ? null : FileChannel.open(file, CREATE, WRITE)) {
            if (turn != null) {
                turn.lock();
            }
            return measurement.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
