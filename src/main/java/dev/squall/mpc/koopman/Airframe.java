package dev.squall.mpc.koopman;

import dev.squall.qp.InvalidProblemException;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * A quadrotor's constants, in SI units.
 *
 * @param inertia about the centre of mass, in the body's frame
 */
public record Airframe(double mass, Matrix3 inertia, List<Rotor> rotors) {
    public static final double GRAVITY = 9.81;
    public static final int ROTORS = 4;

    private static final double LEAST_QUALITY = 1e-6;

    /** A rotor: what one unit of its command exerts, and the command's range. */
    public record Rotor(Wrench effect, double least, double most) {}

    public Airframe {
        rotors = List.copyOf(rotors);
        if (!(mass > 0 && inertia.determinant() > 0)) {
            throw new InvalidProblemException("the mass and the inertia must be positive");
        }
        if (rotors.size() != ROTORS) {
            throw new InvalidProblemException("a quadrotor has 4 rotors, not " + rotors.size());
        }
        if (!(mixer(rotors).quality() > LEAST_QUALITY)) {
            throw new InvalidProblemException("the rotors cannot set the thrust and the three torques apart:"
                    + " diagonal rotors must turn the same way");
        }
    }

    /** Returns what the rotors exert under these commands. */
    public Wrench wrench(double[] commands) {
        Wrench sum = new Wrench(0, Vector3.ZERO);
        for (int j = 0; j < ROTORS; j++) {
            sum = sum.plus(commands[j], rotors.get(j).effect());
        }
        return sum;
    }

    /** Returns the commands that exert a wrench, whether or not they are in range. */
    public double[] commands(Wrench wrench) {
        DMatrixRMaj commands = new DMatrixRMaj(ROTORS, 1);
        mixer(rotors).solve(DMatrixRMaj.wrap(ROTORS, 1, entries(wrench)), commands);
        return commands.data;
    }

    /** Returns {@code ω × Jω}, the torque that keeps the body turning at a steady rate. */
    public Vector3 gyroscopicTorque(Vector3 rate) {
        return rate.cross(inertia.times(rate));
    }

    private static LinearSolverDense<DMatrixRMaj> mixer(List<Rotor> rotors) {
        DMatrixRMaj mixer = new DMatrixRMaj(ROTORS, ROTORS);
        for (int j = 0; j < ROTORS; j++) {
            double[] column = entries(rotors.get(j).effect());
            for (int i = 0; i < ROTORS; i++) {
                mixer.set(i, j, column[i]);
            }
        }
        LinearSolverDense<DMatrixRMaj> solver = LinearSolverFactory_DDRM.lu(ROTORS);
        solver.setA(mixer);
        return solver;
    }

    private static double[] entries(Wrench wrench) {
        Vector3 torque = wrench.torque();
        return new double[] {wrench.thrust(), torque.x(), torque.y(), torque.z()};
    }
}
