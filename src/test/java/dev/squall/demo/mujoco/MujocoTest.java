package dev.squall.demo.mujoco;

import static dev.squall.demo.mujoco.Simulation.Part.POSITION;
import static dev.squall.demo.mujoco.Simulation.Part.VELOCITY;
import static dev.squall.demo.mujoco.Simulation.Part.WRENCHES;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.demo.InstalledMujoco;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class MujocoTest {
    private static final String BALL = "<worldbody><body><freejoint/><geom size='0.1' mass='2'/></body></worldbody>";

    @TempDir
    Path folder;

    @Test
    void aMissingLibraryComesWithARemedy() {
        assertRefused("MUJOCO_HOME is not set: install it", () -> Mujoco.find(Map.of()));
        assertRefused("there is no " + folder, () -> Mujoco.find(Map.of("MUJOCO_HOME", folder.toString())));
    }

    @Test
    void unknownVersionsAreRefused() {
        assertRefused("reports version 331", () -> Mujoco.requireKnown(331));
        assertRefused("reports version 4000000", () -> Mujoco.requireKnown(4_000_000));
    }

    @Test
    void aPushedBallObeysNewton() throws IOException {
        try (Simulation ball = open(BALL)) {
            ball.set(WRENCHES, new double[] {0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0});
            ball.step();
            assertArrayEquals(new double[] {0.004, 0, -9.81 * 0.002, 0, 0, 0}, ball.get(VELOCITY), 1e-15);
            assertArrayEquals(new double[] {0, 0, 2 * 9.81, 0, 0, 0}, ball.holdingForces(ball.get(POSITION)), 1e-12);
        }
    }

    @Test
    void aDivergingSimulationIsNotRestartedSilently() throws IOException {
        try (Simulation ball = open(BALL)) {
            ball.set(VELOCITY, new double[] {1e20, 0, 0, 0, 0, 0});
            assertRefused("unstable", ball::step);
        }
    }

    @Test
    void misuseCannotReachNativeMemory() throws IOException {
        Simulation ball = open(BALL);
        assertThrows(IllegalArgumentException.class, () -> ball.set(POSITION, new double[3]));
        ball.close();
        assertThrows(IllegalStateException.class, ball::step);
    }

    @Test
    void badModelsAreRefused() {
        Mujoco mujoco = InstalledMujoco.library();
        assertRefused("no such file", () -> mujoco.open(folder.resolve("absent.xml")));
        assertRefused("MuJoCo cannot load it", () -> open("<nonsense/>"));
        assertRefused("free joint", () -> open(""));
        assertRefused("RK4", () -> open("<option integrator='RK4'/>" + BALL));
    }

    private Simulation open(String elements) throws IOException {
        return InstalledMujoco.library()
                .open(Files.writeString(folder.resolve("model.xml"), "<mujoco>" + elements + "</mujoco>"));
    }

    private static void assertRefused(String cause, Executable action) {
        String message = assertThrows(MujocoException.class, action).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
