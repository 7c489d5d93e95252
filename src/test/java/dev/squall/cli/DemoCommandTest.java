package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.squall.demo.InstalledMujoco;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoCommandTest {
    @TempDir
    Path folder;

    @Test
    void theQuadrotorNeedsNoModel() throws IOException {
        assertEquals(0, shortRun("position_rmse_mm", "quadrotor", "--horizon=20"), 0.1);
    }

    @Test
    void theHumanoidStandsStillUntilItIsPushed() throws IOException {
        InstalledMujoco.library();
        assertEquals(0, shortRun("com_rms_mm", "humanoid", InstalledMujoco.g1().toString()), 0.1);
    }

    @Test
    void scenariosClearThePillarThatNominalControlHits() throws IOException {
        Path plot = folder.resolve("run.png");
        Run run = Run.of("demo", "scenarios", "--steps=40", "--horizon=10", "--device=cpu", "--json", "--plot=" + plot);
        assertEquals(0, run.status(), run.err());
        assertEquals(0, run.lines().getFirst().get("violations").asInt());
        assertTrue(run.lines().getFirst().get("nominal_violations").asInt() > 0, run.out());
        assertNotNull(ImageIO.read(plot.toFile()));
    }

    @Test
    void theWrongRobotIsNamed() {
        InstalledMujoco.library();
        Run run = Run.of("demo", "quadrotor", InstalledMujoco.g1().toString());
        assertEquals(2, run.status());
        assertTrue(run.err().contains("g1.xml: a quadrotor has 6 degrees of freedom"), run.err());
    }

    @ParameterizedTest
    @CsvSource({
        "demo, subcommand",
        "demo humanoid, MODEL.xml",
        "demo quadrotor --horizon 1, --horizon must be at least 2",
        "demo quadrotor --steps 0, --steps must be at least 1",
        "demo quadrotor --offset NaN, --offset must be from -2 to 2",
        "demo quadrotor --plot x2.xml, must end in .png",
        "demo quadrotor --plot absent/run.png, cannot be written"
    })
    void misuseIsRefusedBeforeAnyRun(String arguments, String cause) {
        Run run = Run.of(arguments.split(" "));
        assertEquals(2, run.status());
        assertEquals("", run.out());
        assertTrue(run.err().contains(cause), run.err());
    }

    /** Checks the keys and the plot of twenty steps, and returns their error. */
    private double shortRun(String errorKey, String demo, String argument) throws IOException {
        Path plot = folder.resolve("run.png");
        Run run = Run.of("demo", demo, argument, "--steps=20", "--device=cpu", "--json", "--plot=" + plot);
        assertEquals(0, run.status(), run.err());
        assertEquals(1, run.lines().size());
        JsonNode line = run.lines().getFirst();
        assertTrue(Run.keys(line)
                .containsAll(List.of("steps", "mean_step_ms", "p99_step_ms", "unsolved_steps", errorKey)));
        assertEquals(20, line.get("steps").asInt());
        assertNotNull(ImageIO.read(plot.toFile()));
        return line.get(errorKey).asDouble();
    }
}
