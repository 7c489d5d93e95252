package dev.squall.engine;

import dev.squall.qp.Certificates;
import java.util.Arrays;

/**
 * Turns a near-certificate into one whose sums cancel to round-off. It drops noise and wrong signs, then repeatedly makes
 * the least relative change that cancels the sums, which keeps zeros zero and seldom flips a sign.
 */
final class CertificateCleaner {
    private static final int ROUNDS = 4;
    private static final int REFINEMENTS = 2;
    private static final double REGULARISATION = 1e-13;

    /** An entry that one change shrinks by this factor was on its way to zero. */
    private static final double VANISHED = 1e-5;

    /** The penalty that keeps a zero entry of a ray zero. */
    private static final double FROZEN = 1e200;

    private final int n;
    private final int rows;
    private final CertificateSearch.Owner owner;
    private final double[] lower;
    private final double[] upper;
    private final double[] weight;
    private final LinearSystem system;
    private final Run run;
    private double[] lastTried = {};

    CertificateCleaner(Machine machine, CertificateSearch.Owner owner, double[] weight, Run run) {
        this.run = run;
        n = machine.variables();
        rows = machine.rows();
        this.owner = owner;
        lower = owner.lower();
        upper = owner.upper();
        this.weight = weight;
        system = new LinearSystem(machine);
    }

    /** Tells whether the owner accepts a cleaned copy of these multipliers. */
    boolean cleansMultipliers(double[] drift, double noise) {
        double[] y = withoutNoise(drift, rows, noise, -1);
        if (!isNew(y)) {
            return false;
        }
        for (int round = 0; round <= ROUNDS; round++) {
            system.multiply(y, y);
            double[] balanced = balancedByBounds(y);
            if (cancels(balanced) && support(balanced) < 0 && owner.acceptsMultipliers(balanced)) {
                return true;
            }
            if (round == ROUNDS || run.outOfTime() || !cancelColumns(y) || support(y) >= 0) {
                break;
            }
        }
        return false;
    }

    /** Tells whether the owner accepts a cleaned copy of this direction. */
    boolean cleansRay(double[] drift, double noise) {
        double[] d = withoutNoise(drift, n, noise, 1);
        if (!isNew(d)) {
            return false;
        }
        boolean[] held = new boolean[rows];
        for (int round = 0; round <= ROUNDS; round++) {
            for (int j = 0; j < n; j++) {
                d[j] = towardsBound(j, d[j]) ? 0 : d[j];
            }
            if (owner.acceptsRay(d)) {
                return true;
            }
            if (round == ROUNDS || run.outOfTime() || !cancelRows(d, held)) {
                break;
            }
        }
        return false;
    }

    /** Tells whether a candidate differs from the last one, as it does not when more noise drops nothing more. */
    private boolean isNew(double[] candidate) {
        boolean same = Arrays.equals(candidate, lastTried);
        lastTried = candidate.clone();
        return !same;
    }

    /** Copies the first entries, scaled to a largest of 1 when multiplied by the weights to this power, less the noise. */
    private double[] withoutNoise(double[] drift, int count, double noise, int power) {
        double[] sizes = new double[rows];
        Arrays.setAll(sizes, i -> i < count ? Math.abs(drift[i]) * Math.pow(weight[i], power) : 0);
        double largest = Arrays.stream(sizes).max().orElseThrow();
        double[] clean = new double[rows];
        Arrays.setAll(clean, i -> sizes[i] > noise * largest ? drift[i] / largest : 0);
        return clean;
    }

    /** Lets each variable's bound, where it has the right one, cancel its column exactly. */
    private double[] balancedByBounds(double[] y) {
        double[] balanced = y.clone();
        for (int j = 0; j < n; j++) {
            double needed = -system.byC[j];
            boolean cancels = Math.abs(needed) <= 1e-10 * system.termsC[j];
            balanced[j] = towardsBound(j, needed) && !cancels ? needed : 0;
        }
        return balanced;
    }

    /** Tells whether the columns may pass the owner's test, which costs far more. The products of the rows are current. */
    private boolean cancels(double[] y) {
        for (int j = 0; j < n; j++) {
            if (y[j] == 0 && Math.abs(system.byC[j]) > 2 * Certificates.CANCELLATION * system.termsC[j]) {
                return false;
            }
        }
        return true;
    }

    /** Returns the sum of multipliers times their bounds, which is negative for a certificate. */
    private double support(double[] y) {
        double sum = 0;
        for (int i = 0; i < rows; i++) {
            sum += y[i] == 0 ? 0 : y[i] * Rows.boundFor(y[i], lower[i], upper[i]);
        }
        return sum;
    }

    /** Makes the least relative change to y, whose products are current, that gives {@code G'y = 0}. */
    private boolean cancelColumns(double[] y) {
        double[] before = y.clone();
        double[] penalty = new double[rows];
        Arrays.setAll(penalty, i -> y[i] * y[i]);
        for (int j = 0; j < n; j++) {
            double terms = system.termsC[j] + Math.abs(y[j]);
            penalty[j] += terms > 0 ? REGULARISATION * terms * terms : 1;
        }
        if (!system.factor(false, penalty)) {
            return false;
        }
        double[] change = new double[rows];
        for (int pass = 0; pass < REFINEMENTS; pass++) {
            Arrays.setAll(change, j -> system.byC[j] + y[j]);
            system.solve(change);
            Arrays.setAll(y, i -> y[i] - before[i] * before[i] * change[i]);
            system.multiply(y, y);
        }
        Arrays.setAll(y, i -> towardsBound(i, y[i]) ? unlessVanished(y[i], before[i]) : 0);
        return true;
    }

    /** Makes the least relative change to d that gives {@code Pd = 0} and stills the rows that are, or were, in its way. */
    private boolean cancelRows(double[] d, boolean[] held) {
        double[] before = d.clone();
        system.multiply(d, d);
        double cost = 0;
        for (int j = 0; j < n; j++) {
            cost += Math.abs(d[j]) * system.termsP[j];
        }
        double unit = cost > 0 ? cost / n : 1;
        double[] penalty = new double[rows];
        for (int i = n; i < rows; i++) {
            held[i] |= towardsBound(i, system.byC[i]);
            penalty[i] = held[i] && system.termsC[i] > 0 ? unit / (system.termsC[i] * system.termsC[i]) : 0;
        }
        for (int j = 0; j < n; j++) {
            penalty[j] = d[j] == 0 ? FROZEN : n * REGULARISATION * unit / (d[j] * d[j]);
        }
        if (!system.factor(true, penalty)) {
            return false;
        }
        double[] change = new double[rows];
        for (int pass = 0; pass < REFINEMENTS; pass++) {
            Arrays.setAll(change, i -> i < n ? 0 : penalty[i] * system.byC[i]);
            system.multiply(d, change);
            Arrays.setAll(change, j -> system.byP[j] + system.byC[j]);
            system.solve(change);
            Arrays.setAll(d, j -> before[j] == 0 ? 0 : d[j] - change[j]);
            system.multiply(d, d);
        }
        Arrays.setAll(d, j -> unlessVanished(d[j], before[j]));
        return true;
    }

    private boolean towardsBound(int row, double value) {
        return value != 0 && Double.isFinite(Rows.boundFor(value, lower[row], upper[row]));
    }

    private static double unlessVanished(double value, double before) {
        return Math.abs(value) > VANISHED * Math.abs(before) ? value : 0;
    }
}
