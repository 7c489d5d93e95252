package dev.squall.bench.loop;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Result;
import dev.squall.bench.harness.Row;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Timing;
import dev.squall.bench.qp.QpTask;
import dev.squall.qp.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Compares solvers in closed loops, each at the loosest tolerance at which its cost matches the exact one. */
final class Comparison {
    private static final double ALLOWED_COST_ERROR = 6e-4;
    private static final double TIGHTEST = 1e-7;

    /** A step passes through much code, and a run is few calls of it, so the JIT gets this long with each kind of loop. */
    private static final double JIT_SECONDS = 3;

    private static final double QUICK_JIT_SECONDS = 1;

    private final Bench bench;
    private final List<Contender<QpTask>> peers;
    private final Contender<QpTask> fixedMatricesOnly;
    private final Set<Class<?>> compiled = new HashSet<>();

    Comparison(Bench bench) {
        this.bench = bench;
        peers = List.of(
                bench.peer("osqp", "cpu", 1, QpTask::send),
                bench.peer("daqp", "cpu", 1, QpTask::send),
                bench.peer("daqp-shifted", "cpu", 1, QpTask::send),
                bench.peer("fame", "gpu", 1, QpTask::send),
                bench.peer("fame-single", "gpu", 1, QpTask::send));
        fixedMatricesOnly = bench.peer("reluqp", "gpu", 1, QpTask::send);
    }

    /** Runs a case if the user asked for it, starting from a tolerance. */
    void run(String name, double tolerance, Function<Settings, Loop> workload) {
        if (!bench.wants(name)) {
            return;
        }
        Settings settings = Settings.defaults().withDevice(bench.device()).withThreads(bench.threads());
        try (Loop loop = workload.apply(Exact.SETTINGS)) {
            Exact exact = Exact.of(loop);
            List<Contender<Double>> solvers = new ArrayList<>();
            solvers.add(new Contender<>(
                    "squall",
                    bench.threads(),
                    asked -> warmed(new SquallRunner(() -> workload.apply(settings.withTolerance(asked))), loop)));
            peers.forEach(peer -> solvers.add(inLoop(peer, loop, exact)));
            if (!exact.changes()) {
                solvers.add(inLoop(fixedMatricesOnly, loop, exact));
            }
            bench.compare(name, solvers, solver -> match(name, solver, tolerance, exact));
        }
    }

    private static Contender<Double> inLoop(Contender<QpTask> peer, Loop loop, Exact exact) {
        return new Contender<>(peer.name(), peer.threads(), asked -> new PeerRunner(peer, loop, exact, asked));
    }

    private Runner warmed(Runner runner, Loop kind) {
        double seconds = !compiled.add(kind.getClass()) ? 0 : bench.quick() ? QUICK_JIT_SECONDS : JIT_SECONDS;
        for (long start = System.nanoTime(); System.nanoTime() - start < 1e9 * seconds; ) {
            runner.run(new double[runner.steps()]);
        }
        return runner;
    }

    private Result match(String name, Contender<Double> solver, double tolerance, Exact exact) {
        Judge judge = new Judge(cost -> Math.abs(cost[0] / exact.cost() - 1), ALLOWED_COST_ERROR);
        try (Runner runner = (Runner) solver.open(tolerance)) {
            bench.effort().measure(runner, Step.RUN, judge);
            if (judge.satisfied() || Double.isNaN(judge.worst()) || tolerance < 2 * TIGHTEST) {
                double[] millis = runner.millis(exact);
                bench.note("%s, %s: tolerance %s, %d of %d steps count, the longest took %s ms"
                        .formatted(
                                name,
                                solver.name(),
                                Row.rounded(tolerance, 1),
                                exact.counted().cardinality(),
                                runner.steps(),
                                Row.rounded(Arrays.stream(millis).max().orElseThrow(), 4)));
                Timing timing = new Timing(
                        Arrays.stream(millis).average().orElseThrow(),
                        Timing.of(millis).p99Ms());
                return Result.of(runner, runner.setupMs(), timing, judge);
            }
        }
        return match(name, solver, tolerance / 10, exact);
    }
}
