package dev.squall.engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class RoundsTest {
    private static final double[] TRUE_TIMES = {70, 80, 100};

    private int calls;

    @Test
    void aQuietMachineTakesTwoRounds() {
        assertArrayEquals(TRUE_TIMES, timesDelayedBy(_ -> 0));
        assertEquals(2 * TRUE_TIMES.length, calls);
    }

    @Test
    void theFirstRivalDoesNotPayForTheColdJit() {
        assertArrayEquals(TRUE_TIMES, timesDelayedBy(call -> Math.max(0, 300 - 40 * call)));
    }

    @Test
    void waitsForAnotherUserOfTheDevice() {
        assertArrayEquals(TRUE_TIMES, timesDelayedBy(call -> call < 31 ? 3000 : 0));
    }

    @Test
    void aRoundThatIsWorseThanTheLastSettlesNothing() {
        double[] delays = {500, 0, 0, 900, 0, 0};
        assertArrayEquals(
                TRUE_TIMES,
                Rounds.leastTimes(3, rival -> TRUE_TIMES[rival] + (calls < delays.length ? delays[calls++] : 0)));
    }

    @Test
    void endsOnADeviceThatStaysSlow() {
        assertArrayEquals(new double[] {3070, 3080, 3100}, timesDelayedBy(_ -> 3000));
        assertTrue(calls < 100, calls + " calls");
    }

    private double[] timesDelayedBy(IntToDoubleFunction delay) {
        return Rounds.leastTimes(TRUE_TIMES.length, rival -> TRUE_TIMES[rival] + delay.applyAsDouble(calls++), 75);
    }
}
