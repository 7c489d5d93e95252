package dev.squall.bench.qp;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.Execution;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Times cold solves on random shapes, in the execution that Squall chooses and in those that it can be held to. */
public final class TuningSuite {
    private static final int SHAPES = 20;
    private static final int QUICK_SHAPES = 2;
    private static final int RANK = 40;
    private static final int PERSISTENT_ROWS = 256;
    private static final double TOLERANCE = 1e-6;
    private static final double ALLOWED_DISTANCE = 1e-3;
    private static final List<String> FORCED = List.of(
            "constraint-space,double", "constraint-space,single", "two-kernels", "auto,auto,0,12", "auto,auto,0,24");

    private TuningSuite() {}

    public static void run(Bench bench, long seed) {
        Settings settings = Settings.defaults().withDevice(bench.device()).withThreads(bench.threads());
        Matching matching = new Matching(List.of(TOLERANCE), ALLOWED_DISTANCE, Duration.ofMinutes(1), bench.effort());
        Random shapes = new Random(seed);
        for (int k = 0; k < (bench.quick() ? QUICK_SHAPES : SHAPES); k++) {
            int n = (int) (30 * Math.pow(1.2, k + shapes.nextDouble()));
            boolean bounded = shapes.nextBoolean();
            int m = (int) (n * Math.pow(10, shapes.nextDouble(-0.8, 0.7)));
            String name = "n=" + n + "-m=" + m + (bounded ? "-bounded" : "");
            if (bench.wants(name)) {
                List<Instance> instance = List.of(planted(n, m, bounded, new Random(SHAPES * seed + k)));
                bench.compare(
                        name, solvers(settings, bounded ? n + m : m), solver -> matching.repeated(solver, instance));
            }
        }
    }

    /** Lists the free choice, then the forced ones. Under {@code auto} these are the CPU, and ADMM in each way on a GPU. */
    private static List<Contender<QpTask>> solvers(Settings free, int iteratedRows) {
        List<Contender<QpTask>> solvers = new ArrayList<>(List.of(squall("squall", free)));
        Device device = Devices.choose(free.device(), true);
        Settings held = free.withDevice(device.id()).withMethod(Method.ADMM);
        if (free.device().equals("auto") && !device.equals(Devices.CPU)) {
            solvers.add(squall("squall-cpu", free.withDevice("cpu")));
        }
        List<String> executions = new ArrayList<>(FORCED);
        if (iteratedRows <= PERSISTENT_ROWS && !device.equals(Devices.CPU)) {
            executions.add("persistent");
        }
        for (String forced : executions) {
            solvers.add(squall("squall-" + forced.replace(',', '/'), held.withExecution(Execution.parse(forced))));
        }
        return solvers;
    }

    private static Contender<QpTask> squall(String name, Settings settings) {
        return new Contender<>(name, settings.threads(), task -> new SquallQp(task, settings));
    }

    /** Draws a problem around its optimum, at which about n/8 rows and as many bounds are active. */
    private static Instance planted(int n, int m, boolean bounded, Random random) {
        DMatrixRMaj root = RandomMatrices_DDRM.rectangleGaussian(n, RANK, 0, 1 / Math.sqrt(n), random);
        DMatrixRMaj p = CommonOps_DDRM.identity(n);
        CommonOps_DDRM.multAddTransB(root, root, p);
        DMatrixRMaj a = RandomMatrices_DDRM.rectangleGaussian(m, n, 0, 1 / Math.sqrt(n), random);
        double[] optimum = random.doubles(n, -1, 1).toArray();
        double[] y = multipliers(m, Math.min(0.5, n / 8.0 / m), random);
        double[] z = multipliers(n, bounded ? 1 / 8.0 : 0, random);
        double[] px = Products.times(p, optimum);
        double[] pull = Products.transposeTimes(a, y);
        Qp qp = Qp.of(
                        p,
                        IntStream.range(0, n)
                                .mapToDouble(j -> -px[j] - pull[j] - z[j])
                                .toArray())
                .withRows(a, none(m), upper(Products.times(a, optimum), y));
        return Instance.near(bounded ? qp.withBounds(none(n), upper(optimum, z)) : qp, optimum);
    }

    private static double[] multipliers(int count, double activeShare, Random random) {
        return IntStream.range(0, count)
                .mapToDouble(_ -> random.nextDouble() < activeShare ? random.nextDouble(0.1, 1) : 0)
                .toArray();
    }

    private static double[] upper(double[] values, double[] multipliers) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> multipliers[i] > 0 ? values[i] : values[i] + 0.5)
                .toArray();
    }

    private static double[] none(int count) {
        double[] lower = new double[count];
        Arrays.fill(lower, Double.NEGATIVE_INFINITY);
        return lower;
    }
}
