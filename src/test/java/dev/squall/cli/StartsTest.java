package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code squall mpc --starts} on x⁺ = x + u, with a cost of u² + x⁺² over one stage: without limits, u = −x/2. */
class StartsTest {
    private static final String INTEGRATOR =
            "'A': 1, 'B': 1, 'Q': 1, 'R': 1, 'horizon': 1, 'terminal': 'stage', 'x0': 0";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'uref': 0                         | 2    | 100    | 0
            'umin': -1                        | 6    | 115    | 0
            'xmin': 6, 'xsoft': [4, 0]        | 3.5  | 100.25 | 2.5
            'S': 2                            | 3.5  | 118.75 | 0
            'delay': 1, 'u_before': 2         | 5    | 193    | 0
            'xref': [0, 2, 4], 'uref': 0      | 4.5  | 82.25  | 0
            """)
    void reportsWhatIsWorkedOutByHand(String keys, double last, double cost, double violation) throws IOException {
        Run run = run(keys, "x\n1\n8\n", "--steps=2", "--json", "--tol=1e-9");
        assertEquals(0, run.status(), run.err());
        JsonNode line = run.lines().get(1);
        assertEquals(List.of("run", "x0", "x", "cost", "violation", "unsolved_steps"), Run.keys(line));
        assertEquals(last, line.get("x").get(0).asDouble(), 1e-6);
        assertEquals(cost, line.get("cost").asDouble(), 1e-5);
        assertEquals(violation, line.get("violation").asDouble(), 1e-6);
    }

    @Test
    void printsTheSpreadAndWritesALogAndAPlot() throws IOException {
        Path plot = folder.resolve("spread.png");
        Path log = folder.resolve("runs.csv");
        Run run = run("'umin': -1, 'xmax': 5", "2\n8\n0\n", "--steps=3", "--plot=" + plot, "--log=" + log);
        assertEquals(1, run.status());
        assertTrue(
                run.out().lines().anyMatch(line -> line.matches("violation +0.000 +0.000 +0.6667 +2.000 +2.000 +1")),
                run.out());
        assertTrue(run.out().contains("2 of 3 runs solved all 3 steps on cpu"), run.out());
        assertEquals(
                "run,x0[0],x[0],cost,violation,unsolved_steps",
                Files.readAllLines(log).getFirst());
        assertNotNull(ImageIO.read(plot.toFile()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'uref': 0                         | 1 2   | starts.csv: the table is 1 by 2, but must have a row for each start and 1 column
            'uref': 0                         | inf   | starts.csv: x[0] of start 0 is Infinity
            'uref': 0                         | x     | starts.csv: the file holds no numbers
            'scenarios': [{'probability': 1}] | 1     | model.json: a batch of controllers takes no scenarios
            """)
    void namesBadInput(String keys, String starts, String message) throws IOException {
        Run run = run(keys, starts);
        assertEquals(2, run.status());
        assertTrue(run.err().contains(message), run.err());
    }

    @Test
    void neverOverwritesTheStarts() throws IOException {
        assertEquals(
                2,
                run("'uref': 0", "1", "--log=" + folder.resolve("starts.csv")).status());
        assertEquals("1", Files.readString(folder.resolve("starts.csv")));
    }

    private Run run(String keys, String starts, String... options) throws IOException {
        Path model = Files.writeString(
                folder.resolve("model.json"), ("{" + INTEGRATOR + ", " + keys + "}").replace('\'', '"'));
        Path file = Files.writeString(folder.resolve("starts.csv"), starts);
        return Run.of(Stream.concat(Stream.of("mpc", model.toString(), "--starts=" + file), Stream.of(options))
                .toArray(String[]::new));
    }
}
