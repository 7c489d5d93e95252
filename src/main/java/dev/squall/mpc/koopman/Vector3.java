package dev.squall.mpc.koopman;

/** A vector in space. */
public record Vector3(double x, double y, double z) {
    public static final Vector3 ZERO = new Vector3(0, 0, 0);
    public static final Vector3 X = new Vector3(1, 0, 0);
    public static final Vector3 Y = new Vector3(0, 1, 0);
    public static final Vector3 Z = new Vector3(0, 0, 1);

    /** Returns the three entries that start at an offset. */
    public static Vector3 at(double[] entries, int offset) {
        return new Vector3(entries[offset], entries[offset + 1], entries[offset + 2]);
    }

    public void copyTo(double[] entries, int offset) {
        entries[offset] = x;
        entries[offset + 1] = y;
        entries[offset + 2] = z;
    }

    public Vector3 plus(Vector3 other) {
        return new Vector3(x + other.x, y + other.y, z + other.z);
    }

    public Vector3 minus(Vector3 other) {
        return new Vector3(x - other.x, y - other.y, z - other.z);
    }

    public Vector3 times(double factor) {
        return new Vector3(factor * x, factor * y, factor * z);
    }

    public double dot(Vector3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public Vector3 cross(Vector3 other) {
        return new Vector3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    public Vector3 direction() {
        return times(1 / length());
    }

    Vector3 scaled(Vector3 factors) {
        return new Vector3(x * factors.x, y * factors.y, z * factors.z);
    }
}
