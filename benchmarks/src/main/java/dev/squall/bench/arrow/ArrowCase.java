package dev.squall.bench.arrow;

import java.util.ArrayList;
import java.util.List;

/** A size of system, with a number of right-hand sides. Blocks of 16 are the quadrotor's. */
record ArrowCase(int scenarios, int stages, int blockSize, int vectors) {
    private static final int QUADROTOR = Quadrotor.STATES + Quadrotor.INPUTS;
    private static final int SPACING = 20;

    /** Two sizes that show how memory grows. */
    static final List<ArrowCase> WEIGHED = List.of(quadrotor(200, 160, 1), quadrotor(2000, 160, 1));

    static List<ArrowCase> quick() {
        return List.of(quadrotor(20, 20, 1), quadrotor(100, 40, 1));
    }

    /** Lists the grid, then other block sizes, several right-hand sides and one large system. */
    static List<ArrowCase> all() {
        List<ArrowCase> cases = new ArrayList<>();
        for (int scenarios = SPACING; scenarios <= 200; scenarios += SPACING) {
            for (int stages = SPACING; stages <= 160; stages += SPACING) {
                cases.add(quadrotor(scenarios, stages, 1));
            }
        }
        for (int blockSize : new int[] {8, 24, 64}) {
            cases.add(new ArrowCase(100, 40, blockSize, 1));
        }
        cases.addAll(List.of(quadrotor(100, 40, 16), quadrotor(100, 160, 16), WEIGHED.getLast()));
        return cases;
    }

    String name() {
        return scenarios + "x" + stages + (blockSize == QUADROTOR ? "" : "-block=" + blockSize)
                + (vectors == 1 ? "" : "-rhs=" + vectors);
    }

    ArrowTask task() {
        return new ArrowTask(
                blockSize == QUADROTOR
                        ? BranchSystems.quadrotor(scenarios, stages)
                        : BranchSystems.random(scenarios, stages, blockSize),
                vectors);
    }

    private static ArrowCase quadrotor(int scenarios, int stages, int vectors) {
        return new ArrowCase(scenarios, stages, QUADROTOR, vectors);
    }
}
