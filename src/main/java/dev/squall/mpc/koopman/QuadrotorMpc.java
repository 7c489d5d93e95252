package dev.squall.mpc.koopman;

import static dev.squall.mpc.koopman.Airframe.ROTORS;
import static dev.squall.mpc.koopman.Lift.STATES;

import dev.squall.engine.Device;
import dev.squall.mpc.Condensed;
import dev.squall.mpc.Controller;
import dev.squall.mpc.Dynamics;
import dev.squall.mpc.Limit;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Plan;
import dev.squall.mpc.Step;
import dev.squall.mpc.Terminal;
import dev.squall.mpc.Weights;
import dev.squall.mpc.koopman.Airframe.Rotor;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * Tracks a reference with a quadrotor, by linear MPC on the lifted state. For one thread at a time.
 *
 * <p>Each stage's B and c are frozen halfway along a seed: the last plan moved one stage on, or the reference where there
 * is no fresh plan. Positions are lifted from where the vehicle now is, since a tilt would otherwise count as an error of
 * position that grows with the distance from the origin. The inputs are the rotors' commands, so that each rotor's range
 * is one bound.
 */
public final class QuadrotorMpc implements AutoCloseable {
    private static final double POSITION_WEIGHT = 1000;
    private static final double MOTION_WEIGHT = 500;
    private static final double TURNING_WEIGHT = 200;
    private static final double THRUST_WEIGHT = 1e-3;
    private static final Vector3 TORQUE_WEIGHTS = new Vector3(1e-4, 1e-3, 1e-3);

    private final Airframe airframe;
    private final Envelope envelope;
    private final double period;
    private final Lift lift;
    private final Dynamics drift;
    private final LinearMpc constantPart;
    private final Controller controller;

    /** The last plan's motions at stages 1…N, or none. */
    private List<Motion> planned = List.of();

    /**
     * Sets up on a typical stretch of the reference.
     *
     * @param period the seconds between steps
     * @param reference the setpoints of stages 0…N, which fix the horizon N
     */
    public QuadrotorMpc(
            Airframe airframe, Envelope envelope, double period, List<Setpoint> reference, Settings settings) {
        if (!(period > 0) || reference.size() < 3) {
            throw new InvalidProblemException("the period must be positive and the horizon at least 2 stages");
        }
        this.airframe = airframe;
        this.envelope = envelope;
        this.period = period;
        lift = new Lift(airframe);
        drift = Dynamics.of(columns(STATES, j -> Lift.drifted(unit(j), period)), new DMatrixRMaj(STATES, ROTORS));
        constantPart = LinearMpc.of(drift, Weights.of(stateWeight(), inputWeight()))
                .horizon(reference.size() - 1)
                .terminal(Terminal.stage())
                .inputBounds(
                        airframe.rotors().stream().mapToDouble(Rotor::least).toArray(),
                        airframe.rotors().stream().mapToDouble(Rotor::most).toArray())
                .settings(settings);
        controller = problem(reference.getFirst().motion(), reference).build();
    }

    /** Returns the step whose input is the rotors' commands, given the setpoints of stages 0…N from now. */
    public Step step(Motion measured, List<Setpoint> reference) {
        controller.update(problem(measured, reference));
        Step step = controller.step(Lift.of(measured.from(measured.position())));
        planned = step.planAge().orElse(1) == 0
                ? motions(controller.plan().orElseThrow(), measured.position())
                : List.of();
        return step;
    }

    /** Returns the last step as a quadratic program, if it succeeded. */
    public Optional<Condensed> condensed() {
        return controller.condensed();
    }

    /** Forgets the plan, for a new flight. */
    public void reset() {
        controller.reset();
        planned = List.of();
    }

    public Device device() {
        return controller.device();
    }

    @Override
    public void close() {
        controller.close();
    }

    private LinearMpc problem(Motion measured, List<Setpoint> reference) {
        int horizon = constantPart.horizon();
        if (reference.size() != horizon + 1) {
            throw new InvalidProblemException(
                    "the reference needs " + (horizon + 1) + " setpoints, not " + reference.size());
        }
        List<Dynamics> models = new ArrayList<>();
        List<Limit> limits = new ArrayList<>();
        Vector3 origin = measured.position();
        Motion seed = measured.from(origin);
        for (int k = 1; k <= horizon; k++) {
            Motion next =
                    (k < planned.size() ? planned.get(k) : reference.get(k).motion()).from(origin);
            models.add(frozenAt(seed.meanWith(next)));
            limits.add(envelope.around(origin, next.rotation()).during(1, horizon - 1));
            seed = next;
        }
        return constantPart
                .dynamics(models)
                .limit("envelope", limits)
                .stateReference(reference.stream()
                        .map(point -> Lift.of(point.motion().from(origin)))
                        .toArray(double[][]::new))
                .inputReference(IntStream.range(0, horizon)
                        .mapToObj(k -> airframe.commands(reference
                                .get(k)
                                .wrench()
                                .meanWith(reference.get(k + 1).wrench())))
                        .toArray(double[][]::new));
    }

    private Dynamics frozenAt(Motion seed) {
        return drift.withB(columns(
                        ROTORS,
                        j -> Lift.held(
                                lift.response(seed, airframe.rotors().get(j).effect()), period)))
                .withOffset(Lift.held(lift.remainder(seed), period));
    }

    private static List<Motion> motions(Plan plan, Vector3 origin) {
        return IntStream.rangeClosed(1, plan.horizon())
                .mapToObj(k -> Lift.motion(plan.state(k)).from(origin.times(-1)))
                .toList();
    }

    private static DMatrixRMaj stateWeight() {
        double[] diagonal = new double[STATES];
        Arrays.fill(diagonal, Lift.P, Lift.P + 3, POSITION_WEIGHT);
        Arrays.fill(diagonal, Lift.P + 3, Lift.P + 6, MOTION_WEIGHT);
        Arrays.fill(diagonal, Lift.Y, Lift.Y + 6, MOTION_WEIGHT);
        Arrays.fill(diagonal, Lift.ROTATION, Lift.TURNING, MOTION_WEIGHT);
        Arrays.fill(diagonal, Lift.TURNING, STATES, TURNING_WEIGHT);
        DMatrixRMaj weight = new DMatrixRMaj(STATES, STATES);
        IntStream.range(0, STATES).forEach(i -> weight.set(i, i, diagonal[i]));
        return weight;
    }

    /** Returns the weight on the commands that amounts to the weights on the thrust and the torques. */
    private DMatrixRMaj inputWeight() {
        DMatrixRMaj weight = new DMatrixRMaj(ROTORS, ROTORS);
        for (int i = 0; i < ROTORS; i++) {
            for (int j = 0; j < ROTORS; j++) {
                Wrench a = airframe.rotors().get(i).effect();
                Wrench b = airframe.rotors().get(j).effect();
                weight.set(
                        i,
                        j,
                        THRUST_WEIGHT * a.thrust() * b.thrust()
                                + a.torque().scaled(TORQUE_WEIGHTS).dot(b.torque()));
            }
        }
        return weight;
    }

    private static double[] unit(int index) {
        double[] unit = new double[STATES];
        unit[index] = 1;
        return unit;
    }

    private static DMatrixRMaj columns(int count, IntFunction<double[]> column) {
        DMatrixRMaj matrix = new DMatrixRMaj(STATES, count);
        for (int j = 0; j < count; j++) {
            double[] entries = column.apply(j);
            for (int i = 0; i < STATES; i++) {
                matrix.unsafe_set(i, j, entries[i]);
            }
        }
        return matrix;
    }
}
