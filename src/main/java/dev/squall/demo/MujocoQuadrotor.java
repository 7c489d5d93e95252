package dev.squall.demo;

import static dev.squall.demo.mujoco.Simulation.Part.CONTROL;
import static dev.squall.demo.mujoco.Simulation.Part.POSITION;
import static dev.squall.demo.mujoco.Simulation.Part.VELOCITY;

import dev.squall.demo.mujoco.Listing;
import dev.squall.demo.mujoco.MujocoException;
import dev.squall.demo.mujoco.Simulation;
import dev.squall.mpc.koopman.Airframe;
import dev.squall.mpc.koopman.Airframe.Rotor;
import dev.squall.mpc.koopman.Matrix3;
import dev.squall.mpc.koopman.Motion;
import dev.squall.mpc.koopman.Vector3;
import dev.squall.mpc.koopman.Wrench;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** A quadrotor in MuJoCo, whose constants are measured on the model. */
public final class MujocoQuadrotor implements QuadrotorPlant {
    private static final int FREEDOMS = 6;
    private static final Vector3 CLEAR_OF_THE_GROUND = Vector3.Z.times(10);

    private final Simulation simulation;
    private final Airframe airframe;

    /** The centre of mass in the body's frame. */
    private final Vector3 centre;

    /** Takes a model of one rigid body with four actuators of limited range. */
    public MujocoQuadrotor(Simulation simulation) {
        this.simulation = simulation;
        if (simulation.size(VELOCITY) != FREEDOMS || simulation.size(CONTROL) != Airframe.ROTORS) {
            throw new MujocoException("a quadrotor has 6 degrees of freedom and 4 controls, but this model has "
                    + simulation.size(VELOCITY) + " and " + simulation.size(CONTROL));
        }
        double[] level = FreeJoint.position(CLEAR_OF_THE_GROUND, Matrix3.IDENTITY);
        simulation.rest(level);
        centre = FreeJoint.locate(level, simulation.centreJacobian()).minus(CLEAR_OF_THE_GROUND);
        double mass = simulation.massTimes(stacked(Vector3.Z, Vector3.ZERO))[2];
        airframe = new Airframe(
                mass, new Matrix3(torqueFor(Vector3.X), torqueFor(Vector3.Y), torqueFor(Vector3.Z)), rotors());
    }

    @Override
    public Airframe airframe() {
        return airframe;
    }

    @Override
    public Motion motion() {
        double[] position = simulation.get(POSITION);
        double[] velocity = simulation.get(VELOCITY);
        Matrix3 rotation = FreeJoint.rotation(position);
        Vector3 rate = Vector3.at(velocity, 3);
        return new Motion(
                Vector3.at(position, 0).plus(rotation.times(centre)),
                Vector3.at(velocity, 0).plus(rotation.times(rate.cross(centre))),
                rotation,
                rate);
    }

    @Override
    public void place(Motion motion) {
        Matrix3 rotation = motion.rotation();
        Vector3 velocity = motion.velocity().minus(rotation.times(motion.rate().cross(centre)));
        simulation.rest(FreeJoint.position(motion.position().minus(rotation.times(centre)), rotation));
        simulation.set(VELOCITY, stacked(velocity, motion.rate()));
    }

    @Override
    public void fly(double[] commands, double seconds) {
        double steps = seconds / simulation.timestep();
        if (Math.abs(steps - Math.rint(steps)) > 1e-9 * steps) {
            throw new MujocoException("the model's timestep of " + simulation.timestep()
                    + " s must divide the control period of " + seconds + " s");
        }
        simulation.set(CONTROL, commands);
        for (long step = Math.round(steps); step > 0; step--) {
            simulation.step();
        }
    }

    /** Returns the torque that turns the body about its centre of mass with this angular acceleration. */
    private Vector3 torqueFor(Vector3 spinUp) {
        return wrenchFor(stacked(centre.cross(spinUp), spinUp)).torque();
    }

    private Wrench wrenchFor(double[] acceleration) {
        double[] atOrigin = simulation.massTimes(acceleration);
        Vector3 force = Vector3.at(atOrigin, 0);
        return new Wrench(force.z(), Vector3.at(atOrigin, 3).minus(centre.cross(force)));
    }

    private List<Rotor> rotors() {
        DMatrixRMaj byControl = simulation.transition().byControl();
        return IntStream.range(0, Airframe.ROTORS)
                .mapToObj(j -> rotor(simulation.listing().all("ACTUATOR").get(j), byControl, j))
                .toList();
    }

    private Rotor rotor(Listing.Entry actuator, DMatrixRMaj byControl, int column) {
        if (!actuator.has("actuator_ctrllimited")) {
            throw new MujocoException("actuator " + column + " needs a ctrlrange");
        }
        double[] acceleration = IntStream.range(FREEDOMS, 2 * FREEDOMS)
                .mapToDouble(row -> byControl.get(row, column) / simulation.timestep())
                .toArray();
        double[] range = actuator.numbers("actuator_ctrlrange");
        return new Rotor(wrenchFor(acceleration), range[0], range[1]);
    }

    private static double[] stacked(Vector3 linear, Vector3 angular) {
        double[] entries = new double[FREEDOMS];
        linear.copyTo(entries, 0);
        angular.copyTo(entries, 3);
        return entries;
    }
}
