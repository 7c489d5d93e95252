package dev.squall.mpc;

import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A solved tree, from which the paths of all its scenarios can be traced at any later time. */
final class Fan implements Supplier<List<Path>> {
    /** A scenario less probable than this has too little say in the cost for its own inputs to be well chosen. */
    private static final double FAINT = 1e-4;

    private final Description description;
    private final double[] disturbance;
    private final double[] start;
    private final double[] point;

    /** Copies a point of the description's {@link TreeQp}, and what it was solved for. */
    Fan(Description description, double[] disturbance, double[] start, double[] point) {
        this.description = description;
        this.disturbance = disturbance.clone();
        this.start = start.clone();
        this.point = point.clone();
    }

    @Override
    public List<Path> get() {
        List<Description> futures = Scenario.futures(description);
        return IntStream.range(0, futures.size())
                .mapToObj(scenario -> trace(futures.get(scenario), scenario))
                .toList();
    }

    private Path trace(Description future, int scenario) {
        TreeQp alone = new TreeQp(future, description.sharedSteps, null);
        alone.load(future);
        int root = alone.tree.shape.rootSize();
        int tail = alone.tree.shape.tailSize();
        double[] own = Arrays.copyOf(point, root + tail);
        System.arraycopy(point, root + scenario * tail, own, root, tail);
        boolean faint = description.scenarios.get(scenario).probability() < FAINT;
        return alone.likeliest().trace(start, faint ? improved(alone, own) : own);
    }

    /** Returns the scenario's own best answer to the shared inputs. */
    private double[] improved(TreeQp alone, double[] own) {
        alone.retarget(disturbance);
        alone.moveTo(start);
        Qp qp = alone.toQp();
        double[] lb = qp.lb();
        double[] ub = qp.ub();
        System.arraycopy(own, 0, lb, 0, alone.tree.shape.rootSize());
        System.arraycopy(own, 0, ub, 0, alone.tree.shape.rootSize());
        admit(qp, own, alone.lower, alone.upper);
        Settings settings = Settings.defaults().withDevice("cpu").withTolerance(description.settings.tolerance());
        try (Solver solver = alone.solver(qp.withBounds(lb, ub), settings)) {
            solver.update(null, alone.lower, alone.upper, null, null);
            Solution solution = solver.solve();
            return Planner.succeeded(solution.status()) ? solution.x() : own;
        }
    }

    /** Moves hard bounds to admit a point that meets them only to the tolerance, which may be all that the root allows. */
    private static void admit(Qp qp, double[] x, double[] lower, double[] upper) {
        Matrix a = qp.a();
        for (int i = 0; i < lower.length; i++) {
            double value = 0;
            for (int k = 0; k < a.stored(i); k++) {
                value += a.value(i, k) * x[a.column(i, k)];
            }
            if (!qp.isSoft(i)) {
                boolean equality = lower[i] == upper[i];
                lower[i] = equality ? value : Math.min(lower[i], value);
                upper[i] = equality ? value : Math.max(upper[i], value);
            }
        }
    }
}
