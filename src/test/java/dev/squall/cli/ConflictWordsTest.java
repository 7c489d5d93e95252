package dev.squall.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.mpc.Bound;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ConflictWordsTest {
    private static final Bound WALL = new Bound("state", 0, 150, true);

    @Test
    void aFewBoundsAreListed() {
        assertEquals("the upper bound of state[0] at stage 150 cannot be met", ConflictWords.of(List.of(WALL)));
        assertEquals(
                WALL + " cannot be met together with the lower bound of input[1] at stage 0",
                ConflictWords.of(List.of(WALL, new Bound("input", 1, 0, false))));
    }

    @Test
    void manyAreCountedForEachLimit() {
        List<Bound> conflict = new ArrayList<>(List.of(WALL, new Bound("y", 2, 7, true)));
        for (int stage = 149; stage >= 0; stage--) {
            conflict.add(new Bound("input", 1, stage, false));
            conflict.add(new Bound("rate", stage % 2, 3, stage > 9, OptionalInt.of(stage)));
        }
        assertEquals(
                WALL + " cannot be met together with the upper bound of y[2] at stage 7, 150 lower bounds of input[1]"
                        + " at stages 0 to 149, 150 bounds of rate at stage 3 of scenarios 0 to 149",
                ConflictWords.of(conflict));
    }
}
