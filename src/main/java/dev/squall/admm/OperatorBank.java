package dev.squall.admm;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseShape;
import java.util.Arrays;

/**
 * Remembers which penalty each of a machine's slots was inverted for. A missing or stale operator is inverted when it
 * is first selected, so the bank affects only the time of a solve, never its result.
 *
 * <p>Penalties are levels: quarter-decades from a default that suits an equilibrated problem.
 */
final class OperatorBank {
    static final int DECADE = 4;

    private static final int EMPTY = 1_000_000;
    private static final double DEFAULT_RHO = 0.1;
    private static final double LEAST_SIGMA = 1e-7;
    private static final int MOST_RETRIES = 6;

    private final AdmmBlock block;
    private final int[] levels = new int[DenseShape.SLOTS];
    private final double[] sigmas = new double[DenseShape.SLOTS];

    private double costSize = 1;
    private int denseLevel;

    OperatorBank(AdmmBlock block) {
        this.block = block;
        invalidate();
    }

    void invalidate() {
        Arrays.fill(levels, EMPTY);
    }

    /** Makes penalties relative to a cost of this size. */
    void rescale(double costSize) {
        this.costSize = costSize;
        invalidate();
    }

    /** Sets how many levels the dense rows' penalty lies above the bounds'. */
    void favourDenseRows(int denseLevel) {
        if (denseLevel != this.denseLevel) {
            this.denseLevel = denseLevel;
            invalidate();
        }
    }

    /** Makes this level's operator the one in use, and tells whether it could be inverted. */
    boolean select(int level) {
        int farthest = 0;
        for (int slot = 0; slot < levels.length; slot++) {
            if (levels[slot] == level) {
                use(slot, level);
                return true;
            }
            if (Math.abs(levels[slot] - level) > Math.abs(levels[farthest] - level)) {
                farthest = slot;
            }
        }
        return invert(farthest, level);
    }

    private boolean invert(int slot, int level) {
        levels[slot] = EMPTY;
        sigmas[slot] = LEAST_SIGMA * Math.min(1, factor(level));
        for (int retry = 0; retry <= MOST_RETRIES; retry++, sigmas[slot] *= 100) {
            use(slot, level);
            if (block.invert()) {
                levels[slot] = level;
                return true;
            }
        }
        return false;
    }

    private void use(int slot, int level) {
        block.select(slot, DEFAULT_RHO * costSize * factor(level), factor(denseLevel), costSize * sigmas[slot]);
    }

    /** Returns a level's penalty, as a multiple of the default. */
    static double factor(int level) {
        return level == 0 ? 1 : Math.pow(10, (double) level / DECADE);
    }
}
