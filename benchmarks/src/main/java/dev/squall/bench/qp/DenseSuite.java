package dev.squall.bench.qp;

import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Times cold solves of random dense problems, by solvers that are set up and by solvers that are used once. */
public final class DenseSuite {
    private static final List<Integer> SIZES =
            List.of(20, 50, 100, 150, 200, 220, 250, 300, 350, 400, 600, 800, 1000, 1100, 1200, 1400);
    private static final List<Integer> QUICK_SIZES = List.of(200);
    private static final int SEEDS = 5;
    private static final int QUICK_SEEDS = 2;
    static final List<Double> TOLERANCES = List.of(1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8);
    static final double ALLOWED_DISTANCE = 1e-3;
    static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    private DenseSuite() {}

    public static void run(Bench bench) {
        List<Contender<QpTask>> solvers = QpSolvers.withAllPeers(bench);
        Matching matching = new Matching(TOLERANCES, ALLOWED_DISTANCE, TIME_LIMIT, bench.effort());
        for (int n : bench.quick() ? QUICK_SIZES : SIZES) {
            String repeated = "n=" + n;
            String once = "once-" + repeated;
            if (bench.wants(repeated) || bench.wants(once)) {
                int seeds = !bench.wants(repeated) ? 1 : bench.quick() ? QUICK_SEEDS : SEEDS;
                List<Instance> instances = IntStream.range(0, seeds)
                        .parallel()
                        .mapToObj(seed -> Reference.solved(RandomQp.of(n, seed)))
                        .toList();
                bench.compare(repeated, solvers, solver -> matching.repeated(solver, instances));
                bench.compare(once, solvers, solver -> matching.once(solver, instances.getFirst()));
            }
        }
    }
}
