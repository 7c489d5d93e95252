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

    /** Shorter chunks save fewer steps than their further phases cost. */
    private static final int SHORTEST_CHOSEN = 5;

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
     * Lays out the schedule. {@link #AUTO} cuts each tail into as many chunks as there are workers for it.
     *
     * @param workers how many runs the engine works on at once
     */
    public ArrowSchedule schedule(ArrowShape shape, int workers) {
        int chunks = Math.max(1, workers / shape.scenarios());
        return new ArrowSchedule(
                shape, chunk > 0 ? chunk : Math.max(SHORTEST_CHOSEN, Math.ceilDiv(shape.stages(), chunks)));
    }
}
