package dev.squall.bench.arrow;

import static dev.squall.bench.arrow.ArrowSystem.ROOT;

import dev.squall.engine.arrow.ArrowShape;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The matrices K = diag(p) + A'A of branch MPC. The root and each stage hold a state and an input, but the last stage
 * only a state.
 */
public final class BranchSystems {
    private static final double HORIZON_SECONDS = 3;
    private static final double REGULARISATION = 1e-8;
    private static final double[][] OBSTACLES = {{0.7, 0.3, 0.4}, {1.3, 0.7, 0.7}, {1.0, 0.2, 1.1}};

    private BranchSystems() {}

    /** Returns the system of quadrotors of random mass in random wind, linearised along a wobbling hover. */
    public static ArrowSystem quadrotor(int scenarios, int stages) {
        ArrowSystem system = weighted(scenarios, stages, Quadrotor.STATES, Quadrotor.INPUTS);
        Random random = new Random(0);
        double[] masses = normals(random, scenarios, 0.1);
        double[] winds = normals(random, 3 * scenarios, 0.25);
        IntStream.range(0, scenarios)
                .parallel()
                .forEach(i ->
                        fly(system, i, new Quadrotor(1 + masses[i], Arrays.copyOfRange(winds, 3 * i, 3 * i + 3))));
        return system;
    }

    /** Returns a system with random dynamics and no obstacles, in which a quarter of each block is input. */
    public static ArrowSystem random(int scenarios, int stages, int blockSize) {
        int inputs = blockSize / 4;
        ArrowSystem system = weighted(scenarios, stages, blockSize - inputs, inputs);
        IntStream.range(0, scenarios).parallel().forEach(scenario -> {
            Random random = new Random(scenario);
            for (int stage = 0; stage < stages; stage++) {
                for (int state = 0; state < blockSize - inputs; state++) {
                    addDynamics(system, scenario, stage, state, normals(random, blockSize, 1 / Math.sqrt(blockSize)));
                }
            }
        });
        return system;
    }

    /** Returns standard normal right-hand sides, one after another. */
    public static double[] rightHandSides(ArrowShape shape, int count) {
        return normals(new Random(1), shape.unknowns() * count, 1);
    }

    /** Returns diag(p) and the identity rows on the root, the tails' inputs and the terminal states. */
    private static ArrowSystem weighted(int scenarios, int stages, int states, int inputs) {
        ArrowSystem system = new ArrowSystem(
                ArrowShape.of(scenarios, stages, states + inputs).withLastBlockSize(states));
        double inputCost = 2 * HORIZON_SECONDS / stages;
        system.addDiagonal(0, ROOT, 0, 1 + REGULARISATION);
        system.addDiagonal(0, ROOT, states, inputCost);
        for (int scenario = 0; scenario < scenarios; scenario++) {
            for (int stage = 0; stage < stages; stage++) {
                system.addDiagonal(scenario, stage, 0, REGULARISATION + (stage == stages - 1 ? 1 : 0));
                system.addDiagonal(scenario, stage, states, 1 + inputCost / scenarios);
            }
        }
        return system;
    }

    private static void fly(ArrowSystem system, int scenario, Quadrotor quadrotor) {
        int stages = system.shape().stages();
        double[] point = new double[Quadrotor.STATES + Quadrotor.INPUTS];
        for (int stage = 0; stage < stages; stage++) {
            for (int rotor = 0; rotor < Quadrotor.INPUTS; rotor++) {
                double wobble = 0.06 * Math.sin(2 * Math.PI * stage / stages + 1.5 * rotor);
                point[Quadrotor.STATES + rotor] = Quadrotor.GRAVITY / Quadrotor.INPUTS * (1 + wobble);
            }
            Dual[] next = quadrotor.step(point, HORIZON_SECONDS / stages);
            for (int state = 0; state < Quadrotor.STATES; state++) {
                point[state] = next[state].value;
                addDynamics(system, scenario, stage, state, next[state].gradient);
            }
            for (double[] obstacle : OBSTACLES) {
                double[] towards = new double[system.size(stage)];
                Arrays.setAll(towards, i -> i < obstacle.length ? obstacle[i] - point[i] : 0);
                system.addRow(scenario, stage, scaled(towards, 1 / Math.sqrt(squares(towards))));
            }
        }
    }

    /** Adds one row of x⁺ − Ax − Bu at unit length, given that row of [A B]. */
    private static void addDynamics(ArrowSystem system, int scenario, int stage, int state, double[] jacobian) {
        double scale = 1 / Math.sqrt(1 + squares(jacobian));
        double[] next = new double[system.size(stage)];
        next[state] = scale;
        system.addRow(scenario, stage, scaled(jacobian, -scale), next);
    }

    private static double[] normals(Random random, int count, double deviation) {
        double[] normals = new double[count];
        Arrays.setAll(normals, _ -> deviation * random.nextGaussian());
        return normals;
    }

    private static double[] scaled(double[] row, double factor) {
        double[] scaled = new double[row.length];
        Arrays.setAll(scaled, i -> factor * row[i]);
        return scaled;
    }

    private static double squares(double[] row) {
        double sum = 0;
        for (double entry : row) {
            sum += entry * entry;
        }
        return sum;
    }
}
