package dev.squall.bench.qp;

import dev.squall.bench.arrow.ChainOfMasses;
import dev.squall.bench.arrow.QuadrotorTree;
import dev.squall.bench.arrow.TreeProblem;
import dev.squall.bench.harness.Bench;
import dev.squall.bench.harness.Contender;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Settings;
import dev.squall.solver.Solver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Times cold solves of scenario trees, by solvers that are set up. */
public final class ScenarioSuite {
    private static final List<Integer> MASSES = List.of(2, 5, 10, 20, 50);
    private static final List<Integer> SCENARIOS = List.of(1, 5, 10, 15, 20);
    private static final int SEEDS = 3;
    private static final List<Double> TOLERANCES = List.of(1e-6, 1e-7, 1e-8, 1e-9);
    private static final double ALLOWED_ERROR = 1e-6;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(20);
    private static final Duration QUICK_TIME_LIMIT = Duration.ofSeconds(2);

    private final Bench bench;
    private final Settings settings;
    private final Matching matching;
    private final List<Contender<QpTask>> peers;

    /** The shape of the case in progress. */
    private ArrowShape shape = ArrowShape.of(1, 1, 1);

    public ScenarioSuite(Bench bench) {
        this.bench = bench;
        settings = Settings.defaults().withDevice(bench.device()).withThreads(bench.threads());
        matching =
                new Matching(TOLERANCES, ALLOWED_ERROR, bench.quick() ? QUICK_TIME_LIMIT : TIME_LIMIT, bench.effort());
        peers = List.of(
                bench.peer("piqp", "cpu", bench.threads(), (task, wire) -> {
                    task.send(wire);
                    wire.send(shape.rootSize());
                }),
                bench.peer("clarabel", "cpu", bench.threads(), QpTask::send),
                bench.peer("osqp", "cpu", 1, QpTask::send));
    }

    public void run() {
        if (bench.quick()) {
            chain(10, 20, 1);
            return;
        }
        MASSES.forEach(masses -> SCENARIOS.forEach(scenarios -> chain(masses, scenarios, SEEDS)));
        quadrotor(20, 40);
        quadrotor(100, 40);
        quadrotor(100, 160);
    }

    private void chain(int masses, int scenarios, int seeds) {
        compare("L=" + masses + "-M=" + scenarios, seeds, seed -> ChainOfMasses.of(masses, scenarios, seed));
    }

    private void quadrotor(int scenarios, int stages) {
        compare("quadrotor-" + scenarios + "x" + stages, 1, _ -> QuadrotorTree.of(scenarios, stages));
    }

    private void compare(String name, int seeds, IntFunction<TreeProblem> generator) {
        if (!bench.wants(name)) {
            return;
        }
        List<TreeProblem> trees = IntStream.range(0, seeds).mapToObj(generator).toList();
        List<Instance> instances = trees.stream().map(TreeReference::solved).toList();
        shape = trees.getFirst().shape();
        List<Contender<QpTask>> solvers = new ArrayList<>(peers);
        solvers.addFirst(new Contender<>(
                "squall",
                bench.threads(),
                task -> new SquallQp(task, settings, (qp, chosen) -> Solver.createOnTree(qp, shape, chosen))));
        bench.compare(name, solvers, solver -> matching.repeated(solver, instances));
    }
}
