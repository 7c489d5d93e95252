package dev.squall.admm;

import java.util.function.IntToDoubleFunction;

/**
 * How many iterations the next block should have, on a machine that cannot end one early. A cold solve is expected to go as
 * it did when the solver was prepared, and a warm one as those before it. No clock is read, so solves repeat.
 */
final class Forecast {
    /** The least share of the expected iterations that remains after a solve that needed fewer. */
    private static final double MEMORY = 0.8;

    private final int longest;
    private final int grain;

    private boolean informed;
    private double tolerance;
    private double pace;
    private int cold;
    private double expected;

    /** Takes the machine's longest block, and the iterations by which one can be shortened. */
    Forecast(int longest, int grain) {
        this.longest = longest;
        this.grain = grain;
    }

    /**
     * Finds the shortest block that solves from cold. Until then, every block is the longest.
     *
     * @param probed the iterations in which the probe came from an error of 1 to the tolerance
     * @param errorAfter runs a block of this length from cold
     */
    void learn(double tolerance, double probed, IntToDoubleFunction errorAfter) {
        this.tolerance = tolerance;
        pace = probed / Math.log1p(1 / tolerance);
        informed = grain < longest && Double.isFinite(pace);
        cold = grain;
        while (informed && cold < longest && !(errorAfter.applyAsDouble(cold) <= tolerance)) {
            cold += grain;
        }
        reset();
    }

    void reset() {
        expected = cold;
    }

    int first() {
        return informed ? covering(expected) : longest;
    }

    /** Returns the length of a later block, after one that has left this error. */
    int next(int iterations, double error) {
        // The longer a solve has taken, the less the probe's pace says of it.
        return informed ? covering(Math.max(toTolerance(error), iterations / 4.0)) : longest;
    }

    /** Notes a solve. The error has a floor that can hide how early it passed, so a first block that suffices always shrinks. */
    void solved(int iterations, double error) {
        if (informed) {
            expected = iterations > first()
                    ? Math.min(iterations, longest)
                    : Math.max(MEMORY * expected, Math.min(iterations + toTolerance(error), expected - 1));
        }
    }

    /** Returns the iterations from an error to the tolerance at the probe's pace, which are negative past it. */
    private double toTolerance(double error) {
        return pace * Math.log(Math.max(error, Double.MIN_NORMAL) / tolerance);
    }

    private int covering(double iterations) {
        return Math.min(longest, grain * Math.max(1, (int) Math.ceil(Math.min(iterations, longest) / grain)));
    }
}
