package dev.squall.bench.loop;

import dev.squall.bench.harness.Bench;
import java.util.List;

/** Times the steps of controllers for random linear systems, on their exact models and with noise. */
public final class MpcSuite {
    private static final List<Integer> INPUTS = List.of(1, 2, 3, 5, 10, 20, 30, 40, 50);
    private static final List<Integer> QUICK_INPUTS = List.of(10);
    private static final double TOLERANCE = 1e-3;
    private static final double NOISE = 0.1;

    private MpcSuite() {}

    public static void run(Bench bench) {
        Comparison comparison = new Comparison(bench);
        for (int inputs : bench.quick() ? QUICK_INPUTS : INPUTS) {
            String name = "n=" + inputs * RandomSystem.HORIZON;
            if (bench.wants(name) || bench.wants("noisy-" + name)) {
                RandomSystem system = new RandomSystem(inputs);
                comparison.run(name, TOLERANCE, settings -> system.open(settings, 0));
                comparison.run("noisy-" + name, TOLERANCE, settings -> system.open(settings, NOISE));
            }
        }
    }
}
