package dev.squall.engine.arrow;

import dev.squall.qp.InvalidProblemException;

/**
 * The order in which a tail is eliminated: a sweep inside chunks of stages, then odd-even reduction across the chunks.
 * Short chunks give more parallel work, and long ones less arithmetic.
 *
 * @param chunk the stages in a chunk, or 0 to choose from the shape and the device
 */
public record Elimination(int chunk) {
    /** The chunk that is expected to be fastest. */
    public static final Elimination AUTO = new Elimination(0);

    /** Pure odd-even reduction: the least depth, for about 2.7 times the arithmetic of a sweep. */
    public static final Elimination ODD_EVEN = new Elimination(2);

    /** One sweep from the leaf to the root: the least arithmetic, but parallel only across scenarios. */
    public static final Elimination SWEEP = new Elimination(Integer.MAX_VALUE);

    /** Refuses a chunk with nothing to sweep. */
    public Elimination {
        if (chunk < 0 || chunk == 1) {
            throw new InvalidProblemException("a chunk must have at least 2 stages, but has " + chunk);
        }
    }

    /** Returns the hybrid with chunks of this many stages. */
    public static Elimination hybrid(int chunk) {
        return new Elimination(chunk);
    }

    /**
     * Lays out the schedule. The last two arguments matter only to {@link #AUTO}.
     *
     * @param workers how many runs the engine works on at once
     * @param phaseCost what starting a phase costs, where sweeping one stage costs 1
     */
    public ArrowSchedule schedule(ArrowShape shape, int workers, double phaseCost) {
        if (chunk > 0) {
            return new ArrowSchedule(shape, chunk);
        }
        ArrowSchedule best = new ArrowSchedule(shape, shape.stages());
        if (shape.scenarios() >= workers) {
            return best;
        }
        for (int chunks = 2; chunks < shape.stages(); chunks += Math.ceilDiv(chunks, 4)) {
            ArrowSchedule hybrid = new ArrowSchedule(shape, Math.ceilDiv(shape.stages(), chunks));
            if (hybrid.cost(workers, phaseCost) < best.cost(workers, phaseCost)) {
                best = hybrid;
            }
        }
        return best;
    }
}
