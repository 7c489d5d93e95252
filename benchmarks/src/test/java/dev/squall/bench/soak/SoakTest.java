package dev.squall.bench.soak;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SoakTest {
    private static final int STEPS = 2100;
    private static final Settings CPU = Settings.defaults().withDevice("cpu");

    /** Claims to have solved everything, with this error. */
    private record Boaster(double error) implements Loop {
        @Override
        public Device device() {
            return Devices.CPU;
        }

        @Override
        public void warmUp(Duration time) {}

        @Override
        public void stage(Event event) {}

        @Override
        public Status step(Event event) {
            return Status.SOLVED;
        }

        @Override
        public void close() {}
    }

    @Test
    void bothLoopsMeetEveryEventAndAreRight() {
        List<Drive> drives = List.of(Drive.record(0.5), Drive.record(0.7));
        for (Loop loop : List.of(new SolverLoop(CPU, 1), new ControllerLoop(drives, CPU, 1))) {
            try (loop) {
                loop.warmUp(Duration.ofMillis(100));
                Tally tally = new Tally(loop).runTo(STEPS, Long.MAX_VALUE);
                for (Event event : Event.values()) {
                    assertTrue(tally.of(event).steps >= 2, event.name());
                    assertEquals(0, tally.of(event).wrong + tally.of(event).unsolved, event.name());
                }
            }
        }
    }

    @Test
    void falseClaimsAreCounted() {
        Tally exact = new Tally(new Boaster(0)).runTo(STEPS, Long.MAX_VALUE);
        assertEquals(0, exact.of(Event.VECTORS).wrong);
        assertEquals(2, exact.of(Event.INFEASIBLE).wrong);
        assertEquals(2, exact.of(Event.NAN).wrong);
        assertEquals(
                2,
                new Tally(new Boaster(Double.NaN)).runTo(STEPS, Long.MAX_VALUE).of(Event.MATRICES).wrong);
    }

    @Test
    void quantilesAreRightToOnePercent() {
        Counts counts = new Counts();
        for (int micros = 10_000; micros > 0; micros--) {
            counts.count(1000L * micros, 0);
        }
        assertEquals(5e6, counts.quantileNanos(0.5), 5.1e4);
        assertEquals(9.99e6, counts.quantileNanos(0.999), 1e4);
    }

    @Test
    void aLeakShows() {
        Footprint before = Footprint.now(Devices.CPU);
        byte[] leak = new byte[20_000_000];
        try {
            assertFalse(Footprint.now(Devices.CPU).minus(before).isFlat());
        } finally {
            Reference.reachabilityFence(leak);
        }
    }
}
