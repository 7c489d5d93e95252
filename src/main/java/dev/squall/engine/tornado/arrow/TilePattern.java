package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowSchedule.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The nonzero tiles of one scenario's factor and of the root's. Tile rows and columns count in the order of elimination,
 * with the root's last.
 */
final class TilePattern {
    private final ArrowSchedule schedule;
    private final int perStage;
    private final int tailColumns;
    private final int[][] rows;
    private final List<List<Integer>> sources = new ArrayList<>();
    private final int[] phaseOfStage;
    private final int[] runOfStage;

    TilePattern(ArrowSchedule schedule, Tiling tiling) {
        int stages = schedule.shape().stages();
        this.schedule = schedule;
        perStage = tiling.perStage();
        tailColumns = stages * perStage;
        rows = new int[tailColumns + tiling.perRoot()][];
        for (int column = 0; column < rows.length; column++) {
            rows[column] = findRows(column);
            sources.add(new ArrayList<>());
        }
        for (int column = 0; column < rows.length; column++) {
            for (int row : rows[column]) {
                sources.get(row).add(column);
            }
        }
        phaseOfStage = new int[stages];
        runOfStage = new int[stages];
        for (int phase = 0; phase < schedule.phases().size(); phase++) {
            for (Run run : schedule.phases().get(phase)) {
                Arrays.fill(phaseOfStage, run.to(), run.from() + 1, phase);
                Arrays.fill(runOfStage, run.to(), run.from() + 1, run.from());
            }
        }
    }

    int columns() {
        return rows.length;
    }

    int tailColumns() {
        return tailColumns;
    }

    boolean inRoot(int column) {
        return column >= tailColumns;
    }

    /** Returns the stage that a column belongs to, or {@code NONE} for the root. */
    int stage(int column) {
        return inRoot(column) ? NONE : schedule.stageAt(column / perStage);
    }

    /** Returns which of its stage's columns this is, or which of the root's. */
    int place(int column) {
        return inRoot(column) ? column - tailColumns : column % perStage;
    }

    /** Returns the phase that eliminates a column. The root's follows all of the schedule's. */
    int phase(int column) {
        return inRoot(column) ? schedule.phases().size() : phaseOfStage[stage(column)];
    }

    /** Returns a number that the columns of one run share. */
    int run(int column) {
        return inRoot(column) ? 0 : runOfStage[stage(column)];
    }

    /** Returns the rows of a column's nonzero tiles below the diagonal, ascending. */
    int[] rows(int column) {
        return rows[column];
    }

    /** Returns the columns that have a nonzero tile in a row, left of the diagonal, ascending. */
    List<Integer> sources(int row) {
        return sources.get(row);
    }

    private int[] findRows(int column) {
        if (inRoot(column)) {
            return IntStream.range(column + 1, rows.length).toArray();
        }
        int stage = stage(column);
        IntStream tail = IntStream.of(stage, schedule.inner(stage), schedule.outer(stage))
                .filter(linked -> linked != NONE)
                .map(linked -> schedule.rank(linked) * perStage)
                .flatMap(first -> IntStream.range(first, first + perStage));
        IntStream root = IntStream.range(tailColumns, schedule.rootSlot(stage) == NONE ? tailColumns : rows.length);
        return IntStream.concat(tail, root).filter(row -> row > column).sorted().toArray();
    }
}
