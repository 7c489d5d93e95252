package dev.squall.bench.qp;

import static java.util.Objects.requireNonNull;

import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Stopwatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ojalgo.OjAlgoUtils;
import org.ojalgo.optimisation.Optimisation;

/** The active-set solver of ojAlgo. It takes no tolerance, and has no setup apart from its solve. */
final class OjAlgo implements Session {
    private final QpTask task;
    private @Nullable Supplier<Optimisation.Result> problem;
    private Optimisation.@Nullable Result result;

    static {
        System.setProperty("shut.up.ojAlgo", "true"); // or it prints a notice among the rows
    }

    OjAlgo(QpTask task, int threads) {
        this.task = task;
        OjAlgoUtils.limitThreadsTo(threads);
    }

    @Override
    public double[] time(Step step, int calls, Judge judge) {
        return step == Step.SETUP
                ? new double[calls]
                : Stopwatch.time(calls, this::write, this::solve, () -> show(judge));
    }

    @Override
    public String device() {
        return "cpu";
    }

    private void write() {
        problem = OjAlgoProblems.of(task);
    }

    private void solve() {
        result = requireNonNull(problem).get();
    }

    private void show(Judge judge) {
        if (requireNonNull(result).getState().isOptimal()) {
            judge.check(result.toRawCopy1D());
        } else {
            judge.unsolved();
        }
    }
}
