package dev.squall.mpc;

import static dev.squall.RandomProblems.filled;

import java.util.Arrays;
import java.util.Random;

/** Small models, and shorthand for matrices. */
final class Plants {
    static final double FREE = Double.POSITIVE_INFINITY;

    /** A double integrator: position and speed, with a period of 0.1. */
    static final Dynamics CART = Dynamics.of(new double[][] {{1, 0.1}, {0, 1}}, new double[][] {{0.005}, {0.1}});

    private Plants() {}

    /** The cart over 20 stages, with a force within 1. */
    static LinearMpc cart() {
        return LinearMpc.of(CART, Weights.of(diagonal(10, 1), diagonal(0.1)))
                .horizon(20)
                .inputBounds(vector(-1), vector(1));
    }

    /** The model x⁺ = ax + bu with weights q and r. */
    static LinearMpc scalar(double a, double b, double q, double r) {
        return LinearMpc.of(diagonal(a), diagonal(b), diagonal(q), diagonal(r));
    }

    static double[] vector(double... entries) {
        return entries;
    }

    static double[][] diagonal(double... entries) {
        double[][] matrix = new double[entries.length][entries.length];
        for (int i = 0; i < entries.length; i++) {
            matrix[i][i] = entries[i];
        }
        return matrix;
    }

    static double[] gaussian(Random random, int length, double size) {
        return random.doubles(length).map(_ -> size * random.nextGaussian()).toArray();
    }

    static double[][] gaussian(Random random, int rows, int columns, double size) {
        double[][] matrix = new double[rows][];
        Arrays.setAll(matrix, _ -> gaussian(random, columns, size));
        return matrix;
    }

    /** Returns a full positive definite matrix. */
    static double[][] weight(Random random, int n, double size) {
        double[][] matrix = diagonal(filled(n, size));
        double[] v = gaussian(random, n, 1);
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                matrix[i][j] += size * v[i] * v[j];
            }
        }
        return matrix;
    }
}
