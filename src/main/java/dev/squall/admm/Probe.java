package dev.squall.admm;

import static dev.squall.admm.OperatorBank.DECADE;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.Point;

/** Finds by trial the penalty that solves the current problem from cold in the fewest iterations. */
final class Probe {
    private static final int LONGEST_TRIAL = 16 * AdmmBlock.LENGTH;

    /** A trial must win by this factor, so that a problem on which all are equal keeps the default. */
    private static final double CLEAR_WIN = 0.95;

    private final AdmmBlock block;
    private final Point point;
    private final OperatorBank bank;
    private final double tolerance;

    private int level;
    private int denseLevel;
    private double bestScore = Double.POSITIVE_INFINITY;

    Probe(AdmmBlock block, Point point, OperatorBank bank, double tolerance) {
        this.block = block;
        this.point = point;
        this.bank = bank;
        this.tolerance = tolerance;
    }

    /** Returns the best level, and leaves the bank set to the best balance between bounds and dense rows. */
    int run(boolean boundsAndRows) {
        attempt(0, 0);
        for (int centre = 1, round = 0; centre != level && round < 3; round++) {
            centre = level;
            around(2 * DECADE, 0);
        }
        around(DECADE, 0);
        if (boundsAndRows) {
            around(0, 2 * DECADE);
            around(0, DECADE);
            around(DECADE, -DECADE);
        }
        around(DECADE / 2, 0);
        around(DECADE / 4, 0);
        bank.favourDenseRows(denseLevel);
        return level;
    }

    /** Returns the iterations that the best level takes. */
    double iterations() {
        return bestScore;
    }

    private void around(int levels, int denseLevels) {
        int centre = level;
        int denseCentre = denseLevel;
        attempt(centre - levels, denseCentre - denseLevels);
        attempt(centre + levels, denseCentre + denseLevels);
    }

    private void attempt(int candidate, int denseCandidate) {
        bank.favourDenseRows(denseCandidate);
        double score = bank.select(candidate) ? trial() : Double.NaN;
        if (score < CLEAR_WIN * bestScore) {
            bestScore = score;
            level = candidate;
            denseLevel = denseCandidate;
        }
    }

    /** Returns the iterations that reaching the tolerance takes, extrapolated from a trial that ends near or short of it. */
    private double trial() {
        block.startFromZero();
        int iterations = 0;
        do {
            iterations += block.run(Math.min(AdmmBlock.LENGTH, block.length()), 0);
        } while (point.error() > tolerance && iterations < Math.min(LONGEST_TRIAL, bestScore));
        double error = Math.max(point.error(), Math.max(tolerance * tolerance, 1e-13));
        return iterations * Math.log1p(1 / tolerance) / Math.log1p(1 / error);
    }
}
