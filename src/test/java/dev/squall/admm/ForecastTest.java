package dev.squall.admm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastTest {
    private static final double TOLERANCE = 1e-6;

    @ParameterizedTest
    @CsvSource({"48, 5, 12", "48, 24, 24", "48, 25, 36", "48, 300, 48", "20, 15, 20", "4, 30, 4"})
    void aColdSolveGetsTheShortestBlockThatSufficed(int longest, int needed, int length) {
        assertEquals(length, learned(longest, needed).first());
    }

    @Test
    void blocksAreWholeUntilItHasLearned() {
        Forecast forecast = new Forecast(24, 12);
        forecast.solved(24, 1e-15);
        assertEquals(24, forecast.first());
        assertEquals(24, forecast.next(24, 2 * TOLERANCE));
    }

    @Test
    void aProbeThatFailedLeavesBlocksWhole() {
        Forecast forecast = new Forecast(48, 12);
        forecast.learn(TOLERANCE, Double.POSITIVE_INFINITY, _ -> Double.NaN);
        assertEquals(48, forecast.first());
    }

    @ParameterizedTest
    @CsvSource({"36, 2e-6, 12", "36, 1e-3, 24", "36, 100, 48", "400, 2e-6, 48", "36, Infinity, 48"})
    void aLaterBlockCoversWhatRemains(int iterations, double error, int length) {
        assertEquals(length, learned(48, 36).next(iterations, error));
    }

    @Test
    void warmSolvesFindTheirOwnLengthAndAResetForgetsIt() {
        Forecast forecast = learned(48, 40);
        for (int solve = 0; solve < 40; solve++) {
            forecast.solved(forecast.first(), 0.9 * TOLERANCE);
        }
        assertEquals(12, forecast.first());
        forecast.solved(24, 0.9 * TOLERANCE);
        assertEquals(24, forecast.first());
        forecast.reset();
        assertEquals(48, forecast.first());
    }

    @Test
    void aLoopThatNeedsTwoGrainsSeldomFallsShort() {
        Forecast forecast = learned(48, 20);
        int shortfalls = 0;
        for (int solve = 0; solve < 130; solve++) {
            shortfalls += forecast.first() < 24 ? 1 : 0;
            forecast.solved(Math.max(24, forecast.first()), 0.9 * TOLERANCE);
        }
        assertTrue(shortfalls <= 10, shortfalls + " solves fell short");
    }

    private static Forecast learned(int longest, int needed) {
        Forecast forecast = new Forecast(longest, 12);
        forecast.learn(TOLERANCE, needed, length -> length >= needed ? 0 : 1);
        return forecast;
    }
}
