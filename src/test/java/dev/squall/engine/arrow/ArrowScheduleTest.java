package dev.squall.engine.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.engine.arrow.ArrowSchedule.Run;
import dev.squall.qp.InvalidProblemException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArrowScheduleTest {
    @Test
    void oddEvenIsThePapersOrder() {
        ArrowSchedule schedule = Elimination.ODD_EVEN.schedule(ArrowShape.of(1, 9, 1), 1);
        List<List<Integer>> positionsFromLeaf = schedule.phases().stream()
                .map(phase -> phase.stream().map(run -> 9 - run.from()).toList())
                .toList();
        assertEquals(
                List.of(List.of(1, 3, 5, 7), List.of(2, 6), List.of(4), List.of(8), List.of(9)), positionsFromLeaf);
        assertEquals(1, schedule.rootSlots());
    }

    @Test
    void aSweepIsOneRunWithoutFill() {
        ArrowSchedule schedule =
                Elimination.SWEEP.schedule(ArrowShape.of(1, 9, 1).withCoupledStages(3), 1);
        assertEquals(List.of(List.of(new Run(8, 0))), schedule.phases());
        assertTrue(IntStream.range(0, 9).allMatch(stage -> schedule.outer(stage) == NONE));
        assertEquals(3, schedule.rootSlots());
    }

    @Test
    void runsOfAPhaseAreIndependentAndRootFillIsLogarithmic() {
        for (int stages = 1; stages <= 40; stages++) {
            int levels = Integer.SIZE - Integer.numberOfLeadingZeros(stages - 1);
            for (int chunk = 2; chunk <= stages + 1; chunk++) {
                int coupled = 1 + chunk * 7 % stages;
                ArrowShape shape = ArrowShape.of(1, stages, 1).withCoupledStages(coupled);
                ArrowSchedule schedule = Elimination.hybrid(chunk).schedule(shape, 1);
                assertTrue(schedule.rootSlots() <= coupled + levels);
                assertEquals(0, schedule.stageAt(stages - 1));
                Set<Integer> eliminated = new HashSet<>();
                schedule.phases().forEach(phase -> assertIndependent(schedule, phase, eliminated));
                assertEquals(stages, eliminated.size());
            }
        }
    }

    @Test
    void autoSweepsOnceScenariosFillTheDevice() {
        assertEquals(
                160, Elimination.AUTO.schedule(ArrowShape.of(500, 160, 16), 500).chunk());
        int some = Elimination.AUTO.schedule(ArrowShape.of(20, 160, 16), 500).chunk();
        assertTrue(some > 2 && some < 40, "chunks of " + some);
    }

    @Test
    void breakdownCodesNameTheirBlock() {
        ArrowSchedule schedule = Elimination.hybrid(3).schedule(ArrowShape.of(4, 10, 1), 1);
        for (int stage = 0; stage < 10; stage++) {
            assertEquals(3, schedule.scenarioOf(schedule.breakdown(3, stage)));
            assertEquals(stage, schedule.stageOf(schedule.breakdown(3, stage)));
        }
        assertEquals(NONE, schedule.scenarioOf(schedule.rootBreakdown()));
        assertEquals(NONE, schedule.stageOf(schedule.rootBreakdown()));
    }

    @Test
    void aChunkWithNothingToSweepIsRefused() {
        assertThrows(InvalidProblemException.class, () -> Elimination.hybrid(1));
        assertThrows(InvalidProblemException.class, () -> Elimination.hybrid(-2));
    }

    private static void assertIndependent(ArrowSchedule schedule, List<Run> phase, Set<Integer> eliminated) {
        for (Run run : phase) {
            for (int stage = run.from(); stage >= run.to(); stage--) {
                assertTrue(eliminated.add(stage));
                assertEquals(schedule.outer(run.from()), schedule.outer(stage));
            }
        }
        for (Run run : phase) {
            assertFalse(eliminated.contains(schedule.inner(run.to())));
            assertFalse(eliminated.contains(schedule.outer(run.from())));
        }
    }
}
