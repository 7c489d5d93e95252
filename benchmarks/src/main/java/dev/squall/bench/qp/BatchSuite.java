package dev.squall.bench.qp;

import static dev.squall.bench.qp.DenseSuite.ALLOWED_DISTANCE;
import static dev.squall.bench.qp.DenseSuite.TIME_LIMIT;
import static dev.squall.bench.qp.DenseSuite.TOLERANCES;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Result;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.bench.loop.RandomSystem;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Times cold solves of many problems at once, and of some of them alone. */
public final class BatchSuite {
    private static final int INPUTS = 10;
    private static final int SHARING = 1024;
    private static final int ALONE = 8;
    private static final int QUICK_ALONE = 2;
    private static final int OWN = 4096;
    private static final int QUICK_OWN = 256;
    private static final int OWN_VARIABLES = 32;

    private BatchSuite() {}

    public static void run(Bench bench) {
        Settings settings = Settings.defaults().withDevice(bench.device()).withThreads(bench.threads());
        Contender<Batch.Task> squall =
                new Contender<>("squall", bench.threads(), task -> new SquallBatch(task, settings));
        Contender<Batch.Task> daqp = bench.peer("daqp-parallel", "cpu", bench.threads(), Batch.Task::send);
        compare(bench, "n=400-B=" + SHARING, List.of(squall, daqp), () -> new Batch(sharing(SHARING), false));

        if (bench.wants("n=400-B=1")) {
            List<Instance> alone = sharing(bench.quick() ? QUICK_ALONE : ALONE).stream()
                    .map(Reference::solved)
                    .toList();
            Matching matching = new Matching(TOLERANCES, ALLOWED_DISTANCE, TIME_LIMIT, bench.effort());
            List<Contender<QpTask>> solvers = List.of(
                    new Contender<>("squall", bench.threads(), task -> new SquallQp(task, settings)),
                    bench.peer("daqp", "cpu", 1, QpTask::send));
            bench.compare("n=400-B=1", solvers, solver -> matching.repeated(solver, alone));
        }

        int size = bench.quick() ? QUICK_OWN : OWN;
        Contender<Batch.Task> qpth = bench.peer("qpth", "gpu", 1, Batch.Task::send);
        Contender<Batch.Task> qpax = bench.peer("qpax", "gpu", 1, Batch.Task::send);
        compare(bench, "own-n=32-B=" + size, List.of(squall, daqp, qpth, qpax), () -> new Batch(own(size), true));
    }

    static List<Qp> sharing(int size) {
        return new RandomSystem(INPUTS).problems(size);
    }

    static List<Qp> own(int size) {
        return IntStream.range(0, size)
                .mapToObj(seed -> RandomQp.of(OWN_VARIABLES, seed))
                .toList();
    }

    private static void compare(Bench bench, String name, List<Contender<Batch.Task>> solvers, Supplier<Batch> source) {
        if (bench.wants(name)) {
            Batch batch = source.get();
            ToDoubleFunction<double[]> error = Reference.error(batch);
            bench.compare(
                    name,
                    solvers,
                    solver -> Matching.loosest(TOLERANCES, tolerance -> {
                        Judge judge = new Judge(error, ALLOWED_DISTANCE);
                        try (Session session = solver.open(new Batch.Task(batch, tolerance))) {
                            double setupMs = session.time(Step.SETUP, 1, judge)[0];
                            return Result.of(
                                    session, setupMs, bench.effort().measure(session, Step.SOLVE, judge), judge);
                        }
                    }));
        }
    }
}
