package dev.squall.mpc.koopman;

import static dev.squall.demo.RigidBodyQuadrotor.X2;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.demo.RigidBodyQuadrotor;
import dev.squall.mpc.Step;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class QuadrotorMpcTest {
    private static final double PERIOD = 0.05;
    private static final Vector3 WIDE = new Vector3(1e3, 1e3, 1e3);

    @Test
    void returnsToAHoverFarFromTheOrigin() {
        Vector3 goal = new Vector3(300, -200, 100);
        List<Motion> flown = fly(goal.plus(new Vector3(0.3, -0.3, -0.3)), goal, new Envelope(WIDE, WIDE, WIDE));
        assertEquals(0, flown.getLast().position().minus(goal).length(), 2e-3);
    }

    @Test
    void climbsNoFasterAndNoHigherThanTheEnvelopeAllows() {
        Envelope envelope = new Envelope(new Vector3(5, 5, 2), new Vector3(1, 1, 0.4), WIDE);
        List<Motion> flown = fly(Vector3.Z, Vector3.Z.times(2.5), envelope);
        assertEquals(
                0.4,
                flown.stream()
                        .mapToDouble(motion -> motion.velocity().z())
                        .max()
                        .orElseThrow(),
                1e-3);
        assertEquals(
                2,
                flown.stream()
                        .mapToDouble(motion -> motion.position().z())
                        .max()
                        .orElseThrow(),
                1e-3);
    }

    private static List<Motion> fly(Vector3 start, Vector3 goal, Envelope envelope) {
        List<Setpoint> hover = Collections.nCopies(29, Setpoint.on(_ -> goal, 0, X2));
        RigidBodyQuadrotor plant = new RigidBodyQuadrotor(X2);
        plant.place(new Motion(start, Vector3.ZERO, Matrix3.IDENTITY, Vector3.ZERO));
        List<Motion> flown = new ArrayList<>();
        try (QuadrotorMpc mpc = new QuadrotorMpc(
                X2, envelope, PERIOD, hover, Settings.defaults().withDevice("cpu"))) {
            while (flown.size() < 120) {
                Step step = mpc.step(plant.motion(), hover);
                assertEquals(Status.SOLVED, step.status());
                assertTrue(Arrays.stream(step.input()).allMatch(thrust -> thrust >= 0 && thrust <= 13));
                plant.fly(step.input(), PERIOD);
                flown.add(plant.motion());
            }
        }
        return flown;
    }
}
