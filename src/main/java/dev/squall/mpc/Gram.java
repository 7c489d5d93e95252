package dev.squall.mpc;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;

/** The products of the rows of G with each other. */
final class Gram {
    /** This many rows are multiplied at a time, so that they stay in the cache. */
    private static final int PANEL = 48;

    private Gram() {}

    /** Returns GG', given the column from which each row is zero, which never falls. */
    static double[][] of(DMatrixRMaj g, int[] rowEnd) {
        Block[] panels = new Block[Math.ceilDiv(g.numRows, PANEL)];
        Arrays.setAll(panels, p -> transposedPanel(g, rowEnd, p * PANEL));
        double[][] gram = new double[g.numRows][g.numRows];
        for (int p = 0; p < panels.length; p++) {
            for (int q = 0; q <= p; q++) {
                Block tile =
                        new Block(panels[p].columns, panels[q].columns).addTransposedProduct(1, panels[p], panels[q]);
                for (int i = 0; i < tile.rows; i++) {
                    for (int j = 0; j < tile.columns; j++) {
                        gram[p * PANEL + i][q * PANEL + j] = tile.get(i, j);
                        gram[q * PANEL + j][p * PANEL + i] = tile.get(i, j);
                    }
                }
            }
        }
        return gram;
    }

    private static Block transposedPanel(DMatrixRMaj g, int[] rowEnd, int first) {
        int count = Math.min(PANEL, g.numRows - first);
        Block panel = new Block(rowEnd[first + count - 1], count);
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < panel.rows; j++) {
                panel.set(j, i, g.unsafe_get(first + i, j));
            }
        }
        return panel;
    }
}
