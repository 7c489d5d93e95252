package dev.squall.mpc.koopman;

import dev.squall.mpc.Limit;
import org.ejml.data.DMatrixRMaj;

/** The largest magnitude, along each axis, of a quadrotor's position and velocity in the world and of its body rate. */
public record Envelope(Vector3 position, Vector3 velocity, Vector3 rate) {
    private static final int ROWS = 9;

    /** Returns the limit at an attitude, where it is linear in the lifted state, for positions lifted from an origin. */
    Limit around(Vector3 origin, Matrix3 rotation) {
        DMatrixRMaj rows = new DMatrixRMaj(ROWS, Lift.STATES);
        Matrix3 toBody = rotation.transposed();
        for (int i = 0; i < 3; i++) {
            Vector3 axis = Matrix3.IDENTITY.column(i);
            toBody.column(i).copyTo(rows.data, rows.getIndex(i, Lift.P));
            toBody.column(i).copyTo(rows.data, rows.getIndex(3 + i, Lift.Y));
            rotation.times(Matrix3.hat(axis.times(0.5))).copyTo(rows.data, rows.getIndex(6 + i, Lift.TURNING));
        }
        return Limit.onStates(rows, corner(origin, -1), corner(origin, 1));
    }

    private double[] corner(Vector3 origin, double sign) {
        double[] corner = new double[ROWS];
        new Matrix3(position.times(sign).minus(origin), velocity.times(sign), rate.times(sign)).copyTo(corner, 0);
        return corner;
    }
}
