package dev.squall.demo;

import dev.squall.mpc.koopman.Matrix3;
import dev.squall.mpc.koopman.Vector3;
import org.ejml.data.DMatrixRMaj;

/** MuJoCo's coordinates of a floating root: its origin, then a quaternion that starts with the scalar part. */
final class FreeJoint {
    private FreeJoint() {}

    static Matrix3 rotation(double[] position) {
        Matrix3 axis = Matrix3.hat(Vector3.at(position, 4));
        return Matrix3.IDENTITY
                .plus(axis.times(2 * position[3]))
                .plus(axis.times(axis).times(2));
    }

    /** Returns the coordinates of a pose that is turned by less than half a revolution. */
    static double[] position(Vector3 origin, Matrix3 rotation) {
        double[] position = new double[7];
        origin.copyTo(position, 0);
        position[3] =
                Math.sqrt(1 + rotation.x().x() + rotation.y().y() + rotation.z().z()) / 2;
        rotation.vee().times(0.5 / position[3]).copyTo(position, 4);
        return position;
    }

    /** Returns where a point of the robot is. Its Jacobian tells, since turning the root moves it by ω × arm. */
    static Vector3 locate(double[] position, DMatrixRMaj jacobian) {
        int width = jacobian.numCols;
        Matrix3 transposed = new Matrix3(
                Vector3.at(jacobian.data, 3),
                Vector3.at(jacobian.data, width + 3),
                Vector3.at(jacobian.data, 2 * width + 3));
        return Vector3.at(position, 0).plus(rotation(position).times(transposed).vee());
    }
}
