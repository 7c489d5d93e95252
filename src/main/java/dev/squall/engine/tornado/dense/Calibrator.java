package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.dense.RowProduct.GROUP;
import static dev.squall.engine.tornado.dense.RowProduct.SUM;

import dev.squall.engine.Calibration;
import dev.squall.engine.Device;
import dev.squall.engine.Rounds;
import dev.squall.engine.Stopwatch;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import java.time.Duration;
import java.util.List;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** Measures a device with matrix-vector products of one row, and of more rows than its caches hold. */
final class Calibrator {
    private static final int COLUMNS = 2048;
    private static final int ROWS = 8192;
    private static final int LAUNCHES = 16;
    private static final Duration LENGTH = Duration.ofMillis(50);

    private final double[] matrix = new double[Layout.ORIGIN + ROWS * COLUMNS];
    private final double[] vector = new double[COLUMNS];
    private final double[] result = new double[ROWS];

    private Calibrator() {}

    static Calibration measure(Device device) {
        Calibrator arrays = new Calibrator();
        List<Routine> routines =
                List.of(arrays.products(0, 1), arrays.products(LAUNCHES, 1), arrays.products(LAUNCHES, ROWS));
        try (Plan plan = new Plan(device, routines)) {
            double[] nanos = Rounds.leastTimes(
                    routines.size(), k -> Stopwatch.leastNanos(() -> plan.run(routines.get(k)), LENGTH));
            double visitNanos = nanos[0];
            double launchesNanos = nanos[1];
            double streamNanos = nanos[2];
            return new Calibration(
                    visitNanos,
                    Math.max(1, launchesNanos - visitNanos) / LAUNCHES,
                    (double) LAUNCHES * ROWS * COLUMNS * Double.BYTES / Math.max(1, streamNanos - launchesNanos));
        }
    }

    static void multiply(KernelContext context, double[] matrix, double[] vector, double[] result) {
        int row = RowProduct.row(context, GROUP);
        int rowAt = Layout.ORIGIN + row * COLUMNS;
        double share = RowProduct.share(context, GROUP, SUM, matrix, rowAt, COLUMNS, vector, 0, COLUMNS);
        double total = RowProduct.total(context, GROUP, SUM, share);
        if (context.localIdx == 0) {
            result[row] = total;
        }
    }

    static void answer(DoubleArray inbox, DoubleArray outbox) {
        outbox.set(1, inbox.get(0));
        Routine.countRun(outbox);
    }

    private Routine products(int count, int rows) {
        DoubleArray inbox = new DoubleArray(1);
        DoubleArray outbox = new DoubleArray(2);
        Routine routine = new Routine().upload(inbox).downloadCounted(outbox);
        for (int k = 0; k < count; k++) {
            routine.launch(
                    rows, GROUP, id -> new TaskPackage(id, Calibrator::multiply, CONTEXT, matrix, vector, result));
        }
        return routine.launch(1, 1, id -> new TaskPackage(id, Calibrator::answer, inbox, outbox));
    }
}
