package dev.squall.bench.qp;

import dev.squall.bench.harness.Wire;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import java.time.Duration;

/** A problem, with the tolerance to ask a solver for and the time that it may take. */
public record QpTask(Qp qp, double tolerance, Duration timeLimit) {
    public void send(Wire wire) {
        wire.send(tolerance, timeLimit.toMillis() / 1e3);
        wire.send(qp.q());
        wire.send(qp.l());
        wire.send(qp.u());
        wire.send(qp.lb());
        wire.send(qp.ub());
        sendRows(wire, qp.p());
        sendRows(wire, qp.a());
    }

    private static void sendRows(Wire wire, Matrix matrix) {
        int[] starts = new int[matrix.rows() + 1];
        for (int i = 0; i < matrix.rows(); i++) {
            starts[i + 1] = starts[i] + matrix.stored(i);
        }
        double[] values = new double[starts[matrix.rows()]];
        int[] columns = new int[values.length];
        for (int i = 0; i < matrix.rows(); i++) {
            for (int k = 0; k < matrix.stored(i); k++) {
                values[starts[i] + k] = matrix.value(i, k);
                columns[starts[i] + k] = matrix.column(i, k);
            }
        }
        wire.send(values);
        wire.sendIndices(columns);
        wire.sendIndices(starts);
    }
}
