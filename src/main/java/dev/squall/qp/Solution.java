package dev.squall.qp;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The immutable result of a solve. Multipliers satisfy {@code Px + q + A'y + z = 0}; each is negative at a lower bound
 * and positive at an upper one.
 */
public final class Solution {
    /**
     * What a solve found, apart from its vectors.
     *
     * @param method the method that produced the point, never {@code AUTO}
     * @param iterations those of both methods together
     * @param primalResidual the largest violation of a hard row or a bound
     * @param dualResidual the largest entry of {@code Px + q + A'y + z} in magnitude
     * @param gap the duality gap
     */
    public record Summary(
            Status status,
            Method method,
            int iterations,
            double objective,
            double primalResidual,
            double dualResidual,
            double gap) {}

    private final Summary summary;
    private final double[] x;
    private final double[] y;
    private final double[] z;
    private final double @Nullable [] certificate;

    public Solution(Summary summary, double[] x, double[] y, double[] z, double @Nullable [] certificate) {
        this.summary = summary;
        this.x = x.clone();
        this.y = y.clone();
        this.z = z.clone();
        this.certificate = certificate == null ? null : certificate.clone();
    }

    public Summary summary() {
        return summary;
    }

    public Status status() {
        return summary.status();
    }

    public double objective() {
        return summary.objective();
    }

    public int iterations() {
        return summary.iterations();
    }

    public double[] x() {
        return x.clone();
    }

    /** Returns the multipliers of the rows. */
    public double[] y() {
        return y.clone();
    }

    /** Returns the multipliers of the variables' bounds. */
    public double[] z() {
        return z.clone();
    }

    /**
     * Returns the proof of an infeasible or unbounded status, scaled to a largest entry of 1. For an unbounded problem
     * it is the ray. For an infeasible one it has a multiplier for each row and then, if the problem has bounds, one for
     * each variable.
     */
    public Optional<double[]> certificate() {
        return Optional.ofNullable(certificate).map(double[]::clone);
    }

    @Override
    public String toString() {
        return summary.toString();
    }
}
