package dev.squall.mpc.koopman;

/** A 3 by 3 matrix, by its columns. */
public record Matrix3(Vector3 x, Vector3 y, Vector3 z) {
    public static final Matrix3 IDENTITY = new Matrix3(Vector3.X, Vector3.Y, Vector3.Z);

    /** Returns the matrix whose product with any b is {@code a × b}. */
    public static Matrix3 hat(Vector3 a) {
        return new Matrix3(a.cross(Vector3.X), a.cross(Vector3.Y), a.cross(Vector3.Z));
    }

    /** Returns the matrix whose columns are stacked from an offset on. */
    public static Matrix3 at(double[] entries, int offset) {
        return new Matrix3(
                Vector3.at(entries, offset), Vector3.at(entries, offset + 3), Vector3.at(entries, offset + 6));
    }

    /** Stacks the columns from an offset on. */
    public void copyTo(double[] entries, int offset) {
        x.copyTo(entries, offset);
        y.copyTo(entries, offset + 3);
        z.copyTo(entries, offset + 6);
    }

    /** Returns the vector whose {@link #hat} is this matrix's skew-symmetric part. */
    public Vector3 vee() {
        return new Vector3(y.z() - z.y(), z.x() - x.z(), x.y() - y.x()).times(0.5);
    }

    public Matrix3 plus(Matrix3 other) {
        return new Matrix3(x.plus(other.x), y.plus(other.y), z.plus(other.z));
    }

    public Matrix3 times(double factor) {
        return new Matrix3(x.times(factor), y.times(factor), z.times(factor));
    }

    public Vector3 times(Vector3 a) {
        return x.times(a.x()).plus(y.times(a.y())).plus(z.times(a.z()));
    }

    public Matrix3 times(Matrix3 other) {
        return new Matrix3(times(other.x), times(other.y), times(other.z));
    }

    public Matrix3 transposed() {
        return new Matrix3(
                new Vector3(x.x(), y.x(), z.x()), new Vector3(x.y(), y.y(), z.y()), new Vector3(x.z(), y.z(), z.z()));
    }

    public Matrix3 inverse() {
        return new Matrix3(y.cross(z), z.cross(x), x.cross(y)).transposed().times(1 / determinant());
    }

    double determinant() {
        return x.dot(y.cross(z));
    }

    Vector3 column(int index) {
        return index == 0 ? x : index == 1 ? y : z;
    }
}
