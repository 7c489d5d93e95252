package dev.squall.bench.qp;

import static java.util.Objects.requireNonNull;

import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Stopwatch;
import dev.squall.qp.Settings;
import dev.squall.solver.BatchSolver;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Squall's solver of batches, prepared as for many solves. */
final class SquallBatch implements Session {
    private final Batch batch;
    private final Settings settings;
    private final double[] x;
    private @Nullable BatchSolver prepared;
    private int solved;

    SquallBatch(Batch.Task task, Settings settings) {
        batch = task.batch();
        this.settings = settings.withTolerance(task.tolerance());
        x = new double[batch.variables()];
    }

    @Override
    public double[] time(Step step, int calls, Judge judge) {
        return switch (step) {
            case SETUP -> Stopwatch.time(calls, this::close, this::prepare, () -> {});
            case SOLVE -> Stopwatch.time(calls, () -> Arrays.fill(x, Double.NaN), this::solve, () -> show(judge));
            default -> throw new UnsupportedOperationException(step.name());
        };
    }

    @Override
    public String device() {
        return requireNonNull(prepared).device().id();
    }

    @Override
    public void close() {
        if (prepared != null) {
            prepared.close();
        }
    }

    private void prepare() {
        prepared = batch.open(settings);
        batch.load(prepared);
        prepared.prepare();
    }

    private void solve() {
        BatchSolver solver = requireNonNull(prepared);
        batch.load(solver);
        solver.reset();
        solved = solver.solve();
        solver.readX(x);
    }

    private void show(Judge judge) {
        if (solved == batch.members.size()) {
            judge.check(x);
        } else {
            judge.unsolved();
        }
    }
}
