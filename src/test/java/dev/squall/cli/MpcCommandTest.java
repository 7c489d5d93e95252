package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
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

class MpcCommandTest {
    /** x⁺ = x + u, with a cost of u² + x⁺² over one stage: without limits, u = −x/2. */
    private static final String INTEGRATOR = "A: 1, B: 1, Q: 1, R: 1, horizon: 1, terminal: 'stage', x0: 8";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            uref: null                            | 4 2 1
            umin: -1                              | 7 6 5
            umin: -1, usoft: [0, 2]               | 5.5 3.625 2.21875
            xmin: 3                               | 4 3 3
            xmin: 6, xsoft: [4, 0]                | 5 3.5 2.75
            xNmax: 1                              | 1 0.5 0.25
            dumin: -1, u_before: 1                | 8 7 5
            S: 2                                  | 6 3.5 1.375
            C: 2, ymin: 10                        | 5 5 5
            D: 2, ymin: -4                        | 6 4 2
            C: 1, D: 2, ymin: 4                   | 6 5 4.5
            xref: 4                               | 6 5 4.5
            xref: [0, 2, 4], uref: 0              | 5 4.5 4.25
            uref: [2, 0]                          | 5 2.5 1.25
            c: 2                                  | 4 2 1
            c: [2, 0], uref: 0                    | 5 2.5 1.25
            umin: [[-1], [-2], [null]]            | 7 5 2.5
            xmin: [[0], [5], [1], [3]]            | 5 2.5 3
            C: 1, D: 2, ymin: [[4], [0]]          | 6 3 1.5
            S: [[[2]], [[0]]]                     | 6 3 1.5
            uref: 0, scenarios: [{probability: 1, B: [[[0]], [[1]]]}]                   | 8 4 2
            disturbance: 2                        | 6 5 4.5
            disturbance: 2, offset_free: 1, offset_gain: 1 | 6 3 1.5
            delay: 1, u_before: 2                 | 10 5 2.5
            uref: 0, scenarios: [{probability: 0.75, c: 4}, {probability: 0.25, c: -4}] | 3 0.5 -0.75
            uref: 0, c: 2, scenarios: [{probability: 0.5, A: 0}, {probability: 0.5}]    | 7 6.25 5.6875
            umin: -1, scenarios: [{probability: 1, umin: -3}]                           | 5 2.5 1.25
            xmin: 3, scenarios: [{probability: 1}, {probability: 0, c: -2}]             | 5 5 5
            scenarios: [{probability: 0.5, terminal: 5}, {probability: 0.5}]            | 2 0.5 0.125
            uref: 0, scenarios: [{probability: 1, xref: [0, 2, 4]}]                     | 5 4.5 4.25
            C: 2, ymin: 6, scenarios: [{probability: 1, C: 1}]                          | 6 6 6
            """)
    void eachKeyShapesTheStatesAsWorkedOutByHand(String keys, String states) throws IOException {
        Run run = run(INTEGRATOR + ", " + keys, "--steps=4", "--json", "--tol=1e-9");
        assertEquals(0, run.status(), run.err());
        double[] expected = Stream.of(("8 " + states).split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertArrayEquals(expected, states(run), 1e-6);
    }

    @Test
    void aContinuousModelIsSampledExactly() throws IOException {
        Run run = run(
                "A: -1, B: 1, c: 3, Q: 0, R: 1, uref: 0, horizon: 1, x0: 1, continuous_dt: 2", "--steps=2", "--json");
        assertArrayEquals(new double[] {1, 3 - 2 * Math.exp(-2)}, states(run), 1e-12);
    }

    @Test
    void sharedStepsTieTheSecondInputToo() throws IOException {
        String model = "A: 1, B: 1, Q: 1, R: 1, horizon: 2, terminal: 1, uref: 0, x0: 0, xmax: 0,"
                + " scenarios: [{probability: 0.5, c: 1}, {probability: 0.5, c: -1}], shared_steps: ";
        assertEquals(0, run(model + 2, "--steps=1").status());
        Run narrow = run(model + "2, xmin: -3", "--steps=1");
        assertEquals(1, narrow.status());
        assertTrue(narrow.err().contains("at stage 2 of scenario 1 cannot be met"), narrow.err());
        assertEquals(0, run(model + "1, xmin: -3", "--steps=1").status());
    }

    @Test
    void theModelAndTheWeightsMayChangeAtEveryStep() throws IOException {
        Run run = run(
                "A: [[[1]], [[2]]], B: 1, Q: 1, R: [[[1]], [[3]]], horizon: 1, terminal: 1, x0: 8",
                "--steps=3",
                "--json");
        assertArrayEquals(new double[] {8, 4, 6}, states(run), 1e-9);
    }

    @Test
    void slacksAndTheAgeOfAStalePlanAreReported() throws IOException {
        JsonNode soft = run(INTEGRATOR + ", umin: -1, usoft: [0, 2]", "--steps=1", "--json")
                .lines()
                .getFirst();
        assertEquals("input", soft.get("exceeded").get(0).get("limit").asText());
        assertEquals("lower", soft.get("exceeded").get(0).get("side").asText());
        assertEquals(1.5, soft.get("exceeded").get(0).get("amount").asDouble(), 1e-4);
        Run late = run(INTEGRATOR + ", umin: -1, xmax: [[9], [9], [0]]", "--steps=2", "--json");
        assertEquals(1, late.lines().getLast().get("plan_age").asInt());
        assertTrue(late.lines().getLast().get("violation").asDouble() > 1);
    }

    @Test
    void blocksHoldTheInput() throws IOException {
        Run run = run("A: 1, B: 1, Q: 1, R: 1, horizon: 2, blocks: [2], terminal: 1, x0: 7", "--steps=2", "--json");
        assertArrayEquals(new double[] {7, 4}, states(run), 1e-9);
    }

    @Test
    void theLinesTheLogAndThePlotTellOfTheSameSteps() throws IOException {
        Path log = folder.resolve("log.csv");
        Path plot = folder.resolve("run.png");
        Run run = Run.of("mpc", "docs/examples/models/crane.json", "--json", "--log=" + log, "--plot=" + plot);
        assertEquals(0, run.status(), run.err());
        JsonNode last = run.lines().getLast();
        assertEquals(List.of("step", "x", "u", "status", "iterations", "step_ms"), Run.keys(last));
        List<String> rows = Files.readAllLines(log);
        assertEquals("step,x[0],x[1],x[2],x[3],u[0],status,iterations,step_ms", rows.getFirst());
        assertEquals(101, rows.size());
        assertTrue(rows.getLast().startsWith("99," + last.get("x").get(0) + ","), rows.getLast());
        assertEquals(0.5, last.get("x").get(0).asDouble(), 0.05);
        assertNotNull(ImageIO.read(plot.toFile()));
    }

    @Test
    void theTableIsShort() {
        List<String> lines = Run.of("mpc", "docs/examples/models/cart.json", "--steps=1000")
                .out()
                .lines()
                .toList();
        assertEquals(13, lines.size());
        assertTrue(lines.getLast().startsWith("1000 of 1000 steps solved on cpu"), lines.getLast());
    }

    @Test
    void anInfeasibleStepIsExplainedAndTheRunGoesOn() throws IOException {
        Run run = run(INTEGRATOR + ", umin: -1, xmax: 6.5", "--steps=2", "--json");
        assertEquals(1, run.status());
        assertEquals(
                List.of("infeasible", "solved"),
                run.lines().stream().map(line -> line.get("status").asText()).toList());
        assertTrue(
                run.err().contains("step 0") && run.err().contains("the upper bound of state[0] at stage 1"),
                run.err());
    }

    @Test
    void aDivergingRunStopsAndKeepsItsLog() throws IOException {
        Path log = folder.resolve("log.csv");
        Run run = run("A: 1000, B: 1, Q: 1, R: 1, horizon: 1, x0: 1, umin: -1", "--log=" + log);
        assertEquals(1, run.status());
        assertTrue(run.err().contains("diverged after 7 steps"), run.err());
        assertEquals(8, Files.readAllLines(log).size());
    }

    @Test
    void aMissingRiccatiSolutionIsReported() throws IOException {
        Run run = run("A: [[1, 1], [0, 1]], B: [1, 0], Q: [[1, 0], [0, 0]], R: 1, horizon: 5, x0: [0, -1]");
        assertEquals(0, run.status(), run.err());
        assertTrue(run.err().contains("finite backward pass"), run.err());
    }

    @Test
    void theLogNeverReplacesAMatrix() throws IOException {
        Path limit = Files.writeString(folder.resolve("umin.csv"), "-1");
        assertEquals(2, run(INTEGRATOR + ", umin: 'umin.csv'", "--log=" + limit).status());
        assertEquals("-1", Files.readString(limit));
    }

    @Test
    void thePlotCannotReplaceTheLog() throws IOException {
        Path both = folder.resolve("run.png");
        Run run = run(INTEGRATOR, "--log=" + both, "--plot=" + both);
        assertEquals(2, run.status());
        assertTrue(run.err().contains("a log is CSV"), run.err());
    }

    private Run run(String keys, String... options) throws IOException {
        Path model = Files.writeString(folder.resolve("model.json"), "{" + keys + "}");
        return Run.of(Stream.concat(Stream.of("mpc", model.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    private static double[] states(Run run) throws IOException {
        return run.lines().stream()
                .mapToDouble(line -> line.get("x").get(0).asDouble())
                .toArray();
    }
}
