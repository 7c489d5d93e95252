package dev.squall.engine.tornado.arrow;

import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.Elimination;
import dev.squall.engine.tornado.arrow.Script.Limits;

/** The choices that only affect speed. They depend on the shape alone, so that results repeat. */
final class Tuning {
    /** The slots that an H100 holds at once: the registers of each of its 132 multiprocessors are enough for 8. */
    private static final int RESIDENT = 132 * 8;

    /** With 256 threads, a work-group can be launched however many registers the compiler takes. */
    private static final int SLOTS = 4;

    /** A slot with fewer threads than this wastes the rest. */
    private static final int WARP = 32;

    private Tuning() {}

    /** A run over wide blocks keeps several slots busy. */
    static ArrowSchedule schedule(Elimination elimination, ArrowShape shape, Tiling tiling) {
        return elimination.schedule(shape, RESIDENT / Math.min(tiling.perStage(), SLOTS));
    }

    static Limits factorLimits(Tiling tiling) {
        return new Limits(SLOTS, tiling.perStage() > 1 ? 1 : 2, 2 * RESIDENT);
    }

    static Limits solveLimits() {
        return new Limits(SLOTS, 2 * SLOTS, 4 * RESIDENT);
    }

    /** Returns the lanes of one thread in a factorisation. Two make a step slower, but halve its use of local memory. */
    static int depth(Script script, int size) {
        return Script.LANES * size > WARP && 2 * script.busy() > RESIDENT ? 2 : 1;
    }
}
