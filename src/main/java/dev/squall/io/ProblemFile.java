package dev.squall.io;

import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * A problem read from a file.
 *
 * @param qp always a minimisation: the cost of a file that maximises is negated
 * @param warnings what was left out, or read in one of several possible ways
 */
public record ProblemFile(Qp qp, boolean maximises, List<String> warnings) {
    public ProblemFile {
        warnings = List.copyOf(warnings);
    }

    /**
     * Reads a {@code .qps}, {@code .mps} or {@code .json} file, which may be gzipped, or a {@code .mat} or {@code .npz}
     * file.
     *
     * @throws InvalidProblemException naming the file, the place and the cause, if the file cannot be read, is not a
     *     valid problem or is too large
     */
    public static ProblemFile read(Path file) {
        return Reading.of(file, () -> parse(file));
    }

    /** Turns a value of the minimised objective into the file's own sense. */
    public double objective(double minimised) {
        return maximises ? 0 - minimised : minimised;
    }

    private static ProblemFile parse(Path file) throws IOException {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        int dot = name.lastIndexOf('.', name.length() - ".gz".length() - 1);
        return switch (dot < 0 ? "" : name.substring(dot + 1)) {
            case "qps", "mps" -> QpsReader.read(Text.plain(file));
            case "qps.gz", "mps.gz" -> QpsReader.read(Text.gunzipped(file));
            case "json" -> JsonReader.read(Text.plain(file));
            case "json.gz" -> JsonReader.read(Text.gunzipped(file));
            case "mat" -> MatReader.read(file);
            case "npz" -> NpzReader.read(file);
            default ->
                throw new InvalidProblemException("the format is unknown: the name must end in .qps, .mps or .json"
                        + " (each with or without .gz), .mat or .npz");
        };
    }
}
