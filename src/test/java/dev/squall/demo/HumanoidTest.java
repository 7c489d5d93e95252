package dev.squall.demo;

import static dev.squall.demo.mujoco.Simulation.Part.CONTROL;
import static dev.squall.demo.mujoco.Simulation.Part.POSITION;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.SharedData;
import dev.squall.demo.Demo.Outcome;
import dev.squall.demo.mujoco.MujocoException;
import dev.squall.demo.mujoco.Simulation;
import dev.squall.qp.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HumanoidTest {
    @TempDir
    Path folder;

    @Test
    void theModelFileGivesThePublishedProblem() throws IOException {
        try (Simulation simulation = InstalledMujoco.library().open(InstalledMujoco.g1())) {
            Humanoid humanoid = new Humanoid(simulation);
            assertArrayEquals(numbers("ctrl0"), simulation.get(CONTROL), 1e-10);
            assertArrayEquals(numbers("A"), humanoid.linearise().byState().data, 1e-6);
            assertArrayEquals(numbers("B"), humanoid.linearise().byControl().data, 1e-6);
            assertArrayEquals(numbers("Q"), humanoid.stateWeight().data, 1e-8);
            assertArrayEquals(numbers("umax"), humanoid.inputLimits(), 1e-15);
        }
    }

    @Test
    void aStanceIsFoundWhereTheModelHasNone() throws IOException {
        try (Simulation simulation = edited("name=\"balance\"", "name=\"other\"")) {
            new Humanoid(simulation).stand();
            assertArrayEquals(numbers("qpos0"), simulation.get(POSITION), 1e-5);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 15, 20})
    void recoversAsUnderAnExactSolver(int horizon) throws IOException {
        List<String[]> table = Files.readAllLines(data("reference")).stream()
                .map(line -> line.split(",", -1))
                .toList();
        String[] exact = table.stream()
                .filter(row -> row[0].equals("MPC N=" + horizon))
                .findFirst()
                .orElseThrow();
        double rms = Double.parseDouble(exact[List.of(table.getFirst()).indexOf("com_rms_mm")]);
        try (Simulation simulation = InstalledMujoco.library().open(InstalledMujoco.g1())) {
            Demo demo = new PushRecovery(new Humanoid(simulation), horizon);
            Outcome outcome = demo.run(Settings.defaults().withDevice("cpu"), demo.steps(), _ -> {});
            assertEquals(2500, outcome.log().steps());
            assertEquals(0, outcome.log().unsolved());
            assertEquals(rms, outcome.rmsErrorMm(), 0.3);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'<geom name=\"floor\"[^>]*>|<key name=\"balance\"[^>]*>', '', needs a floor",
        "'<geom name=\"floor\"[^>]*>', '', needs a floor",
        "torso_link, chest, no body named torso_link",
        "'actuatorfrcrange=\"-88 88\"', '', left_hip_pitch_joint needs an actuatorfrcrange",
        "'<position class=\"g1\" name=\"left_knee_joint\"', <motor, must be a position servo on left_knee_joint"
    })
    void anotherKindOfModelIsRefused(String pattern, String replacement, String cause) throws IOException {
        try (Simulation simulation = edited(pattern, replacement)) {
            String message = assertThrows(MujocoException.class, () -> new Humanoid(simulation))
                    .getMessage();
            assertTrue(message.contains(cause), message);
        }
    }

    private Simulation edited(String pattern, String replacement) throws IOException {
        String model = Files.readString(InstalledMujoco.g1()).replaceAll(pattern, replacement);
        return InstalledMujoco.library().open(Files.writeString(folder.resolve("g1.xml"), model));
    }

    private static Path data(String name) {
        return SharedData.path("robots/unitree-g1/" + name + ".csv");
    }

    private static double[] numbers(String name) throws IOException {
        return Stream.of(Files.readString(data(name)).strip().split("[,\\s]+"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
