package dev.squall.engine.cpu.tree;

import static dev.squall.engine.cpu.arrow.TileGrid.SIZE;
import static dev.squall.engine.cpu.tree.SparseProduct.STRIP;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import dev.squall.engine.Op;
import dev.squall.engine.cpu.arrow.TileSource;
import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** The tiles of {@code K = P + G' diag(penalty) G}. Each row of C that two panels share adds an outer product to theirs. */
final class Assembly implements TileSource {
    private final TreeMatrices matrices;
    private final int n;

    private Op.Factor terms = new Op.Factor(true, true);
    private double[] penalties = {};
    private int penaltiesAt;

    /** The penalties of the factor that stands, if one does. */
    private final double[] factored;

    private boolean standing;

    Assembly(TreeMatrices matrices, int variables, int rows) {
        this.matrices = matrices;
        n = variables;
        factored = new double[rows];
    }

    /** Chooses K's terms, and the array and index at which its N penalties start. */
    void choose(Op.Factor terms, double[] penalties, int at) {
        standing &= terms.withCost() == this.terms.withCost() && terms.withRows() == this.terms.withRows();
        this.terms = terms;
        this.penalties = penalties;
        penaltiesAt = at;
    }

    /** Notes that the chosen K has been factored, so that the next factorisation can keep the stages that match it. */
    void keep() {
        System.arraycopy(penalties, penaltiesAt, factored, 0, factored.length);
        standing = true;
    }

    /** Notes that no factor stands for the present matrices. */
    void forget() {
        standing = false;
    }

    @Override
    public boolean changed(int firstPanel, int endPanel) {
        boolean changed = !standing || differs(matrices.starts[firstPanel], matrices.starts[endPanel]);
        Panels c = matrices.transposedC;
        for (int k = c.firstStrip[firstPanel]; k < c.firstStrip[endPanel] && !changed; k = c.runEnd[k]) {
            changed = differs(n + c.columns[k], n + c.columns[k] + c.runEnd[k] - k);
        }
        return changed;
    }

    @Override
    public void write(int rowPanel, int columnPanel, double[] tile, int at) {
        int left = matrices.starts[columnPanel];
        int right = matrices.starts[columnPanel + 1];
        for (int k = 0; k < SIZE * SIZE; k += STRIP.length()) {
            DoubleVector.zero(STRIP).intoArray(tile, at + k);
        }
        if (terms.withCost()) {
            Panels p = matrices.p;
            for (int k = p.stripFrom(rowPanel, left); k < p.firstStrip[rowPanel + 1] && p.columns[k] < right; k++) {
                for (int lane = 0; lane < SIZE; lane += STRIP.length()) {
                    fromArray(STRIP, p.values, p.shift[rowPanel] + SIZE * k + lane)
                            .intoArray(tile, at + SIZE * (p.columns[k] - left) + lane);
                }
            }
        }
        if (terms.withRows()) {
            addRows(rowPanel, columnPanel, tile, at);
        }
        for (int j = 0; j < SIZE && rowPanel == columnPanel; j++) {
            tile[at + j * (SIZE + 1)] += left + j < right ? penalties[penaltiesAt + left + j] : 1;
        }
    }

    private boolean differs(int from, int to) {
        return !Arrays.equals(penalties, penaltiesAt + from, penaltiesAt + to, factored, from, to);
    }

    /** Merges the two panels' lists of rows, run by run. */
    private void addRows(int rowPanel, int columnPanel, double[] tile, int at) {
        Panels c = matrices.transposedC;
        int[] rows = c.columns;
        int k = c.firstStrip[columnPanel];
        int kEnd = c.firstStrip[columnPanel + 1];
        int iEnd = c.firstStrip[rowPanel + 1];
        int i = k < kEnd ? c.stripFrom(rowPanel, rows[k]) : iEnd;
        while (i < iEnd && k < kEnd) {
            if (rows[i] < rows[k]) {
                i = Math.min(c.runEnd[i], i + rows[k] - rows[i]);
            } else if (rows[i] > rows[k]) {
                k = Math.min(c.runEnd[k], k + rows[i] - rows[k]);
            } else {
                int run = Math.min(c.runEnd[i] - i, c.runEnd[k] - k);
                addRun(c.shift[rowPanel] + SIZE * i, c.shift[columnPanel] + SIZE * k, rows[i], run, tile, at);
                i += run;
                k += run;
            }
        }
    }

    /** Adds the weighted outer products of consecutive rows of C, whose strips' values start at two places. */
    private void addRun(int down, int across, int row, int count, double[] tile, int at) {
        double[] values = matrices.transposedC.values;
        for (int lane = 0; lane < SIZE; lane += STRIP.length()) {
            DoubleVector c0 = fromArray(STRIP, tile, at + lane);
            DoubleVector c1 = fromArray(STRIP, tile, at + lane + SIZE);
            DoubleVector c2 = fromArray(STRIP, tile, at + lane + 2 * SIZE);
            DoubleVector c3 = fromArray(STRIP, tile, at + lane + 3 * SIZE);
            DoubleVector c4 = fromArray(STRIP, tile, at + lane + 4 * SIZE);
            DoubleVector c5 = fromArray(STRIP, tile, at + lane + 5 * SIZE);
            DoubleVector c6 = fromArray(STRIP, tile, at + lane + 6 * SIZE);
            DoubleVector c7 = fromArray(STRIP, tile, at + lane + 7 * SIZE);
            for (int k = 0; k < count; k++) {
                DoubleVector a =
                        fromArray(STRIP, values, down + SIZE * k + lane).mul(penalties[penaltiesAt + n + row + k]);
                int b = across + SIZE * k;
                c0 = a.fma(broadcast(STRIP, values[b]), c0);
                c1 = a.fma(broadcast(STRIP, values[b + 1]), c1);
                c2 = a.fma(broadcast(STRIP, values[b + 2]), c2);
                c3 = a.fma(broadcast(STRIP, values[b + 3]), c3);
                c4 = a.fma(broadcast(STRIP, values[b + 4]), c4);
                c5 = a.fma(broadcast(STRIP, values[b + 5]), c5);
                c6 = a.fma(broadcast(STRIP, values[b + 6]), c6);
                c7 = a.fma(broadcast(STRIP, values[b + 7]), c7);
            }
            c0.intoArray(tile, at + lane);
            c1.intoArray(tile, at + lane + SIZE);
            c2.intoArray(tile, at + lane + 2 * SIZE);
            c3.intoArray(tile, at + lane + 3 * SIZE);
            c4.intoArray(tile, at + lane + 4 * SIZE);
            c5.intoArray(tile, at + lane + 5 * SIZE);
            c6.intoArray(tile, at + lane + 6 * SIZE);
            c7.intoArray(tile, at + lane + 7 * SIZE);
        }
    }
}
