package dev.squall.mpc;

import static dev.squall.mpc.RandomControl.NU;
import static java.util.Objects.requireNonNull;

import dev.squall.mpc.RandomControl.Feature;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.solver.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Scenarios that are {@link RandomControl}s of different times, stated twice: as a tree and as one dense QP. */
final class RandomScenarios {
    final LinearMpc mpc;
    final List<RandomControl> futures = new ArrayList<>();

    private final double[] probabilities;
    private final int shared;

    RandomScenarios(Set<Feature> features, long seed, int time, int count, int shared) {
        this.shared = shared;
        double[] odds = new Random(seed + time / 2).doubles(count, 0.2, 1).toArray();
        probabilities = Arrays.stream(odds)
                .map(each -> each / Arrays.stream(odds).sum())
                .toArray();
        List<Scenario> scenarios = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            // Twelve steps apart, the same inputs are fixed.
            futures.add(new RandomControl(features, seed, time + 12 * i));
            scenarios.add(asScenario(futures.getLast().mpc.description, probabilities[i]));
        }
        mpc = futures.getFirst().mpc.scenarios(scenarios).sharedSteps(shared);
    }

    /** Solves the scenarios' own QPs side by side, with rows that make their first inputs equal. */
    Solution solveDensely(double[] state, double[] inputBefore) {
        List<Qp> parts = futures.stream()
                .map(future -> future.exact.toQp(state, inputBefore))
                .toList();
        int size = parts.getFirst().variables();
        int height = parts.getFirst().rows();
        int n = size * parts.size();
        DMatrixRMaj p = new DMatrixRMaj(n, n);
        DMatrixRMaj a = new DMatrixRMaj(height * parts.size() + NU * shared * (parts.size() - 1), n);
        double[] q = new double[n];
        double[] lower = new double[a.numRows];
        double[] upper = new double[a.numRows];
        int tie = height * parts.size();
        for (int i = 0; i < parts.size(); i++) {
            Qp part = parts.get(i);
            place(probabilities[i], part.p().toEjml(), p, i * size, i * size);
            place(probabilities[i], DMatrixRMaj.wrap(1, size, part.q()), DMatrixRMaj.wrap(1, n, q), 0, i * size);
            place(1, part.a().toEjml(), a, i * height, i * size);
            System.arraycopy(part.l(), 0, lower, i * height, height);
            System.arraycopy(part.u(), 0, upper, i * height, height);
            for (int k = 0; k < shared && i > 0; k++, tie += NU) {
                DMatrixRMaj input = new DMatrixRMaj(futures.getFirst().exact.u(k));
                place(1, input, a, tie, 0);
                place(-1, input, a, tie, i * size);
            }
        }
        Settings exact = Settings.defaults().withMethod(Method.IPM).withDevice("cpu");
        try (Solver solver = Solver.create(Qp.of(p, q).withRows(a, lower, upper), exact.withTolerance(1e-10))) {
            return solver.solve();
        }
    }

    /** Returns the value of a signal of {@link Uncondensed} in one scenario. */
    static double[] signalIn(double[][] signal, int scenario, Solution solution) {
        double[] x = solution.x();
        return Arrays.stream(signal)
                .mapToDouble(row -> IntStream.range(0, row.length)
                        .mapToDouble(j -> row[j] * x[scenario * row.length + j])
                        .sum())
                .toArray();
    }

    private static Scenario asScenario(Description future, double probability) {
        Scenario scenario = Scenario.of(probability)
                .dynamics(future.dynamics.values())
                .weights(future.weights.values())
                .stateReference(future.stateReference.values().toArray(double[][]::new))
                .inputReference(requireNonNull(future.inputReference).values().toArray(double[][]::new));
        for (var limit : future.limits.entrySet()) {
            scenario = scenario.limit(limit.getKey(), limit.getValue().values());
        }
        return scenario;
    }

    private static void place(double factor, DMatrixRMaj block, DMatrixRMaj target, int top, int left) {
        DMatrixRMaj scaled = block.copy();
        CommonOps_DDRM.scale(factor, scaled);
        CommonOps_DDRM.insert(scaled, target, top, left);
    }
}
