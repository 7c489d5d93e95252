package dev.squall.bench.arrow;

import static dev.squall.bench.arrow.Quadrotor.GRAVITY;
import static dev.squall.bench.arrow.Quadrotor.INPUTS;
import static dev.squall.bench.arrow.Quadrotor.STATES;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;

/**
 * Quadrotors of random mass in random wind, which fly from rest to a goal beyond three round obstacles. The model and
 * the obstacles are linearised along a guide: a smooth arc to the goal that clears them.
 */
public final class QuadrotorTree {
    private static final double SECONDS = 3;
    private static final double[] GOAL = {2, 1, 1.2};
    private static final double[] BULGE = {0.3, 0, -0.55};
    private static final double[][] OBSTACLES = {{0.7, 0.3, 0.4}, {1.3, 0.7, 0.7}, {1.0, 0.2, 1.1}};
    private static final double RADIUS = 0.25;
    private static final double LEAST_THRUST = 1;
    private static final double MOST_THRUST = 4;

    /** The weights, per second, of position, velocity, angles, body rates and thrusts. */
    private static final double[] WEIGHTS = {10, 10, 10, 1, 1, 1, 1, 1, 1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1};

    /** For how many seconds the last state counts. */
    private static final double TERMINAL_SECONDS = 1;

    private QuadrotorTree() {}

    /** Returns the problem, with the masses and winds of {@link BranchSystems#quadrotor}. */
    public static TreeProblem of(int scenarios, int stages) {
        TreeWriter tree = new TreeWriter(scenarios, stages, STATES, INPUTS);
        Random random = new Random(0);
        double[] masses =
                DoubleStream.generate(random::nextGaussian).limit(scenarios).toArray();
        for (int scenario = 0; scenario < scenarios; scenario++) {
            double mass = 1 + 0.1 * masses[scenario];
            double[] wind = DoubleStream.generate(() -> 0.25 * random.nextGaussian())
                    .limit(3)
                    .toArray();
            Quadrotor quadrotor = new Quadrotor(mass, wind);
            for (int stage = 0; stage < stages; stage++) {
                double[] point = guide((double) stage / stages, mass);
                addDynamics(tree, scenario, stage, point, quadrotor.step(point, SECONDS / stages));
                int at = tree.at(scenario, stage);
                addCost(tree, at, STATES + INPUTS, SECONDS / stages / scenarios, mass);
                for (int rotor = 0; rotor < INPUTS; rotor++) {
                    tree.bound(at + STATES + rotor, LEAST_THRUST, MOST_THRUST);
                }
                addObstacles(tree, tree.at(scenario, stage + 1), guide((stage + 1.0) / stages, mass));
            }
            addCost(tree, tree.at(scenario, stages), STATES, TERMINAL_SECONDS / scenarios, mass);
        }
        for (int i = 0; i < STATES; i++) {
            tree.bound(i, 0, 0);
        }
        return tree.build();
    }

    /** Returns the state and thrusts on the guide after a share of the time, leaning as its acceleration needs. */
    private static double[] guide(double share, double mass) {
        double phase = Math.PI * share;
        double pace = Math.PI / SECONDS;
        double[] point = new double[STATES + INPUTS];
        double[] force = {0, 0, GRAVITY};
        for (int i = 0; i < 3; i++) {
            point[i] = (GOAL[i] * (1 - Math.cos(phase)) + BULGE[i] * (1 - Math.cos(2 * phase))) / 2;
            point[3 + i] = pace * (GOAL[i] * Math.sin(phase) + 2 * BULGE[i] * Math.sin(2 * phase)) / 2;
            force[i] += pace * pace * (GOAL[i] * Math.cos(phase) + 4 * BULGE[i] * Math.cos(2 * phase)) / 2;
        }
        double size = Math.hypot(Math.hypot(force[0], force[1]), force[2]);
        point[6] = -Math.asin(force[1] / size);
        point[7] = Math.atan2(force[0], force[2]);
        Arrays.fill(point, STATES, point.length, mass * size / INPUTS);
        return point;
    }

    private static void addDynamics(TreeWriter tree, int scenario, int stage, double[] point, Dual[] next) {
        for (int state = 0; state < STATES; state++) {
            double offset = next[state].value;
            for (int j = 0; j < point.length; j++) {
                offset -= next[state].gradient[j] * point[j];
            }
            tree.addDynamics(scenario, stage, state, next[state].gradient, offset);
        }
    }

    private static void addCost(TreeWriter tree, int at, int count, double weight, double mass) {
        for (int i = 0; i < count; i++) {
            double target = i < GOAL.length ? GOAL[i] : i < STATES ? 0 : mass * GRAVITY / INPUTS;
            tree.track(at + i, 2 * weight * WEIGHTS[i], target);
        }
    }

    /** Keeps a position behind each obstacle's tangent plane that faces the guide. */
    private static void addObstacles(TreeWriter tree, int at, double[] guide) {
        for (double[] centre : OBSTACLES) {
            double distance = Math.hypot(Math.hypot(centre[0] - guide[0], centre[1] - guide[1]), centre[2] - guide[2]);
            double[] normal = new double[3];
            double limit = -RADIUS;
            for (int i = 0; i < normal.length; i++) {
                normal[i] = (centre[i] - guide[i]) / distance;
                limit += normal[i] * centre[i];
            }
            tree.addRow(at, normal, Double.NEGATIVE_INFINITY, limit);
        }
    }
}
