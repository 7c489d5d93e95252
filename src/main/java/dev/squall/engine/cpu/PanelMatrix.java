package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;

import java.util.Arrays;

/**
 * A matrix cut into panels of {@link PanelKernels#HEIGHT} rows, each stored column by column, and padded with zeros to
 * whole panels both ways. Products then stream through memory with no packing and no sums across lanes.
 *
 * <p>Each panel knows the span of columns outside which it is zero. Kernels skip the rest, which is what makes banded,
 * triangular and diagonal matrices cheap; entries outside a span may hold anything.
 */
final class PanelMatrix {
    final double[] data;
    final int[] spanStart;
    final int[] spanEnd;

    private final int rows;
    private final int paddedColumns;

    PanelMatrix(int rows, int columns) {
        this.rows = rows;
        paddedColumns = padded(columns);
        data = new double[padded(rows) * paddedColumns];
        spanStart = new int[panels(rows)];
        spanEnd = new int[panels(rows)];
        Arrays.fill(spanEnd, columns);
    }

    static int panels(int rows) {
        return Math.ceilDiv(rows, HEIGHT);
    }

    static int padded(int size) {
        return panels(size) * HEIGHT;
    }

    int rows() {
        return rows;
    }

    int panels() {
        return spanStart.length;
    }

    /** Returns where a panel's piece of a column starts. */
    int at(int panel, int column) {
        return (panel * paddedColumns + column) * HEIGHT;
    }

    int index(int row, int column) {
        return at(row / HEIGHT, column) + row % HEIGHT;
    }

    /** Fills a panel from HEIGHT rows of this length that follow each other in {@code source}. */
    void setPanel(int panel, double[] source, int length) {
        for (int column = 0, to = at(panel, 0); column < length; column++, to += HEIGHT) {
            for (int row = 0; row < HEIGHT; row++) {
                data[to + row] = source[row * length + column];
            }
        }
        trim(panel, paddedColumns);
    }

    /** Fills a panel from the transpose of another matrix, all of whose entries are valid. */
    void setPanelTransposed(int panel, PanelMatrix source) {
        for (int other = 0; other < source.panels(); other++) {
            transposeTile(source, other, panel);
        }
        trim(panel, paddedColumns);
    }

    /** Copies a panel's tiles left of the diagonal to their mirror images, where these are stored. */
    void mirror(int panel) {
        for (int other = 0; other < Math.min(panel, panels()); other++) {
            transposeTile(this, panel, other);
        }
    }

    /** Sets a panel's span to its nonzero columns below {@code end}. */
    void trim(int panel, int end) {
        int base = at(panel, 0);
        int first = base;
        int last = at(panel, end);
        while (first < last && data[first] == 0) {
            first++;
        }
        while (first < last && data[last - 1] == 0) {
            last--;
        }
        spanStart[panel] = (first - base) / HEIGHT;
        spanEnd[panel] = Math.ceilDiv(last - base, HEIGHT);
    }

    /** Writes the transpose of the source's tile (row, column) to this matrix's tile (column, row). */
    private void transposeTile(PanelMatrix source, int row, int column) {
        double[] from = source.data;
        int tile = source.at(row, column * HEIGHT);
        int image = at(column, row * HEIGHT);
        for (int j = 0; j < HEIGHT; j++) {
            for (int i = 0; i < HEIGHT; i++) {
                data[image + j * HEIGHT + i] = from[tile + i * HEIGHT + j];
            }
        }
    }
}
