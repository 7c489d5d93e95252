package dev.squall.bench.soak;

import dev.squall.engine.Device;
import dev.squall.qp.Change;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.time.Duration;
import java.util.SplittableRandom;

/**
 * A {@link Solver} on problems that are built around a wandering optimum, so no two steps have the same data. The last
 * row repeats the first, and contradicts it at an infeasible step.
 */
final class SolverLoop implements Loop {
    private static final int N = 16;
    private static final int M = 8;
    private static final double MEMORY = 0.999;
    private static final double JITTER = 0.03;

    private final SplittableRandom random;
    private final Solver solver;
    private final double[][] p = new double[N][N];
    private final double[][] a = new double[M][N];
    private final double[] q = new double[N];
    private final double[] l = new double[M];
    private final double[] u = new double[M];
    private final double[] x = new double[N];
    private final double[] y = new double[M];
    private final double[] z = new double[N];
    private final double[] optimum = new double[N];

    /** For each variable its value before clipping, then for each row its multiplier if positive, or else its slack. */
    private final double[] walk = new double[N + M];

    private Change matrices = Change.none();

    SolverLoop(Settings settings, long seed) {
        random = new SplittableRandom(seed);
        for (int i = 0; i < walk.length; i++) {
            walk[i] = random.nextGaussian();
        }
        stage(Event.MATRICES);
        double[] lower = random.doubles(N).map(_ -> -1).toArray();
        double[] upper = random.doubles(N).map(_ -> 1).toArray();
        solver = Solver.create(Qp.of(p, q).withRows(a, l, u).withBounds(lower, upper), settings);
    }

    @Override
    public Device device() {
        return solver.device();
    }

    @Override
    public void warmUp(Duration time) {
        solver.warmUp(time, matrices);
    }

    @Override
    public void stage(Event event) {
        if (event == Event.MATRICES) {
            drawMatrices();
        }
        for (int i = 0; i < walk.length; i++) {
            walk[i] = MEMORY * walk[i] + JITTER * random.nextGaussian();
        }
        plantOptimum();
        if (event == Event.INFEASIBLE) {
            l[M - 1] = u[0] + 1;
            u[M - 1] = u[0] + 2;
        } else if (event == Event.NAN) {
            double[] victim = random.nextBoolean() ? q : u;
            victim[random.nextInt(victim.length)] = Double.NaN;
        }
    }

    @Override
    public Status step(Event event) {
        if (event == Event.MATRICES) {
            solver.update(matrices);
        }
        solver.update(q, l, u, null, null);
        return solver.solve(x, y, z);
    }

    @Override
    public double error() {
        return Tally.distance(x, optimum);
    }

    @Override
    public void close() {
        solver.close();
    }

    /** P is diagonally dominant, so the optimum is unique and well conditioned. */
    private void drawMatrices() {
        for (int i = 0; i < N; i++) {
            p[i][i] = random.nextDouble(2, 4);
            for (int j = 0; j < i; j++) {
                p[i][j] = random.nextDouble(-1, 1) / N;
                p[j][i] = p[i][j];
            }
            for (double[] row : a) {
                row[i] = random.nextGaussian();
            }
            a[M - 1][i] = a[0][i];
        }
        matrices = Change.none().withP(p).withA(a);
    }

    private void plantOptimum() {
        for (int j = 0; j < N; j++) {
            optimum[j] = Math.clamp(walk[j], -1, 1);
        }
        for (int j = 0; j < N; j++) {
            q[j] = optimum[j] - walk[j] - atOptimum(p[j]);
        }
        for (int i = 0; i < M; i++) {
            double activity = i == M - 1 ? -1 : walk[N + i];
            u[i] = atOptimum(a[i]) - Math.min(activity, 0);
            l[i] = atOptimum(a[i]) - 1;
            for (int j = 0; j < N; j++) {
                q[j] -= a[i][j] * Math.max(activity, 0);
            }
        }
    }

    private double atOptimum(double[] row) {
        double sum = 0;
        for (int j = 0; j < N; j++) {
            sum += row[j] * optimum[j];
        }
        return sum;
    }
}
