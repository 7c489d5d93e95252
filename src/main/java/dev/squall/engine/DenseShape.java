package dev.squall.engine;

import dev.squall.qp.Execution;
import dev.squall.qp.Mode;

/**
 * All that an engine must know to lay a dense problem out.
 *
 * @param denseRows m, the rows of C; may be 0
 * @param bounded whether any variable may have a bound
 * @param asked the choices that the caller has pinned
 */
public record DenseShape(int variables, int denseRows, boolean bounded, Execution asked) {
    /** How many inverted operators a machine holds. */
    public static final int SLOTS = 5;

    /** Returns N. */
    public int rows() {
        return variables + denseRows;
    }

    /** Returns the first row that ADMM iterates on in a mode. Variables without bounds can stay out. */
    public int firstRow(Mode chosen) {
        return bounded || denseRows == 0 || chosen == Mode.SINGLE_KERNEL ? 0 : variables;
    }

    /** Returns how many matrix entries one iteration reads in a mode. */
    public double entries(Mode chosen) {
        double iterated = rows() - firstRow(chosen);
        return chosen == Mode.TWO_KERNELS ? variables * (iterated + denseRows) : iterated * iterated;
    }

    /** Returns how many entries the products with P, C and C' read. */
    public double productEntries() {
        return variables * (variables + 2.0 * denseRows);
    }

    /** Describes the problem in an error message. */
    @Override
    public String toString() {
        return "a problem of " + variables + " variables and " + denseRows + " dense rows";
    }
}
