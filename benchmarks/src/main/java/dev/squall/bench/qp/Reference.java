package dev.squall.bench.qp;

import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.BatchSolver;
import dev.squall.solver.Solver;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The optimum of a strongly convex problem without bounds on its variables. Squall proposes it, so that no peer is
 * needed, and it is believed only if it meets the optimality conditions as computed here.
 */
final class Reference {
    private static final double TOLERANCE = 1e-11;
    private static final double BATCH_TOLERANCE = 1e-9;
    private static final double ALLOWED_VIOLATION = 1e-6;

    private Reference() {}

    /** Returns the problem with its error: the largest distance of a variable from the optimum. */
    static Instance solved(Qp qp) {
        Settings settings = Settings.defaults().withDevice("cpu").withThreads(1).withTolerance(TOLERANCE);
        try (Solver solver = Solver.create(qp, settings)) {
            return Instance.near(qp, believed(qp, solver.solve()));
        }
    }

    /** Returns the largest distance of any member's variable from its optimum. */
    static ToDoubleFunction<double[]> error(Batch batch) {
        try (BatchSolver solver =
                batch.open(Settings.defaults().withDevice("cpu").withTolerance(BATCH_TOLERANCE))) {
            batch.load(solver);
            solver.solve();
            return Instance.distanceFrom(IntStream.range(0, solver.size())
                    .parallel()
                    .mapToObj(k -> believed(batch.members.get(k), solver.solution(k)))
                    .flatMapToDouble(DoubleStream::of)
                    .toArray());
        }
    }

    /** Returns the largest entry of Px + q + A'y and of Ax − clip(Ax + y), which both vanish at the optimum alone. */
    static double violation(Qp qp, double[] x, double[] y) {
        double worst = 0;
        double[] q = qp.q();
        double[] px = Products.times(qp.p().toEjml(), x);
        double[] pull = Products.transposeTimes(qp.a().toEjml(), y);
        for (int j = 0; j < x.length; j++) {
            worst = Math.max(worst, Math.abs(px[j] + q[j] + pull[j]));
        }
        double[] ax = Products.times(qp.a().toEjml(), x);
        double[] l = qp.l();
        double[] u = qp.u();
        for (int i = 0; i < y.length; i++) {
            worst = Math.max(worst, Math.abs(ax[i] - Math.clamp(ax[i] + y[i], l[i], u[i])));
        }
        return worst;
    }

    private static double[] believed(Qp qp, Solution solution) {
        double violation = violation(qp, solution.x(), solution.y());
        if (!(violation <= ALLOWED_VIOLATION)) {
            throw new IllegalStateException("the reference is " + violation + " from optimal: " + solution);
        }
        return solution.x();
    }
}
