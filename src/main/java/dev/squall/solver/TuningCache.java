package dev.squall.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Keeps results of timing tests, a line of text each, for this process and in a folder for later ones. A file holds its
 * key, its value and a digest of both, and appears whole or not at all. Whatever goes wrong with one costs only time.
 */
final class TuningCache {
    private static final long MOST_BYTES = 1 << 16;

    private final String folder;
    private final Map<String, String> known = new ConcurrentHashMap<>();

    TuningCache(String folder) {
        this.folder = folder;
    }

    static TuningCache ofUser() {
        String home = System.getenv("XDG_CACHE_HOME");
        return new TuningCache((home == null || home.isEmpty() ? System.getProperty("user.home") + "/.cache" : home)
                + "/squall/tuning");
    }

    /** Returns the key's value, which is measured if it is not known. Threads take turns, so as not to time each other. */
    String get(String key, Supplier<String> measurement) {
        String value = known.get(key);
        if (value != null) {
            return value;
        }
        synchronized (this) {
            value = Optional.ofNullable(known.get(key))
                    .or(() -> read(key))
                    .orElseGet(() -> write(key, measurement.get()));
            known.put(key, value);
            return value;
        }
    }

    private Optional<String> read(String key) {
        try {
            Path file = Path.of(folder, digest(key));
            List<String> lines =
                    Files.isRegularFile(file) && Files.size(file) < MOST_BYTES ? Files.readAllLines(file) : List.of();
            return lines.stream().skip(1).findFirst().filter(value -> lines.equals(linesOf(key, value)));
        } catch (IOException | InvalidPathException _) {
            return Optional.empty();
        }
    }

    private String write(String key, String value) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(Path.of(folder)), "draft", null);
            try {
                Files.write(draft, linesOf(key, value));
                Files.move(draft, Path.of(folder, digest(key)), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException | InvalidPathException _) {
            // The next process measures again.
        }
        return value;
    }

    private static List<String> linesOf(String key, String value) {
        return List.of(key, value, digest(key + value));
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
