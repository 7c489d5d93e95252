package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;
import static java.util.Objects.requireNonNull;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Builds and holds ADMM's operators {@code W = G K⁻¹ G' = ZZ'}, with {@code Z = G L⁻ᵀ}. Slots are allocated on first use. */
final class OperatorStore {
    private final DenseShape shape;
    private final int storedRows;
    private final DenseMatrices matrices;
    private final PanelCholesky cholesky;
    private final Team team;
    private final @Nullable PanelMatrix[] slots = new PanelMatrix[DenseShape.SLOTS];
    private final IntConsumer formRoot = this::formRoot;
    private final IntConsumer square = this::square;

    private PanelMatrix root = new PanelMatrix(0, 0);
    private PanelMatrix target = root;

    /** Makes a store for the first {@code storedRows} rows of each operator. */
    OperatorStore(DenseShape shape, int storedRows, DenseMatrices matrices, PanelCholesky cholesky, Team team) {
        this.shape = shape;
        this.storedRows = storedRows;
        this.matrices = matrices;
        this.cholesky = cholesky;
        this.team = team;
    }

    PanelMatrix get(int slot) {
        return requireNonNull(slots[slot]);
    }

    /** Fills a slot from the last factorisation. */
    void invert(int slot) {
        if (root.rows() == 0) {
            root = new PanelMatrix(shape.rows(), shape.variables());
        }
        if (slots[slot] == null) {
            slots[slot] = new PanelMatrix(storedRows, shape.rows());
        }
        target = get(slot);
        team.run(root.panels(), cholesky.worthSharing(), formRoot);
        team.run(target.panels(), cholesky.worthSharing(), square);
    }

    private void formRoot(int panel) {
        int n = shape.variables();
        Arrays.fill(root.data, root.at(panel, 0), root.at(panel + 1, 0), 0);
        for (int row = panel * HEIGHT; row < Math.min((panel + 1) * HEIGHT, shape.rows()); row++) {
            if (row < n) {
                root.data[root.index(row, row)] = 1;
            } else {
                int from = matrices.c.index(row - n, 0);
                int to = root.index(row, 0);
                for (int k = 0; k < n * HEIGHT; k += HEIGHT) {
                    root.data[to + k] = matrices.c.data[from + k];
                }
            }
        }
        root.trim(panel, n);
        cholesky.divide(root, panel);
    }

    /** Forms a panel up to the diagonal and mirrors it, and forms its tiles whose mirror images are not stored. */
    private void square(int index) {
        int panel = target.panels() - 1 - index;
        square(panel, 0, panel + 1);
        square(panel, target.panels(), root.panels());
        target.mirror(panel);
    }

    private void square(int panel, int fromTile, int toTile) {
        Arrays.fill(target.data, target.at(panel, fromTile * HEIGHT), target.at(panel, toTile * HEIGHT), 0);
        for (int tile = fromTile; tile < toTile; tile++) {
            PanelKernels.addProduct(1, root, panel, root, tile, Integer.MAX_VALUE, target);
        }
    }
}
