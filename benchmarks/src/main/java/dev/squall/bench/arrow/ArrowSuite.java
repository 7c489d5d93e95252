package dev.squall.bench.arrow;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Result;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.harness.Timing;
import dev.squall.engine.Devices;
import dev.squall.engine.arrow.Elimination;
import dev.squall.solver.ArrowSettings;
import dev.squall.solver.ArrowSolver;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times the factorisation and the triangular solve of branch MPC's linear systems. */
public final class ArrowSuite {
    private static final double ALLOWED_RESIDUAL = 1e-10;

    private final Bench bench;
    private final ArrowSettings settings;
    private final List<Contender<ArrowTask>> contenders;

    public ArrowSuite(Bench bench) {
        this.bench = bench;
        settings = ArrowSettings.defaults().withDevice(bench.device()).withThreads(bench.threads());
        contenders = List.of(
                squall("squall", Elimination.AUTO),
                squall("squall-odd-even", Elimination.ODD_EVEN),
                bench.peer("cudss", "gpu", 1, ArrowTask::send),
                bench.peer("pardiso", "cpu", bench.threads(), ArrowTask::send),
                bench.peer("pardiso-md", "cpu", bench.threads(), ArrowTask::send));
    }

    public void run() {
        for (ArrowCase size : bench.quick() ? ArrowCase.quick() : ArrowCase.all()) {
            String factor = "factor-" + size.name();
            String solve = "solve-" + size.name();
            List<String> names = Stream.of(factor, solve).filter(bench::wants).toList();
            if (!names.isEmpty()) {
                ArrowTask task = size.task();
                bench.compare(names, contenders, contender -> {
                    Map<String, Result> results = trial(contender, task, factor, solve);
                    results.keySet().retainAll(names);
                    return results;
                });
                if (ArrowCase.WEIGHED.contains(size) && bench.device().equals(Devices.CPU.id())) {
                    noteMemory(size, task);
                }
            }
        }
    }

    /** Checks both phases at once, by the last solution from the last factor. */
    private Map<String, Result> trial(Contender<ArrowTask> contender, ArrowTask task, String factor, String solve) {
        try (Session session = contender.open(task)) {
            Judge judge = new Judge(task::error, ALLOWED_RESIDUAL);
            double setupMs = session.time(Step.SETUP, 1, judge)[0];
            Timing factoring = bench.effort().measure(session, Step.FACTOR, judge);
            Timing solving = bench.effort().measure(session, Step.SOLVE, judge);
            session.time(Step.READ, 1, judge);
            Map<String, Result> results = new LinkedHashMap<>();
            results.put(factor, Result.of(session, setupMs, factoring, judge));
            results.put(solve, Result.of(session, setupMs, solving, judge));
            return results;
        }
    }

    /** Tells how much heap Squall's CPU solver holds. */
    private void noteMemory(ArrowCase size, ArrowTask task) {
        long before = liveHeapBytes();
        try (ArrowSolver solver = ArrowSolver.create(task.system.shape(), settings)) {
            long megabytes = (liveHeapBytes() - before) / 1_000_000;
            bench.note(size.name() + ": squall holds " + megabytes + " MB on "
                    + solver.device().id());
        }
    }

    private static long liveHeapBytes() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }

    private Contender<ArrowTask> squall(String name, Elimination elimination) {
        return new Contender<>(
                name, bench.threads(), task -> new SquallArrow(task, settings.withElimination(elimination)));
    }
}
