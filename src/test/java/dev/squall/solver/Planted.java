package dev.squall.solver;

import static dev.squall.RandomProblems.dot;

import dev.squall.qp.Qp;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.Random;

/**
 * A random problem built around a known optimum, certificate of infeasibility or ray. P may be singular or zero; rows
 * may be sparse, single, repeated or dependent, active with a zero multiplier, and are scaled over eight decades.
 *
 * @param objective the optimum, if the status is {@code SOLVED}
 */
record Planted(Qp qp, Status status, double objective) {
    private static final double INF = Double.POSITIVE_INFINITY;

    static Planted of(long seed, int mostVariables) {
        Random random = new Random(new Random(seed).nextLong() ^ (seed * 0x9E3779B97F4A7C15L));
        Status status = new Status[] {Status.SOLVED, Status.INFEASIBLE, Status.UNBOUNDED}[Math.floorMod(seed, 3)];
        int n = 2 + random.nextInt(mostVariables - 1);
        return new Builder(random, n, 2 + random.nextInt(2 * n)).build(status);
    }

    private static final class Builder {
        private final Random random;
        private final int n;
        private final int m;

        /** The rows, then the identity for the bounds. Entries are small integers, so that planted sums are exact. */
        private final double[][] g;

        private final double[][] root;
        private final double[] lower;
        private final double[] upper;
        private final double[] x;
        private final double[] y;
        private final double[] q;

        Builder(Random random, int n, int m) {
            this.random = random;
            this.n = n;
            this.m = m;
            double density = random.nextBoolean() ? 1 : 0.3;
            g = new double[m + n][n];
            for (int i = 0; i < m; i++) {
                g[i] = i > 0 && random.nextInt(8) == 0
                        ? combined(g[random.nextInt(i)], g[random.nextInt(i)])
                        : integers(density);
            }
            for (int j = 0; j < n; j++) {
                g[m + j][j] = 1;
            }
            root = new double[random.nextBoolean() ? n + 2 : random.nextInt(n)][];
            Arrays.setAll(root, _ -> integers(density));
            x = random.doubles(n).map(_ -> random.nextGaussian()).toArray();
            lower = new double[m + n];
            upper = new double[m + n];
            y = new double[m + n];
            q = new double[n];
        }

        Planted build(Status status) {
            double[] ray = integers(0.7);
            int pivot = random.nextInt(n);
            ray[pivot] = 1;
            if (status == Status.UNBOUNDED) {
                Arrays.stream(root).forEach(row -> row[pivot] -= dot(row, ray));
                Arrays.stream(g, 0, m).filter(_ -> random.nextBoolean()).forEach(row -> row[pivot] -= dot(row, ray));
            }
            boolean bounds = random.nextBoolean();
            for (int i = 0; i < m + n; i++) {
                plantRow(i, i < m || bounds);
            }
            double[][] p = new double[n][n];
            for (int j = 0; j < n; j++) {
                for (double[] row : root) {
                    addTo(p[j], row[j], row);
                }
                addTo(q, -x[j], p[j]);
            }
            for (int i = 0; i < m + n; i++) {
                addTo(q, -y[i], g[i]);
            }
            double objective = dot(q, x)
                    + Arrays.stream(root)
                            .mapToDouble(row -> dot(row, x) * dot(row, x) / 2)
                            .sum();
            if (status == Status.INFEASIBLE) {
                contradict();
            } else if (status == Status.UNBOUNDED) {
                open(ray);
            }
            return new Planted(scaled(p), status, objective);
        }

        private void plantRow(int i, boolean constrained) {
            double value = dot(g[i], x);
            lower[i] = constrained && random.nextBoolean() ? value - 0.1 - 5 * random.nextDouble() : -INF;
            upper[i] = constrained && random.nextBoolean() ? value + 0.1 + 5 * random.nextDouble() : INF;
            double multiplier = random.nextInt(4) == 0 ? 0 : Math.abs(random.nextGaussian());
            switch (constrained ? random.nextInt(7) : -1) {
                case 0 -> {
                    lower[i] = value;
                    y[i] = -multiplier;
                }
                case 1 -> {
                    upper[i] = value;
                    y[i] = multiplier;
                }
                case 2 -> {
                    lower[i] = value;
                    upper[i] = value;
                    y[i] = random.nextGaussian();
                }
                default -> {}
            }
        }

        /** Makes the first row demand more than a combination of the others allows. */
        private void contradict() {
            Arrays.fill(g[0], 0);
            double most = 0;
            double scale = 1;
            for (int i = 1; i < m + n; i++) {
                double weight = random.nextInt(5) - 2;
                double bound = weight > 0 ? upper[i] : lower[i];
                if (weight != 0 && Double.isFinite(bound) && random.nextBoolean()) {
                    addTo(g[0], weight, g[i]);
                    most += weight * bound;
                    scale += Math.abs(weight) * Math.max(Math.abs(bound), 5);
                }
            }
            lower[0] = most + scale * Math.pow(10, -2 * random.nextDouble());
            upper[0] = random.nextBoolean() ? lower[0] : INF;
        }

        /** Removes the bounds in the ray's way, and tilts the cost down it. */
        private void open(double[] ray) {
            for (int i = 0; i < m + n; i++) {
                upper[i] = dot(g[i], ray) > 0 ? INF : upper[i];
                lower[i] = dot(g[i], ray) < 0 ? -INF : lower[i];
            }
            addTo(q, -dot(q, ray) / dot(ray, ray) - 0.1 - random.nextDouble(), ray);
        }

        private Qp scaled(double[][] p) {
            for (int i = 0; i < m; i++) {
                double factor = Math.pow(10, 8 * random.nextDouble() - 4);
                g[i] = Arrays.stream(g[i]).map(entry -> entry * factor).toArray();
                lower[i] *= factor;
                upper[i] *= factor;
            }
            return Qp.of(p, q)
                    .withRows(Arrays.copyOf(g, m), Arrays.copyOf(lower, m), Arrays.copyOf(upper, m))
                    .withBounds(Arrays.copyOfRange(lower, m, m + n), Arrays.copyOfRange(upper, m, m + n));
        }

        private double[] integers(double density) {
            return random.doubles(n)
                    .map(draw -> draw < density ? random.nextInt(11) - 5 : 0)
                    .toArray();
        }

        private double[] combined(double[] first, double[] second) {
            double[] row = first.clone();
            addTo(row, random.nextInt(2), second);
            return row;
        }

        private static void addTo(double[] target, double factor, double[] source) {
            Arrays.setAll(target, j -> target[j] + factor * source[j]);
        }
    }
}
