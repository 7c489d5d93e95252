package dev.squall.engine.search;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A problem about its unconstrained optimum, for a positive definite M:
 *
 * <pre>
 * minimise ½·scale·z'M⁻¹z   subject to   lower ≤ Gz ≤ upper
 * </pre>
 *
 * Multipliers y imply the departures {@code z = −MG'y / scale}.
 */
public interface LeastDistance {
    double scale();

    /** Returns the lower bounds, always in the same array. */
    double[] lower();

    double[] upper();

    /** Returns the price of exceeding a row by a little, which is infinite for a hard row. */
    double linearWeight(int row);

    double quadraticWeight(int row);

    /** Returns the least scale on which a row is judged. */
    double size(int row);

    /** Returns what a row's violation is divided by, to compare it with others. */
    double length(int row);

    /** Returns GMG', if it is at hand. */
    double @Nullable [][] gram();

    /** Returns a row of G times z. */
    double rowTimes(int row, double[] z);

    /** Adds a multiple of a row of GM to z. */
    void addRow(double factor, int row, double[] z);

    /** Writes the departures that multipliers imply. */
    default void findDepartures(double[] y, double[] z) {
        Arrays.fill(z, 0);
        for (int row = 0; row < y.length; row++) {
            if (y[row] != 0) {
                addRow(-y[row] / scale(), row, z);
            }
        }
    }
}
