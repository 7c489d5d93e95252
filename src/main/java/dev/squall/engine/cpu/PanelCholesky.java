package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;

import dev.squall.engine.Op.Fold;
import dev.squall.engine.Team;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * Forms and factors {@code K = P + G' diag(penalty) G = LL'}, a panel of rows at a time. A panel needs only the panels
 * above it, so threads follow each other down the matrix without barriers. L' is kept right of the diagonal.
 */
final class PanelCholesky {
    private static final double FLOPS_WORTH_SHARING = 2e6;

    private final DenseMatrices matrices;
    private final Team team;
    private final int n;
    private final PanelMatrix factor;

    /** C' diag(penalty). */
    private final PanelMatrix weighted;

    private final double[] penalty;
    private final double[] reciprocals;
    private final double[] solution;
    private final double[] known = new double[HEIGHT];
    private final AtomicInteger panelsDone = new AtomicInteger();
    private final IntConsumer factorPanel = this::factorPanel;

    private boolean withCost;
    private boolean withRows;
    private volatile boolean failed;

    PanelCholesky(DenseMatrices matrices, Team team) {
        this.matrices = matrices;
        this.team = team;
        n = matrices.p.rows();
        factor = new PanelMatrix(n, n);
        weighted = new PanelMatrix(n, matrices.c.rows());
        penalty = new double[n + PanelMatrix.padded(matrices.c.rows())];
        reciprocals = new double[PanelMatrix.padded(n)];
        solution = new double[PanelMatrix.padded(n)];
    }

    boolean worthSharing() {
        return (double) n * n * (n / 3.0 + matrices.c.rows()) > FLOPS_WORTH_SHARING;
    }

    /** Factors for the penalties at {@code state[at]}, and tells whether every pivot was positive. */
    boolean factor(boolean withCost, boolean withRows, double[] state, int at) {
        this.withCost = withCost;
        this.withRows = withRows;
        System.arraycopy(state, at, penalty, 0, n + matrices.c.rows());
        failed = false;
        panelsDone.set(0);
        team.run(factor.panels(), worthSharing(), factorPanel);
        return !failed;
    }

    /** Replaces the n values at {@code state[at]} by K⁻¹ times them. */
    void solve(double[] state, int at) {
        System.arraycopy(state, at, solution, 0, n);
        Arrays.fill(solution, n, solution.length, 0);
        for (int panel = 0; panel < factor.panels(); panel++) {
            substituteForward(panel);
        }
        for (int panel = factor.panels() - 1; panel >= 0; panel--) {
            substituteBackward(panel);
        }
        System.arraycopy(solution, 0, state, at, n);
    }

    /** Replaces a panel of a matrix with n columns by itself times L⁻ᵀ. */
    void divide(PanelMatrix matrix, int panel) {
        matrix.spanEnd[panel] = n;
        for (int tile = matrix.spanStart[panel] / HEIGHT; tile < factor.panels(); tile++) {
            divideTile(matrix, panel, tile);
        }
    }

    private void factorPanel(int panel) {
        try {
            if (!failed) {
                form(panel);
                for (int tile = factor.spanStart[panel] / HEIGHT; tile < panel && !failed; tile++) {
                    await(tile);
                    divideTile(factor, panel, tile);
                }
                factorDiagonalTile(panel);
                factor.mirror(panel);
            }
        } finally {
            await(panel - 1);
            panelsDone.set(panel + 1);
        }
    }

    private void await(int panel) {
        for (int spins = 0; panelsDone.get() <= panel; spins++) {
            Team.pause(spins);
        }
    }

    private void form(int panel) {
        int end = (panel + 1) * HEIGHT;
        if (withCost) {
            System.arraycopy(matrices.p.data, factor.at(panel, 0), factor.data, factor.at(panel, 0), end * HEIGHT);
        } else {
            Arrays.fill(factor.data, factor.at(panel, 0), factor.at(panel, end), 0);
        }
        if (withRows) {
            addRows(panel);
        }
        for (int i = panel * HEIGHT; i < end; i++) {
            factor.data[factor.index(i, i)] += i < n ? penalty[i] : 1;
        }
        factor.trim(panel, end);
        factor.spanEnd[panel] = n;
    }

    private void addRows(int panel) {
        PanelMatrix transposed = matrices.transposedC;
        weighted.spanStart[panel] = transposed.spanStart[panel];
        weighted.spanEnd[panel] = transposed.spanEnd[panel];
        for (int row = transposed.spanStart[panel]; row < transposed.spanEnd[panel]; row++) {
            int at = transposed.at(panel, row);
            PanelKernels.scale(transposed.data, at, penalty[n + row], weighted.data, at);
        }
        for (int tile = 0; tile <= panel; tile++) {
            PanelKernels.addProduct(1, weighted, panel, transposed, tile, Integer.MAX_VALUE, factor);
        }
    }

    private void divideTile(PanelMatrix matrix, int panel, int tile) {
        int left = tile * HEIGHT;
        PanelKernels.addProduct(-1, matrix, panel, factor, tile, left, matrix);
        for (int column = 0; column < Math.min(HEIGHT, n - left); column++) {
            PanelKernels.eliminate(
                    matrix.data,
                    matrix.at(panel, left),
                    column,
                    reciprocals[left + column],
                    factor.data,
                    factor.at(tile, left));
        }
    }

    private void factorDiagonalTile(int panel) {
        int left = panel * HEIGHT;
        int at = factor.at(panel, left);
        PanelKernels.addProduct(-1, factor, panel, factor, panel, left, factor);
        for (int column = 0; column < Math.min(HEIGHT, n - left); column++) {
            double pivot = factor.data[at + column * HEIGHT + column];
            if (!(pivot > 0 && pivot < Double.POSITIVE_INFINITY)) {
                failed = true;
                return;
            }
            reciprocals[left + column] = 1 / Math.sqrt(pivot);
            // Rows above the pivot are never read; zeroing them keeps them from overflowing.
            Arrays.fill(factor.data, at + column * HEIGHT, at + column * HEIGHT + column, 0);
            PanelKernels.eliminate(factor.data, at, column, reciprocals[left + column], factor.data, at);
        }
    }

    private void substituteForward(int panel) {
        int top = panel * HEIGHT;
        int height = Math.min(HEIGHT, n - top);
        PanelKernels.multiply(Fold.SUM, factor, panel, 0, top, solution, 0, known, 0);
        for (int j = 0, at = factor.at(panel, top); j < height; j++, at += HEIGHT) {
            double value = (solution[top + j] - known[j]) * reciprocals[top + j];
            solution[top + j] = value;
            for (int i = j + 1; i < height; i++) {
                known[i] += factor.data[at + i] * value;
            }
        }
    }

    private void substituteBackward(int panel) {
        int top = panel * HEIGHT;
        int at = factor.at(panel, top);
        PanelKernels.multiply(Fold.SUM, factor, panel, top + HEIGHT, n, solution, 0, known, 0);
        for (int i = Math.min(HEIGHT, n - top) - 1; i >= 0; i--) {
            double value = (solution[top + i] - known[i]) * reciprocals[top + i];
            solution[top + i] = value;
            for (int j = 0; j < i; j++) {
                known[j] += factor.data[at + j * HEIGHT + i] * value;
            }
        }
    }
}
