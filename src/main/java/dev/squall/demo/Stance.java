package dev.squall.demo;

import static dev.squall.demo.mujoco.Simulation.Part.POSITION;
import static dev.squall.demo.mujoco.Simulation.Part.VELOCITY;

import dev.squall.demo.mujoco.Listing;
import dev.squall.demo.mujoco.MujocoException;
import dev.squall.demo.mujoco.Simulation;
import dev.squall.mpc.koopman.Airframe;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/** The G1's first keyframe with its knees bent, its trunk upright and its feet level. */
final class Stance {
    private static final List<String> SIDES = List.of("left", "right");
    private static final double KNEE_BEND = 0.3;
    private static final double MOST_RISE = 0.02;
    private static final int HALVINGS = 36;
    private static final int UP = 2;
    private static final int PITCH = 4;

    private final Simulation simulation;
    private final double[] keyframe;
    private final double keyframeFootHeight;

    Stance(Simulation simulation) {
        this.simulation = simulation;
        simulation.reset();
        keyframe = simulation.get(POSITION);
        keyframeFootHeight = footHeight(keyframe);
    }

    /** Returns the Jacobian of the middle of the feet: of the mean of their geoms that can touch the floor. */
    static DMatrixRMaj feetJacobian(Simulation simulation) {
        Listing listing = simulation.listing();
        List<Integer> feet = SIDES.stream()
                .map(side -> listing.id("BODY", side + "_ankle_roll_link"))
                .toList();
        List<Listing.Entry> geoms = listing.all("GEOM");
        List<DMatrixRMaj> soles = IntStream.range(0, geoms.size())
                .filter(id -> geoms.get(id).has("geom_contype")
                        && feet.contains((int) geoms.get(id).number("geom_bodyid")))
                .mapToObj(simulation::geomJacobian)
                .toList();
        DMatrixRMaj mean = new DMatrixRMaj(3, simulation.size(VELOCITY));
        soles.forEach(sole -> Arrays.setAll(mean.data, k -> mean.data[k] + sole.data[k] / soles.size()));
        return mean;
    }

    /** Throws unless the floor carries most of the weight, given the forces that hold the robot where it is. */
    static void requireCarried(Simulation simulation, double[] holdingForces) {
        double[] upwards = new double[holdingForces.length];
        upwards[UP] = Airframe.GRAVITY;
        if (!(Math.abs(holdingForces[UP]) < simulation.massTimes(upwards)[UP] / 2)) {
            throw cannotStand();
        }
    }

    /** Returns the position in which the floor alone carries the weight and keeps the robot from tipping. */
    double[] balanced() {
        double rise = zero(r -> simulation.holdingForces(pose(-KNEE_BEND / 2, r))[UP], -MOST_RISE, MOST_RISE);
        double hip = zero(h -> simulation.holdingForces(pose(h, rise))[PITCH], -KNEE_BEND, KNEE_BEND);
        return pose(hip, rise);
    }

    /** Returns the position with this angle at the hips, and with the feet this much higher than in the keyframe. */
    private double[] pose(double hip, double rise) {
        double[] position = keyframe.clone();
        for (String side : SIDES) {
            position[coordinate(side + "_hip_pitch_joint")] = hip;
            position[coordinate(side + "_knee_joint")] = KNEE_BEND;
            position[coordinate(side + "_ankle_pitch_joint")] = -KNEE_BEND - hip;
        }
        position[UP] += keyframeFootHeight + rise - footHeight(position);
        return position;
    }

    private double footHeight(double[] position) {
        simulation.rest(position);
        return FreeJoint.locate(position, feetJacobian(simulation)).z();
    }

    private int coordinate(String joint) {
        Listing listing = simulation.listing();
        return (int) listing.all("JOINT").get(listing.id("JOINT", joint)).number("jnt_qposadr");
    }

    private static MujocoException cannotStand() {
        return new MujocoException(
                "the robot cannot stand: the model needs a floor, as in a scene.xml, and a keyframe that stands on it");
    }

    /** Bisects, since contact forces have kinks. */
    private static double zero(DoubleUnaryOperator f, double from, double to) {
        double sign = Math.signum(f.applyAsDouble(from));
        if (!(sign * f.applyAsDouble(to) < 0)) {
            throw cannotStand();
        }
        double low = from;
        double width = to - from;
        for (int halving = 0; halving < HALVINGS; halving++) {
            width /= 2;
            if (sign * f.applyAsDouble(low + width) > 0) {
                low += width;
            }
        }
        return low + width / 2;
    }
}
