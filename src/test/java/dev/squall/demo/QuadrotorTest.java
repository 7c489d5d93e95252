package dev.squall.demo;

import static dev.squall.demo.RigidBodyQuadrotor.X2;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.demo.Demo.Outcome;
import dev.squall.demo.mujoco.Simulation;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.Setpoint;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuadrotorTest {
    private static final Settings CPU = Settings.defaults().withDevice("cpu");

    @TempDir
    Path folder;

    @Test
    void theFlightInMujocoIsAsCloseAsPublished() {
        try (Simulation simulation = InstalledMujoco.library().open(InstalledMujoco.x2())) {
            Demo flight = new LemniscateFlight(new MujocoQuadrotor(simulation), LemniscateFlight.HORIZON, 0);
            Outcome outcome = flight.run(CPU, flight.steps(), _ -> {});
            assertEquals(1000, outcome.log().steps());
            assertEquals(0, outcome.log().unsolved());
            assertTrue(outcome.rmsErrorMm() <= 2.7, "RMSE " + outcome.rmsErrorMm());
        }
    }

    @Test
    void theRigidBodyIsTrackedWithinATenthOfAMillimetre() {
        Outcome outcome = new LemniscateFlight(new RigidBodyQuadrotor(X2), 70, 0).run(CPU, 200, _ -> {});
        assertEquals(0, outcome.rmsErrorMm(), 0.1);
    }

    @Test
    void theRigidBodyMovesAsMujocosDoesWithoutAir() throws IOException {
        try (Simulation simulation = edited("<option[^>]*>", "<option timestep='1e-5'/>")) {
            QuadrotorPlant simulated = new MujocoQuadrotor(simulation);
            QuadrotorPlant rigid = new RigidBodyQuadrotor(X2);
            for (QuadrotorPlant plant : List.of(simulated, rigid)) {
                plant.place(Setpoint.on(t -> new Vector3(Math.sin(2 * t), Math.cos(2 * t), 3), 1, X2)
                        .motion());
                plant.fly(new double[] {2, 5, 3, 4.5}, 0.2);
            }
            Motion expected = simulated.motion();
            assertEquals(0, expected.position().minus(rigid.motion().position()).length(), 1e-4);
            assertEquals(0, expected.velocity().minus(rigid.motion().velocity()).length(), 1e-4);
            assertEquals(0, expected.rate().minus(rigid.motion().rate()).length(), 1e-4);
        }
    }

    @Test
    void rotorsThatCannotYawAreRefused() throws IOException {
        try (Simulation simulation = edited("\\.0201", "0")) {
            String message = assertThrows(InvalidProblemException.class, () -> new MujocoQuadrotor(simulation))
                    .getMessage();
            assertTrue(message.contains("diagonal rotors must turn the same way"), message);
        }
    }

    private Simulation edited(String pattern, String replacement) throws IOException {
        String model = Files.readString(InstalledMujoco.x2()).replaceAll(pattern, replacement);
        return InstalledMujoco.library().open(Files.writeString(folder.resolve("x2.xml"), model));
    }
}
