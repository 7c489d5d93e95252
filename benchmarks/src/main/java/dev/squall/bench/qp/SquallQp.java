package dev.squall.bench.qp;

import static java.util.Objects.requireNonNull;

import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Stopwatch;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Squall's solver: prepared as for a control loop, or used once. */
final class SquallQp implements Session {
    private final Qp qp;
    private final Settings settings;
    private final BiFunction<Qp, Settings, Solver> factory;
    private final double[] x;
    private final double[] y;
    private final double[] z;
    private @Nullable Solver prepared;
    private @Nullable Status status;
    private String device = "";

    SquallQp(QpTask task, Settings settings) {
        this(task, settings, Solver::create);
    }

    SquallQp(QpTask task, Settings settings, BiFunction<Qp, Settings, Solver> factory) {
        this.factory = factory;
        qp = task.qp();
        this.settings = settings.withTolerance(task.tolerance()).withTimeLimit(task.timeLimit());
        x = new double[qp.variables()];
        y = new double[qp.rows()];
        z = new double[qp.variables()];
    }

    @Override
    public double[] time(Step step, int calls, Judge judge) {
        return switch (step) {
            case SETUP -> Stopwatch.time(calls, this::close, this::prepare, () -> {});
            case SOLVE -> timeSolves(calls, coldSolve(requireNonNull(prepared)), judge);
            case ONCE -> timeSolves(calls, this::once, judge);
            default -> throw new UnsupportedOperationException(step.name());
        };
    }

    @Override
    public String device() {
        return device;
    }

    @Override
    public void close() {
        if (prepared != null) {
            prepared.close();
            prepared = null;
        }
    }

    private double[] timeSolves(int calls, Runnable solve, Judge judge) {
        return Stopwatch.time(calls, () -> Arrays.fill(x, Double.NaN), solve, () -> {
            if (status == Status.SOLVED) {
                judge.check(x);
            } else {
                judge.unsolved();
            }
        });
    }

    private Solver create() {
        Solver solver = factory.apply(qp, settings);
        device = solver.device().id();
        return solver;
    }

    private void prepare() {
        prepared = create();
        prepared.prepare();
        device = prepared.device().id();
    }

    private Runnable coldSolve(Solver solver) {
        double[] q = qp.q();
        double[] l = qp.l();
        double[] u = qp.u();
        double[] lb = qp.hasBounds() ? qp.lb() : null;
        double[] ub = qp.hasBounds() ? qp.ub() : null;
        return () -> {
            solver.update(q, l, u, lb, ub);
            solver.reset();
            status = solver.solve(x, y, z);
        };
    }

    private void once() {
        try (Solver solver = create()) {
            status = solver.solve(x, y, z);
        }
    }
}
