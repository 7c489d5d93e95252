package dev.squall.demo;

import static dev.squall.demo.mujoco.Simulation.Part.CONTROL;
import static dev.squall.demo.mujoco.Simulation.Part.POSITION;
import static dev.squall.demo.mujoco.Simulation.Part.VELOCITY;
import static dev.squall.demo.mujoco.Simulation.Part.WRENCHES;

import dev.squall.demo.mujoco.Listing;
import dev.squall.demo.mujoco.MujocoException;
import dev.squall.demo.mujoco.Simulation;
import dev.squall.demo.mujoco.Simulation.Transition;
import dev.squall.mpc.koopman.Vector3;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * The Unitree G1 in MuJoCo, and its linear model about a stance. The state is the displacement from that stance, then
 * the velocity. The inputs are the changes of the servos' targets.
 */
public final class Humanoid {
    private static final int ROOT_FREEDOMS = 6;
    private static final double BALANCE_WEIGHT = 1000;
    private static final double LEG_WEIGHT = 3;
    private static final double ARM_WEIGHT = 0.3;
    private static final double LEAST_WEIGHT = 1e-3;
    private static final Pattern ARM = Pattern.compile("shoulder|elbow|wrist");

    private final Simulation simulation;
    private final List<Listing.Entry> hinges;
    private final List<Listing.Entry> actuators;
    private final double[] inputLimits;
    private final int torso;
    private final double[] stance;
    private final double[] holdingControls;

    /** Takes the keyframe {@code balance} as the stance, or finds one if the model has none of that name. */
    public Humanoid(Simulation simulation) {
        this.simulation = simulation;
        Listing listing = simulation.listing();
        torso = listing.id("BODY", "torso_link");
        hinges = listing.all("JOINT").stream().skip(1).toList();
        actuators = listing.all("ACTUATOR");
        int freedoms = simulation.size(VELOCITY);
        if (freedoms != ROOT_FREEDOMS + hinges.size() || simulation.size(CONTROL) != hinges.size()) {
            throw new MujocoException("each joint but the root must be a hinge with one position servo");
        }
        inputLimits =
                IntStream.range(0, hinges.size()).mapToDouble(this::inputLimit).toArray();
        stance = simulation.keyframe("balance").orElseGet(() -> new Stance(simulation).balanced());
        double[] torques = simulation.holdingForces(stance);
        Stance.requireCarried(simulation, torques);
        holdingControls = IntStream.range(0, hinges.size())
                .mapToDouble(j -> stance[ROOT_FREEDOMS + 1 + j] + torques[ROOT_FREEDOMS + j] / gain(j))
                .toArray();
        stand();
    }

    /** Returns the control period in seconds. */
    public double period() {
        return simulation.timestep();
    }

    /** Returns the largest magnitude of each input: its joint's torque limit over its servo's gain. */
    public double[] inputLimits() {
        return inputLimits.clone();
    }

    /** Puts the robot back in its stance. */
    public void stand() {
        simulation.rest(stance);
        simulation.set(CONTROL, holdingControls);
    }

    /** Puts the robot back in its stance and returns A and B there. */
    public Transition linearise() {
        stand();
        return simulation.transition();
    }

    /** Puts the robot back in its stance and returns Q, which keeps the centre of mass over the middle of the feet. */
    public DMatrixRMaj stateWeight() {
        stand();
        DMatrixRMaj offset = simulation.centreJacobian();
        double[] feet = Stance.feetJacobian(simulation).data;
        Arrays.setAll(offset.data, k -> offset.data[k] - feet[k]);
        int freedoms = offset.numCols;
        DMatrixRMaj weight = new DMatrixRMaj(2 * freedoms, 2 * freedoms);
        for (int i = 0; i < freedoms; i++) {
            for (int j = 0; j < freedoms; j++) {
                weight.set(i, j, BALANCE_WEIGHT * column(offset, i).dot(column(offset, j)));
            }
            weight.add(i, i, LEAST_WEIGHT + postureWeight(i));
            weight.set(freedoms + i, freedoms + i, LEAST_WEIGHT);
        }
        return weight;
    }

    public double[] state() {
        double[] velocity = simulation.get(VELOCITY);
        double[] state = Arrays.copyOf(simulation.displacementFrom(stance), 2 * velocity.length);
        System.arraycopy(velocity, 0, state, velocity.length, velocity.length);
        return state;
    }

    public Vector3 centreOfMass() {
        return FreeJoint.locate(simulation.get(POSITION), simulation.centreJacobian());
    }

    /** Simulates one period under an input and a force on the torso. */
    public void step(double[] input, Vector3 push) {
        double[] controls = holdingControls.clone();
        Arrays.setAll(controls, j -> controls[j] + input[j]);
        double[] wrenches = new double[simulation.size(WRENCHES)];
        push.copyTo(wrenches, 6 * torso);
        simulation.set(CONTROL, controls);
        simulation.set(WRENCHES, wrenches);
        simulation.step();
    }

    private double inputLimit(int servo) {
        Listing.Entry actuator = actuators.get(servo);
        Listing.Entry hinge = hinges.get(servo);
        double gain = gain(servo);
        if (actuator.number("actuator_trnid") != servo + 1 || actuator.numbers("actuator_biasprm")[1] != -gain) {
            throw new MujocoException("actuator " + servo + " must be a position servo on " + hinge.name());
        }
        if (!hinge.has("jnt_actfrclimited")) {
            throw new MujocoException(hinge.name() + " needs an actuatorfrcrange");
        }
        return hinge.numbers("jnt_actfrcrange")[1] / gain;
    }

    private double gain(int servo) {
        return actuators.get(servo).number("actuator_gainprm");
    }

    private double postureWeight(int freedom) {
        if (freedom < ROOT_FREEDOMS) {
            return 0;
        }
        return ARM.matcher(hinges.get(freedom - ROOT_FREEDOMS).name()).find() ? ARM_WEIGHT : LEG_WEIGHT;
    }

    private static Vector3 column(DMatrixRMaj jacobian, int j) {
        return new Vector3(jacobian.get(0, j), jacobian.get(1, j), jacobian.get(2, j));
    }
}
