package dev.squall.bench.loop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Method;
import dev.squall.qp.Polishing;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LoopTest {
    private final RandomSystem system = new RandomSystem(1);

    @Test
    void theExactRunHasActiveBoundsAndCostsWhatAnotherMethodFinds() {
        try (Loop loop = system.open(Exact.SETTINGS, 0.1);
                Runner other = new SquallRunner(() -> system.open(Exact.SETTINGS.withMethod(Method.IPM), 0.1))) {
            Exact exact = Exact.of(loop);
            assertTrue(exact.counted().cardinality() > 10);
            assertFalse(exact.counted().get(0) || exact.changes());
            assertEquals(exact.cost(), other.run(new double[loop.steps()]), 1e-6 * exact.cost());
        }
    }

    @Test
    void looseAnswersAreNotTakenForExact() {
        Settings loose = Exact.SETTINGS
                .withMethod(Method.ADMM)
                .withPolishing(Polishing.NEVER)
                .withTolerance(1e-2);
        try (Loop loop = system.open(loose, 0.1)) {
            assertThrows(IllegalStateException.class, () -> Exact.of(loop));
        }
    }

    @Test
    void theQuadrupedsModelPredictsAShortStepOfItsBody() {
        Vector3[] feet = new Vector3[Quadruped.FEET];
        Arrays.setAll(feet, foot -> Quadruped.hip(foot).minus(Vector3.Z.times(0.3)));
        double[] state = new double[Quadruped.STATES];
        state[Quadruped.GRAVITY] = 9.81;
        double[] forces = new Random(0).doubles(Quadruped.INPUTS, 0, 30).toArray();
        assertArrayEquals(
                Quadruped.next(state, feet, forces, Vector3.ZERO, 1e-3),
                Quadruped.model(feet, 1e-3).next(state, forces),
                1e-4);
    }
}
