package dev.squall.engine.cpu;

import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Team;
import dev.squall.engine.batch.Inverter;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Inverts a batch's operators as a dense machine does its own. */
public final class CpuInverter implements Inverter {
    @Override
    public boolean drives(Device device) {
        return device.backend() == Device.Backend.JAVA;
    }

    @Override
    public boolean positiveDefinite(Matrix p, double shift, int threads) {
        DenseMatrices matrices = new DenseMatrices(new DenseShape(p.rows(), 0, true, Execution.AUTO));
        matrices.load(p, p, new int[0]);
        double[] diagonal = new double[p.rows()];
        Arrays.fill(diagonal, shift);
        try (Team team = new Team(threads)) {
            return new PanelCholesky(matrices, team).factor(true, false, diagonal, 0);
        }
    }

    @Override
    public double[] invert(Matrix p, Matrix a, double[] penalty, int threads) {
        DenseShape shape = new DenseShape(p.rows(), a.rows(), true, Execution.AUTO);
        int rows = shape.rows();
        DenseMatrices matrices = new DenseMatrices(shape);
        matrices.load(p, a, IntStream.range(0, a.rows()).toArray());
        double[] operator = new double[rows * rows];
        try (Team team = new Team(threads)) {
            PanelCholesky cholesky = new PanelCholesky(matrices, team);
            if (!cholesky.factor(true, true, penalty, 0)) {
                Arrays.fill(operator, Double.NaN);
                return operator;
            }
            OperatorStore store = new OperatorStore(shape, rows, matrices, cholesky, team);
            store.invert(0);
            PanelMatrix panels = store.get(0);
            // The operator is symmetric, so a column of a panel is a stretch of a row.
            for (int panel = 0; panel < panels.panels(); panel++) {
                int top = panel * PanelKernels.HEIGHT;
                int height = Math.min(PanelKernels.HEIGHT, rows - top);
                for (int i = 0; i < rows; i++) {
                    System.arraycopy(panels.data, panels.at(panel, i), operator, i * rows + top, height);
                }
            }
        }
        return operator;
    }
}
