package dev.squall.engine.cpu;

import static dev.squall.engine.cpu.PanelKernels.HEIGHT;

import dev.squall.engine.DenseShape;
import dev.squall.qp.Matrix;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** P, C and C' as panels. Every entry is valid, also outside the spans. */
final class DenseMatrices {
    final PanelMatrix p;
    final PanelMatrix c;
    final PanelMatrix transposedC;

    DenseMatrices(DenseShape shape) {
        p = new PanelMatrix(shape.variables(), shape.variables());
        c = new PanelMatrix(shape.denseRows(), shape.variables());
        transposedC = new PanelMatrix(shape.variables(), shape.denseRows());
    }

    void load(Matrix cost, Matrix a, int[] denseRows) {
        fill(p, cost, row -> row);
        fill(c, a, row -> denseRows[row]);
        for (int panel = 0; panel < transposedC.panels(); panel++) {
            transposedC.setPanelTransposed(panel, c);
        }
    }

    private static void fill(PanelMatrix target, Matrix source, IntUnaryOperator sourceRow) {
        int length = source.columns();
        double[] rows = new double[HEIGHT * length];
        for (int panel = 0; panel < target.panels(); panel++) {
            int height = Math.min(HEIGHT, target.rows() - panel * HEIGHT);
            for (int row = 0; row < height; row++) {
                source.copyRow(sourceRow.applyAsInt(panel * HEIGHT + row), rows, row * length);
            }
            Arrays.fill(rows, height * length, rows.length, 0);
            target.setPanel(panel, rows, length);
        }
    }
}
