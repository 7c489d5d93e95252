package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Reads the NumPy archives of qpsolvers: {@code Gx ≤ h}, then {@code Ax = b}. */
final class NpzReader {
    private static final List<String> NAMES = List.of("P", "q", "r", "G", "h", "A", "b", "lb", "ub");

    private NpzReader() {}

    static ProblemFile read(Path file) throws IOException {
        try (ZipFile archive = new ZipFile(file.toFile())) {
            NamedArrays arrays =
                    new NamedArrays(NAMES, new NamedArrays.Rows("G", null, "h"), new NamedArrays.Rows("A", "b", "b"));
            for (ZipEntry entry : Collections.list(archive.entries())) {
                String name = entry.getName().replaceFirst("\\.npy$", "");
                if (arrays.wants(name)) {
                    Sizes.requireStored(
                            name, (double) entry.getSize(), file.toFile().length());
                    arrays.add(new NpyEntry(name, archive, entry).array());
                }
            }
            arrays.requireComplete();
            return arrays.problem();
        } catch (ZipException e) {
            throw new InvalidProblemException("the file is damaged, or not from numpy.savez: " + e.getMessage());
        }
    }
}
