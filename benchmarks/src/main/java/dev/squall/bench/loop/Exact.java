package dev.squall.bench.loop;

import dev.squall.mpc.Condensed;
import dev.squall.qp.Matrix;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A run under the optimal inputs. Squall proposes each, so that no peer is needed, and it is believed only if it meets
 * the optimality conditions as computed here.
 *
 * @param counted the steps whose times count: those with an active limit, or all if none has one, but not the first
 * @param changes whether the matrices change from step to step
 */
record Exact(double cost, BitSet counted, boolean changes) {
    static final Settings SETTINGS =
            Settings.defaults().withDevice("cpu").withThreads(2).withTolerance(1e-8);

    private static final double ALLOWED_VIOLATION = 1e-6;

    /** Runs a loop that has the exact settings. */
    static Exact of(Loop loop) {
        double[] input = loop.restart();
        BitSet counted = new BitSet();
        Matrix rows = null;
        boolean changes = false;
        double cost = 0;
        for (int step = 0; step < loop.steps(); step++) {
            Condensed solved = solve(loop, step, input);
            counted.set(step, step > 0 && !zeroIsFeasible(solved.qp()));
            double violation = violation(solved.qp(), solved.variables(), solved.multipliers());
            if (!(violation <= ALLOWED_VIOLATION)) {
                throw new IllegalStateException("the reference is " + violation + " from optimal at step " + step);
            }
            changes |= rows != null && !rows.equals(solved.qp().a());
            rows = solved.qp().a();
            cost += loop.apply(step, input);
        }
        if (counted.isEmpty()) {
            counted.set(1, loop.steps());
        }
        return new Exact(cost, counted, changes);
    }

    /** Measures and controls, and returns the step's problem. */
    static Condensed solve(Loop loop, int step, double[] input) {
        loop.measure(step);
        Status status = loop.control(input);
        if (status != Status.SOLVED) {
            throw new IllegalStateException("the reference ends as " + status + " at step " + step);
        }
        return loop.condensed();
    }

    static boolean zeroIsFeasible(Qp qp) {
        return Arrays.stream(qp.l()).allMatch(lower -> lower <= 0)
                && Arrays.stream(qp.u()).allMatch(upper -> upper >= 0);
    }

    /** Returns the largest entry of Px + A'y and of Ax − clip(Ax + y), for a diagonal P, relative to the largest of x. */
    private static double violation(Qp qp, double[] x, double[] y) {
        double size = Arrays.stream(x).map(Math::abs).max().orElseThrow();
        double[] slope = new double[x.length];
        Arrays.setAll(slope, j -> qp.p().get(j, j) * x[j]);
        double[] lower = qp.l();
        double[] upper = qp.u();
        double[] row = new double[x.length];
        double worst = 0;
        for (int i = 0; i < y.length; i++) {
            double value = 0;
            if (size > 0 || y[i] != 0) {
                qp.a().copyRow(i, row, 0);
                for (int j = 0; j < x.length; j++) {
                    value += row[j] * x[j];
                    slope[j] += row[j] * y[i];
                }
            }
            worst = Math.max(worst, Math.abs(value - Math.clamp(value + y[i], lower[i], upper[i])));
        }
        return Arrays.stream(slope).map(Math::abs).reduce(worst, Math::max) / Math.max(1, size);
    }
}
