package dev.squall.bench.loop;

import static dev.squall.bench.loop.Quadruped.FEET;
import static dev.squall.bench.loop.Quadruped.INPUTS;
import static dev.squall.bench.loop.Quadruped.POSITION;
import static dev.squall.bench.loop.Quadruped.STATES;
import static dev.squall.bench.loop.Quadruped.VELOCITY;

import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Terminal;
import dev.squall.mpc.Weights;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.dense.row.CommonOps_DDRM;

/** A quadruped sets off at a trot and is shoved from alternate sides. Its model and its contacts change at every step. */
final class Trot extends ControllerLoop {
    private static final int HORIZON = 16;
    private static final int STANCE = 8;
    private static final int STEPS = 320;
    private static final double PERIOD = 0.025;
    private static final double SPEED = 1;
    private static final double HEIGHT = 0.28;
    private static final double G = 9.81;
    private static final double FRICTION = 0.4;
    private static final double MOST_FORCE = 150;
    private static final double[] STATE_WEIGHTS = {25, 25, 10, 2, 2, 50, 0.1, 0.1, 0.3, 0.2, 0.2, 0.1, 0};
    private static final double INPUT_WEIGHT = 1e-5;

    // A shove of these newtons lasts for some steps of each interval.
    private static final double SHOVE = 60;
    private static final int SHOVE_STEPS = 4;
    private static final int SHOVE_INTERVAL = 40;

    /** The seconds of its error in velocity by which a foot is placed further along. */
    private static final double CATCH = 0.1;

    private static final LinearMpc CONSTANT_PART = constantPart();

    private final int steps;
    private final Vector3[] feet = new Vector3[FEET];
    private LinearMpc problem = CONSTANT_PART;

    Trot(Settings settings, int mostSteps) {
        super(problem(CONSTANT_PART.settings(settings), 0, standing(), footholds(standing()))
                .build(standing()));
        steps = Math.min(mostSteps, STEPS);
    }

    @Override
    public int steps() {
        return steps;
    }

    @Override
    void place() {
        state = standing();
    }

    @Override
    public void measure(int step) {
        if (step % STANCE == 0) {
            System.arraycopy(footholds(state), 0, feet, 0, FEET);
        }
        problem = problem(controller.problem(), step, state, feet);
    }

    @Override
    public Status control(double[] input) {
        controller.update(problem);
        return super.control(input);
    }

    @Override
    public double apply(int step, double[] input) {
        boolean shoved = step % SHOVE_INTERVAL >= SHOVE_INTERVAL - SHOVE_STEPS;
        double shove = !shoved ? 0 : step / SHOVE_INTERVAL % 2 == 0 ? SHOVE : -SHOVE;
        state = Quadruped.next(state, feet, input, Vector3.Y.times(shove), PERIOD);
        double[] target = target(step + 1);
        return INPUT_WEIGHT * square(input)
                + IntStream.range(0, STATES)
                        .mapToDouble(i -> STATE_WEIGHTS[i] * Math.pow(state[i] - target[i], 2))
                        .sum();
    }

    private static LinearMpc problem(LinearMpc last, int step, double[] state, Vector3[] feet) {
        return last.dynamics(IntStream.range(0, HORIZON)
                        .mapToObj(k -> model(step, k, state, feet))
                        .toList())
                .limit(
                        "force",
                        IntStream.range(step, step + HORIZON)
                                .mapToObj(Trot::forces)
                                .toList())
                .stateReference(IntStream.rangeClosed(step, step + HORIZON)
                        .mapToObj(Trot::target)
                        .toArray(double[][]::new));
    }

    /** The body is expected to move at the speed asked for, and feet that have yet to land to do so as they then would. */
    private static Dynamics model(int step, int stage, double[] state, Vector3[] feet) {
        int sinceLanding = (step + stage) % STANCE;
        Vector3 centre = Vector3.at(state, POSITION).plus(Vector3.X.times(SPEED * PERIOD * (stage + 0.5)));
        Vector3 ahead = new Vector3(SPEED * PERIOD * (STANCE / 2.0 - sinceLanding - 0.5), 0, -HEIGHT);
        Vector3[] levers = new Vector3[FEET];
        Arrays.setAll(
                levers,
                foot -> sinceLanding >= stage
                        ? feet[foot].minus(centre)
                        : Quadruped.hip(foot).plus(ahead));
        return Quadruped.model(levers, PERIOD);
    }

    /** Returns where feet land: half a stance ahead of the hips, and further if the body is too fast. */
    private static Vector3[] footholds(double[] state) {
        Vector3 velocity = Vector3.at(state, VELOCITY);
        Vector3 middle = Vector3.at(state, POSITION)
                .plus(velocity.times(STANCE * PERIOD / 2))
                .plus(velocity.minus(Vector3.X.times(SPEED)).times(CATCH));
        Vector3[] feet = new Vector3[FEET];
        Arrays.setAll(feet, foot -> new Vector3(middle.x(), middle.y(), 0).plus(Quadruped.hip(foot)));
        return feet;
    }

    /** Diagonal pairs of feet take turns to stand, and the others' forces are fixed at zero. */
    private static Limit forces(int step) {
        double[] lower = new double[INPUTS];
        double[] upper = new double[INPUTS];
        for (int foot : step / STANCE % 2 == 0 ? List.of(0, 3) : List.of(1, 2)) {
            new Vector3(-MOST_FORCE, -MOST_FORCE, 0).copyTo(lower, 3 * foot);
            new Vector3(MOST_FORCE, MOST_FORCE, MOST_FORCE).copyTo(upper, 3 * foot);
        }
        return Limit.onInputs(lower, upper);
    }

    private static double[] target(int step) {
        double[] target = standing();
        target[POSITION] = SPEED * PERIOD * step;
        target[VELOCITY] = SPEED;
        return target;
    }

    private static double[] standing() {
        double[] state = new double[STATES];
        state[POSITION + 2] = HEIGHT;
        state[Quadruped.GRAVITY] = G;
        return state;
    }

    private static LinearMpc constantPart() {
        double[] inputWeights = new double[INPUTS];
        Arrays.fill(inputWeights, INPUT_WEIGHT);
        double[][] pyramids = new double[4 * FEET][INPUTS];
        for (int row = 0; row < pyramids.length; row++) {
            pyramids[row][row / 4 * 3 + row % 4 / 2] = row % 2 == 0 ? 1 : -1;
            pyramids[row][row / 4 * 3 + 2] = -FRICTION;
        }
        double[] none = new double[pyramids.length];
        Arrays.fill(none, Double.NEGATIVE_INFINITY);
        Weights weights = Weights.of(CommonOps_DDRM.diag(STATE_WEIGHTS), CommonOps_DDRM.diag(inputWeights));
        return LinearMpc.of(model(0, 0, standing(), footholds(standing())), weights)
                .horizon(HORIZON)
                .terminal(Terminal.stage())
                .inputReference(new double[INPUTS])
                .limit("friction", Limit.onInputs(pyramids, none, new double[none.length]));
    }
}
