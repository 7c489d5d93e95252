package dev.squall;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.squall.io.ProblemFile;
import dev.squall.qp.Qp;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Public problems with known optima, kept beside the checkout in {@code ../shared/data}. Where they are absent, a test
 * that asks for them is skipped, or fails if CI is {@code true}.
 */
public final class SharedData {
    private static final Path ROOT = Path.of("..", "shared", "data");

    /**
     * A problem and its optimum.
     *
     * @param rows the count of rows, without the variables' bounds
     * @param objective the optimal value, constant included
     */
    public record Problem(String name, Path file, int variables, int rows, double objective) {
        public Qp qp() {
            return ProblemFile.read(file).qp();
        }

        /** Returns the error of a value, relative to the optimum where that exceeds 1 in magnitude. */
        public double error(double value) {
            return Math.abs(value - objective) / Math.max(1, Math.abs(objective));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private SharedData() {}

    /** Returns a file or folder of the data, such as {@code robots/unitree-g1/A.csv}. */
    public static Path path(String relative) {
        Path path = ROOT.resolve(relative);
        if (Files.exists(path)) {
            return path;
        }
        String reason = "the test data is absent: " + path;
        return "true".equals(System.getenv("CI")) ? fail(reason) : abort(reason);
    }

    public static List<Problem> marosMeszaros() {
        return problems("maros-meszaros", ".QPS");
    }

    public static List<Problem> mpcBenchmark() {
        return problems("mpc-qpbenchmark", ".npz");
    }

    /** Returns a test for each problem, for a {@code @TestFactory}. */
    public static Stream<DynamicTest> each(List<Problem> problems, ThrowingConsumer<Problem> check) {
        return problems.stream().map(problem -> dynamicTest(problem.name(), () -> check.accept(problem)));
    }

    private static List<Problem> problems(String folder, String extension) {
        Path table = path(folder + "/optimal.csv");
        try (Stream<String> lines = Files.lines(table)) {
            return lines.skip(1)
                    .map(line -> line.split(",", -1))
                    .map(cells -> new Problem(
                            cells[0],
                            table.resolveSibling(cells[0] + extension),
                            Integer.parseInt(cells[1]),
                            Integer.parseInt(cells[2]),
                            Double.parseDouble(cells[3])))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
