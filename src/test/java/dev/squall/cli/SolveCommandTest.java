package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SolveCommandTest {
    private static final String TINY = "docs/examples/tiny.json";
    private static final String CART = "docs/examples/cart.qps";
    private static final List<String> KEYS = List.of(
            "file status objective iterations x y z primal_residual dual_residual gap method device setup_ms solve_ms"
                    .split(" "));

    @TempDir
    Path folder;

    @Test
    void aJsonLineHoldsTheAnswer() throws IOException {
        String file = write("b.json", "{P: [[1, 0], [0, 1]], q: [-2, -1], A: [[1, 1]], u: [1]}");
        Run run = Run.of(
                "solve", file, "--json", "--method", "IPM", "--device", "cpu", "--threads", "1", "--repeat", "3");

        assertEquals(new Run(0, run.out(), ""), run);
        JsonNode line = run.lines().getFirst();
        assertEquals(KEYS, Run.keys(line));
        assertEquals(
                List.of(file, "solved", "ipm", "cpu"),
                Stream.of("file", "status", "method", "device")
                        .map(key -> line.get(key).asText())
                        .toList());
        assertEquals(-1.5, line.get("objective").asDouble(), 1e-5);
        assertArrayEquals(new double[] {1, 0}, vector(line, "x"), 1e-5);
        assertArrayEquals(new double[] {1}, vector(line, "y"), 1e-5);
        assertArrayEquals(new double[] {0, 0}, vector(line, "z"), 1e-5);
    }

    @Test
    void theTableHasARowForEachFileAndTheSolutionOfALoneOne() {
        List<String> rows =
                Run.of("solve", TINY, "absent.qps", CART).out().lines().toList();
        assertEquals(
                List.of("status", "solved", "error", "solved"),
                rows.stream().map(row -> row.split(" +", -1)[1]).toList());
        assertTrue(Run.of("solve", CART, "--execution", "two-kernels").out().contains("\nx = -1.0000"));
    }

    @Test
    void aMaximumIsReportedInTheFilesSense() throws IOException {
        String file =
                write("max.qps", "OBJSENSE MAX\nROWS\n N f\nCOLUMNS\n x f 4\nRHS\n R f -5\nQUADOBJ\n x x -2\nENDATA");
        JsonNode line = Run.of("solve", file, "--json").lines().getFirst();
        assertEquals(9, line.get("objective").asDouble(), 1e-5);
        assertArrayEquals(new double[] {2}, vector(line, "x"), 1e-5);
    }

    @Test
    void aWarningGoesToStandardError() throws IOException {
        String file = write("up.qps", "ROWS\n N f\nCOLUMNS\n x f 0\nBOUNDS\n UP B x -3\nQUADOBJ\n x x 1\nENDATA");
        Run run = Run.of("solve", file, "--json");
        assertEquals(4.5, run.lines().getFirst().get("objective").asDouble(), 1e-4);
        assertTrue(run.err().startsWith("squall: " + file + ": warning: "), run.err());
    }

    @Test
    void anInfeasibleProblemHasACertificateAndStatusOne() throws IOException {
        String file = write("none.json", "{P: [[1]], A: [[1], [1]], l: [2, null], u: [null, 1]}");
        Run run = Run.of("solve", file, TINY, "--json");
        assertEquals(1, run.status());
        assertEquals("infeasible", run.lines().getFirst().get("status").asText());
        assertArrayEquals(new double[] {-1, 1}, vector(run.lines().getFirst(), "certificate"), 1e-6);
    }

    @ParameterizedTest
    @CsvSource({"--max-iterations,1,iteration_limit", "--time-limit,0,time_limit"})
    void limitsStopASolve(String option, String value, String status) throws IOException {
        Run run = Run.of("solve", CART, "--json", "--method", "ipm", "--tol", "1e-9", option, value);
        assertEquals(1, run.status());
        assertEquals(status, run.lines().getFirst().get("status").asText());
    }

    @Test
    void oneBadFileDoesNotStopTheOthers() throws IOException {
        String bad = write("bad\n\"name\u001b.json", "{q: [1,\n oops]}");
        Run run = Run.of("solve", bad, TINY, "--json");

        assertEquals(2, run.status());
        assertEquals(1, run.err().lines().count(), run.err());
        assertFalse(run.err().contains("\u001b"));
        JsonNode failed = run.lines().getFirst();
        assertEquals(KEYS, Run.keys(failed).subList(0, KEYS.size()));
        assertEquals("error", failed.get("status").asText());
        assertTrue(failed.get("error").asText().startsWith(bad + ": line 2"), failed.toString());
        assertEquals("solved", run.lines().getLast().get("status").asText());
    }

    @Test
    void reportsATunedExecutionInTheFormThatPinsIt() throws IOException {
        String pinned = "constraint-space,single,0,12";
        Run run = Run.of("solve", CART, "--tune", "--json", "--execution", " Auto, SINGLE,auto,12");
        assertEquals(pinned, run.lines().getFirst().get("execution").asText());
        assertTrue(Run.of("solve", CART, "--tune", "--execution", pinned).out().contains("execution = " + pinned));
    }

    @ParameterizedTest
    @CsvSource({
        "--tol,0,tolerance",
        "--tol,NaN,tolerance",
        "--tol,small,small",
        "--method,simplex,'auto, admm, ipm'",
        "--execution,x,'is not MODE,PRECISION,LANES,BLOCK'",
        "--execution,'auto,auto,0,0,0',is not MODE",
        "--execution,'auto,auto,32',lanes",
        "--execution,'auto,auto,0,7',block length",
        "--threads,0,threads",
        "--repeat,0,--repeat",
        "--max-iterations,0,iteration limit",
        "--time-limit,-1,time limit",
        "--time-limit,NaN,time limit",
        "--device,cuda:99,there is no device",
        "--unknown,1,--unknown"
    })
    void badUsageIsOneLineAndSolvesNothing(String option, String value, String cause) {
        Run run = Run.of("solve", TINY, "--json", option, value);
        assertEquals(new Run(2, "", run.err()), run);
        assertEquals(1, run.err().lines().count(), run.err());
        assertTrue(run.err().contains(cause), run.err());
        assertFalse(run.err().contains("Exception"), run.err());
    }

    @Test
    void outReplacesOldResultsWithTheJsonLines() throws IOException {
        String out = write("results.json", "old");
        Run run = Run.of("solve", TINY, CART, "--json", "--out", out);
        assertEquals(2, run.lines().size());
        assertEquals(run.out(), Files.readString(Path.of(out)));
    }

    @Test
    void outNeverReplacesAnInputOrAnotherProblem() throws IOException {
        String broken = write("broken.json", "{q: [1");
        String link = Files.createSymbolicLink(folder.resolve("link"), Path.of(broken))
                .toString();
        String other = write("other.json", "{q: [0]}");
        String model = write("model.json", "{A: 1, B: 1, Q: 1, R: 1, horizon: 2, x0: 1}");
        for (String out : List.of(
                broken,
                link,
                other,
                model,
                write("faulty.QPS", "ROWS"),
                folder.toString(),
                folder + "/absent/out.json")) {
            Run run = Run.of("solve", broken, TINY, "--out", out);
            assertEquals(new Run(2, "", run.err()), run);
            assertTrue(run.err().startsWith("squall: " + out + ": "), run.err());
        }
        assertEquals("{q: [1", Files.readString(Path.of(broken)));
        assertEquals("{q: [0]}", Files.readString(Path.of(other)));
    }

    private String write(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    private static double[] vector(JsonNode line, String key) {
        return line.get(key).valueStream().mapToDouble(JsonNode::asDouble).toArray();
    }
}
