package dev.squall.bench.qp;

import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Effort;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Result;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Timing;
import dev.squall.qp.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;

/**
 * Times solvers at matched accuracy: each at the loosest tolerance that brings all its answers within one error.
 *
 * @param tolerances what to try, loosest first
 */
record Matching(List<Double> tolerances, double allowedError, Duration timeLimit, Effort effort) {
    /** Times cold solves by a solver that is already set up, and its setup on the last instance. */
    Result repeated(Contender<QpTask> solver, List<Instance> instances) {
        return loosest(tolerances, tolerance -> attempt(solver, instances, Step.SOLVE, tolerance));
    }

    /** Times setup and solve together. Squall gets no choice of tolerance: it runs at its default. */
    Result once(Contender<QpTask> solver, Instance instance) {
        List<Double> choices = solver.isSquall() ? List.of(Settings.defaults().tolerance()) : tolerances;
        return loosest(choices, tolerance -> attempt(solver, List.of(instance), Step.ONCE, tolerance));
    }

    /** Returns the result of the first attempt that is accurate enough or gives no solution, or else of the last. */
    static Result loosest(List<Double> choices, DoubleFunction<Result> attempt) {
        Result result = attempt.apply(choices.getFirst());
        boolean inaccurate = !result.accepted() && !Double.isNaN(result.error());
        return inaccurate && choices.size() > 1 ? loosest(choices.subList(1, choices.size()), attempt) : result;
    }

    /** Returns the result over all instances, or that of the first to be refused. */
    private Result attempt(Contender<QpTask> solver, List<Instance> instances, Step step, double tolerance) {
        List<Result> results = new ArrayList<>();
        for (Instance instance : instances) {
            Judge judge = new Judge(instance.error(), allowedError);
            try (Session session = solver.open(new QpTask(instance.qp(), tolerance, timeLimit))) {
                double setupMs = step == Step.SOLVE ? session.time(Step.SETUP, 1, judge)[0] : Double.NaN;
                Timing timing = effort.measure(session, step, judge, instances.size());
                if (timing.ms() > timeLimit.toMillis()) {
                    judge.unsolved();
                }
                if (!judge.satisfied()) {
                    return Result.of(session, setupMs, timing, judge);
                }
                if (step == Step.SOLVE && results.size() == instances.size() - 1) {
                    setupMs = effort.measure(session, Step.SETUP, judge).ms();
                }
                results.add(Result.of(session, setupMs, timing, judge));
            }
        }
        return new Result(
                results.getLast().device(),
                results.getLast().setupMs(),
                Timing.across(results.stream().map(Result::timing).toList()),
                results.stream().mapToDouble(Result::error).max().orElseThrow(),
                true);
    }
}
