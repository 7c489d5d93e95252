package dev.squall.mpc;

import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.cart;
import static dev.squall.mpc.Plants.vector;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.qp.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A conflict names the bounds that matter, and no others. */
class ConflictTest {
    /** The cart cannot get this far in 4 s. */
    private static final Limit GOAL =
            Limit.onStates(vector(15, -FREE), vector(16, FREE)).atEnd();

    private static List<Bound> conflict(LinearMpc mpc) {
        try (Controller controller = mpc.limit("goal", GOAL).build()) {
            assertEquals(Status.INFEASIBLE, controller.step(vector(0, 0)).status());
            return controller.conflict();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 40})
    void slackBoundsAreLeftOut(int horizon) {
        List<Bound> expected = new ArrayList<>(List.of(new Bound("goal", 0, horizon, false)));
        for (int stage = horizon - 1; stage >= 0; stage--) {
            expected.add(new Bound("input", 0, stage, true));
        }
        LinearMpc mpc = cart().horizon(horizon).stateBounds(vector(-20, -20), vector(20, 20));
        assertEquals(expected, conflict(mpc));
        assertEquals(expected, conflict(mpc.rateBounds(vector(-5), vector(5))));
    }

    @Test
    void aHeldInputIsBlamedOnce() {
        List<Bound> conflict = conflict(cart().controlHorizon(3));
        assertEquals(4, conflict.size(), conflict.toString());
        assertEquals(List.of(new Bound("input", 0, 1, true), new Bound("input", 0, 0, true)), conflict.subList(2, 4));
        assertTrue(conflict.get(1).upper() && conflict.get(1).stage() >= 2);
    }

    @Test
    void aSharedInputIsBlamedOnce() {
        List<Scenario> alike = List.of(Scenario.of(0.5), Scenario.of(0.25), Scenario.of(0.25));
        List<Bound> conflict = conflict(cart().horizon(6).scenarios(alike).sharedSteps(6));
        assertEquals(new Bound("goal", 0, 6, false, OptionalInt.of(0)), conflict.getFirst());
        assertEquals(
                List.of(6, 5, 4, 3, 2, 1, 0),
                conflict.stream().map(Bound::stage).toList());
    }
}
