package dev.squall.bench.loop;

import static org.ejml.dense.row.CommonOps_DDRM.identity;

import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Weights;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** FAME-QP's unstable random system, with three states for each input, regulated from a state that saturates it. */
public final class RandomSystem {
    static final int HORIZON = 40;

    private static final int STEPS = 50;
    private static final double SPECTRAL_RADIUS = 1.05;
    private static final double INPUT_WEIGHT = 0.1;
    private static final double ACTIVE_SHARE = 0.3;

    private final Dynamics model;
    private final LinearMpc problem;
    private final double[] start;
    private double scale = 1;

    public RandomSystem(int inputs) {
        int states = 3 * inputs;
        Random random = new Random(inputs);
        DMatrixRMaj a = RandomMatrices_DDRM.rectangleGaussian(states, states, 0, 1 / Math.sqrt(states), random);
        DMatrixRMaj b = RandomMatrices_DDRM.rectangleGaussian(states, inputs, 0, 1 / Math.sqrt(states), random);
        CommonOps_DDRM.scale(SPECTRAL_RADIUS / spectralRadius(a), a);
        DMatrixRMaj r = identity(inputs);
        CommonOps_DDRM.scale(INPUT_WEIGHT, r);
        model = Dynamics.of(a, b);
        problem = LinearMpc.of(model, Weights.of(identity(states), r))
                .horizon(HORIZON)
                .inputBounds(filled(inputs, -1), filled(inputs, 1));
        start = RandomMatrices_DDRM.rectangleGaussian(states, 1, 0, 1, new Random(inputs + 1)).data;
        try (Controller exact = problem.settings(Exact.SETTINGS).build()) {
            while (activeSteps(exact) < ACTIVE_SHARE * STEPS) {
                Arrays.setAll(start, i -> 2 * start[i]);
                scale *= 2;
            }
        }
    }

    /** Returns the loop in which each state gets normal noise of this deviation at each step. */
    Loop open(Settings settings, double noise) {
        double[][] disturbances = new double[STEPS][];
        Random random = new Random(0);
        Arrays.setAll(disturbances, _ -> RandomMatrices_DDRM.rectangleGaussian(start.length, 1, 0, noise, random).data);
        return new ControllerLoop(problem.settings(settings).build()) {
            @Override
            public int steps() {
                return STEPS;
            }

            @Override
            void place() {
                state = start;
            }

            @Override
            public void measure(int step) {}

            @Override
            public double apply(int step, double[] input) {
                double[] clipped =
                        Arrays.stream(input).map(u -> Math.clamp(u, -1, 1)).toArray();
                state = model.withOffset(disturbances[step]).next(state, clipped);
                return square(state) + INPUT_WEIGHT * square(clipped);
            }
        };
    }

    /** Returns the condensed problems at normal states of the start's scale, leaving out those with no active bound. */
    public List<Qp> problems(int count) {
        Random random = new Random(0);
        try (Controller exact = problem.settings(Exact.SETTINGS).build()) {
            return Stream.generate(() -> {
                        exact.reset();
                        exact.step(RandomMatrices_DDRM.rectangleGaussian(start.length, 1, 0, scale, random).data);
                        return exact.condensed().orElseThrow().qp();
                    })
                    .filter(qp -> !Exact.zeroIsFeasible(qp))
                    .limit(count)
                    .toList();
        }
    }

    private int activeSteps(Controller exact) {
        exact.reset();
        double[] x = start;
        int active = 0;
        for (int t = 0; t < STEPS; t++) {
            x = model.next(x, exact.step(x).input());
            active += Math.min(1, exact.lastStep().iterations());
        }
        return active;
    }

    private static double spectralRadius(DMatrixRMaj a) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(a.numRows, false);
        if (!eigen.decompose(a.copy())) {
            throw new ArithmeticException("the eigenvalues did not converge");
        }
        return IntStream.range(0, a.numRows)
                .mapToDouble(i -> eigen.getEigenvalue(i).getMagnitude())
                .max()
                .orElseThrow();
    }

    private static double[] filled(int length, double value) {
        double[] vector = new double[length];
        Arrays.fill(vector, value);
        return vector;
    }
}
