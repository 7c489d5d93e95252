package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;
import static dev.squall.mpc.Plants.FREE;
import static dev.squall.mpc.Plants.gaussian;
import static dev.squall.mpc.Plants.weight;
import static dev.squall.mpc.Uncondensed.sum;
import static dev.squall.mpc.Uncondensed.times;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** The problem of one time step with some features, stated twice: as a {@link LinearMpc} and {@link Uncondensed}. */
final class RandomControl {
    enum Feature {
        PREVIEW,
        RATE_COST,
        RATE_LIMITS,
        STATE_BOUNDS,
        SOFT_LINEAR,
        SOFT_QUADRATIC,
        VARYING_MODEL,
        VARYING_WEIGHTS,
        MIXED_ROWS,
        FIXED_INPUTS,
        MOVE_BLOCKS,
        TERMINAL_SET,
        DISTURBANCE
    }

    static final int NX = 4;
    static final int NU = 3;
    static final int N = 7;

    final Uncondensed exact = new Uncondensed(NX, NU, N, 2 * N * NX);
    final List<Dynamics> models = new ArrayList<>();
    LinearMpc mpc;

    private final Set<Feature> features;
    private final long seed;
    private final int time;

    RandomControl(Set<Feature> features, long seed, int time) {
        this.features = features;
        this.seed = seed;
        this.time = time;
        IntStream.range(0, N).forEach(this::addModel);
        addCost();
        addInputLimits();
        addStateLimits();
        if (features.contains(Feature.MIXED_ROWS)) {
            addMixedRows();
        }
        if (features.contains(Feature.MOVE_BLOCKS)) {
            mpc = mpc.moveBlocks(1, 2, 3);
            for (int held : new int[] {2, 4, 5, 6}) {
                exact.bound(change(held), new double[NU], new double[NU]);
            }
        }
    }

    /** Returns numbers that differ from time to time if the feature is on, and are otherwise the same at all. */
    private Random numbers(Feature varying, int stage) {
        int when = features.contains(varying) ? time + stage + 1 : 0;
        return new Random(new Random(seed * 1000 + varying.name().hashCode()).nextLong() + 7919L * when);
    }

    private double[][] change(int stage) {
        return sum(exact.u(stage), -1, exact.u(stage - 1));
    }

    private void addModel(int k) {
        Random fixed = new Random(seed);
        Random varying = numbers(Feature.VARYING_MODEL, k);
        double[][] a = sum(gaussian(fixed, NX, NX, 0.5), 1, gaussian(varying, NX, NX, 0.05));
        double[][] b = sum(gaussian(fixed, NX, NU, 1), 1, gaussian(varying, NX, NU, 0.1));
        double[] c = gaussian(numbers(Feature.DISTURBANCE, k), NX, features.contains(Feature.DISTURBANCE) ? 0.1 : 0);
        models.add(Dynamics.of(a, b).withOffset(c));
        exact.step(k, a, b, c);
    }

    private void addCost() {
        List<Weights> weights = new ArrayList<>();
        double[][] states = new double[N + 1][];
        double[][] inputs = new double[N][];
        for (int k = 0; k < N; k++) {
            Random varying = numbers(Feature.VARYING_WEIGHTS, k);
            double[][] q = weight(varying, NX, 1);
            double[][] r = weight(varying, NU, 0.1);
            double[][] s = weight(varying, NU, 0.5);
            Random targets = numbers(Feature.PREVIEW, k);
            states[k] = gaussian(targets, NX, 0.7);
            inputs[k] = gaussian(targets, NU, 0.3);
            exact.charge(exact.x(k), q, states[k]);
            exact.charge(exact.u(k), r, inputs[k]);
            weights.add(Weights.of(q, r));
            if (features.contains(Feature.RATE_COST)) {
                exact.charge(change(k), s, new double[NU]);
                weights.set(k, weights.get(k).withRate(s));
            }
        }
        double[][] terminal = weight(new Random(seed), NX, 3);
        states[N] = gaussian(numbers(Feature.PREVIEW, N), NX, 0.7);
        exact.charge(exact.x(N), terminal, states[N]);
        mpc = LinearMpc.of(models.getFirst(), weights.getFirst())
                .dynamics(models)
                .weights(weights)
                .terminal(Terminal.of(terminal))
                .stateReference(states)
                .inputReference(inputs)
                .horizon(N);
    }

    private void addInputLimits() {
        List<Limit> limits = new ArrayList<>();
        for (int k = 0; k < N; k++) {
            double[] lower = {-0.4, -0.5, -FREE};
            double[] upper = {0.5, 0.3, 0.4};
            if (features.contains(Feature.FIXED_INPUTS) && (time + k) % 4 < 2) {
                int lifted = (time + k) / 4 % NU;
                lower[lifted] = 0.1 * lifted;
                upper[lifted] = 0.1 * lifted;
            }
            limits.add(Limit.onInputs(lower, upper));
            exact.bound(exact.u(k), lower, upper);
            if (features.contains(Feature.RATE_LIMITS)) {
                mpc = mpc.rateBounds(filled(NU, -0.2), filled(NU, 0.3));
                exact.bound(change(k), filled(NU, -0.2), filled(NU, 0.3));
            }
        }
        mpc = mpc.limit("input", limits);
    }

    private void addStateLimits() {
        for (int k = 1; k <= N; k++) {
            if (features.contains(Feature.STATE_BOUNDS)) {
                double[] lower = {-0.9, -FREE, -FREE, -2};
                double[] upper = {0.8, FREE, 0.5, 2};
                mpc = mpc.stateBounds(lower, upper);
                exact.bound(exact.x(k), lower, upper);
            }
            if (features.contains(Feature.SOFT_LINEAR)) {
                mpc = mpc.limit(
                        "near",
                        Limit.onStates(filled(NX, -0.3), filled(NX, 0.3)).soft(3, 0));
                exact.boundSoftly(exact.x(k), filled(NX, -0.3), filled(NX, 0.3), 3, 0);
            }
            if (features.contains(Feature.SOFT_QUADRATIC)) {
                mpc = mpc.limit(
                        "low",
                        Limit.onStates(filled(NX, -FREE), filled(NX, 0.2)).soft(0.5, 8));
                exact.boundSoftly(exact.x(k), filled(NX, -FREE), filled(NX, 0.2), 0.5, 8);
            }
        }
        if (features.contains(Feature.TERMINAL_SET)) {
            double[][] c = gaussian(new Random(seed), 2, NX, 1);
            mpc = mpc.limit(
                    "goal",
                    Limit.onStates(c, Plants.vector(0, -0.1), Plants.vector(0, 0.1))
                            .atEnd());
            exact.bound(times(c, exact.x(N)), Plants.vector(0, -0.1), Plants.vector(0, 0.1));
        }
    }

    private void addMixedRows() {
        List<Limit> limits = new ArrayList<>();
        for (int k = 0; k < N; k++) {
            Random varying = numbers(Feature.MIXED_ROWS, k);
            double[][] c = gaussian(varying, 2, NX, 0.2);
            double[][] d = gaussian(varying, 2, NU, 1);
            limits.add(Limit.onBoth(c, d, filled(2, -0.3), filled(2, 0.4)).during(0, N - 2));
            if (k <= N - 2) {
                exact.bound(sum(times(c, exact.x(k)), 1, times(d, exact.u(k))), filled(2, -0.3), filled(2, 0.4));
            }
        }
        mpc = mpc.limit("mixed", limits);
    }
}
