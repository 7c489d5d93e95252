package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;

import dev.squall.engine.Op.Fold;
import dev.squall.engine.Team;
import java.util.function.IntConsumer;

/** Multiplies panel matrices by vectors, sharing the panels among a team where that pays. */
final class PanelProduct {
    /** Reading this many entries takes several times as long as waking a spinning thread. */
    private static final double ENTRIES_WORTH_SHARING = 60_000;

    private final Team team;
    private final double[] result;
    private final IntConsumer share = this::multiplyShare;

    // The product in progress. Fields rather than captured variables, so that nothing is allocated.
    private Fold fold = Fold.SUM;
    private PanelMatrix matrix = new PanelMatrix(0, 0);
    private double[] x = {};
    private int xAt;
    private int from;
    private int to;
    private int firstPanel;
    private int panels;
    private int shares;

    PanelProduct(Team team, int mostRows) {
        this.team = team;
        result = new double[PanelMatrix.padded(mostRows)];
    }

    /** Writes {@code a · state[xAt, xAt + columns)} to {@code state}, from {@code outAt}. */
    void multiply(Fold fold, PanelMatrix a, int columns, double[] state, int xAt, int outAt) {
        System.arraycopy(multiply(fold, a, 0, a.rows(), 0, columns, state, xAt), 0, state, outAt, a.rows());
    }

    /** Returns {@code a[firstRow:endRow, from:to] · x[xAt + from, xAt + to)}, indexed by row and valid until the next call. */
    double[] multiply(Fold fold, PanelMatrix a, int firstRow, int endRow, int from, int to, double[] x, int xAt) {
        double entries = (double) (endRow - firstRow) * (to - from);
        if (entries < ENTRIES_WORTH_SHARING) {
            multiplyPanels(fold, a, firstRow / HEIGHT, PanelMatrix.panels(endRow), from, to, x, xAt);
            return result;
        }
        this.fold = fold;
        this.matrix = a;
        this.x = x;
        this.xAt = xAt;
        this.from = from;
        this.to = to;
        firstPanel = firstRow / HEIGHT;
        panels = PanelMatrix.panels(endRow) - firstPanel;
        shares = (int) Math.min(2 * entries / ENTRIES_WORTH_SHARING, team.size());
        team.run(shares, share);
        return result;
    }

    private void multiplyShare(int index) {
        int first = firstPanel + panels * index / shares;
        multiplyPanels(fold, matrix, first, firstPanel + panels * (index + 1) / shares, from, to, x, xAt);
    }

    private void multiplyPanels(Fold fold, PanelMatrix a, int first, int end, int from, int to, double[] x, int xAt) {
        for (int panel = first; panel < end; panel++) {
            PanelKernels.multiply(fold, a, panel, from, to, x, xAt, result, panel * HEIGHT);
        }
    }
}
