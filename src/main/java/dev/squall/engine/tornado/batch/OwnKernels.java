package dev.squall.engine.tornado.batch;

import static dev.squall.engine.MemberJudge.FAILED;
import static dev.squall.engine.batch.MemberRules.CY;
import static dev.squall.engine.batch.MemberRules.LARGEST;
import static dev.squall.engine.batch.MemberRules.PX;
import static dev.squall.engine.batch.MemberRules.REFUSED;
import static dev.squall.engine.batch.MemberRules.X;
import static dev.squall.engine.batch.MemberRules.Y;
import static dev.squall.engine.tornado.batch.BatchLayout.ORIGIN;
import static dev.squall.engine.tornado.batch.BatchLayout.PULL;
import static java.lang.Math.abs;

import dev.squall.engine.batch.BatchMachine;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.RowTable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The work on a member that has its own P, A and A', by one work-group with a thread for each variable. */
final class OwnKernels {
    static final int GROUP = 64;
    static final int MOST_ROWS = 512;

    /** Asymmetry up to this share of P's largest entry is round-off. */
    private static final double ASYMMETRY = 1e-13;

    private OwnKernels() {}

    /** Returns where a member's P starts in the array of matrices. A follows it, and then A'. All go by rows. */
    static int matricesAt(int member, int n, int m) {
        return ORIGIN + member * n * (n + 2 * m);
    }

    static void receive(KernelContext context, double[] matrices, DoubleArray inbox, int n, int m) {
        int member = context.groupIdx;
        for (int k = context.localIdx; k < n * (n + m); k += GROUP) {
            matrices[matricesAt(member, n, m) + k] = inbox.get(member * n * (n + m) + k);
        }
    }

    /** Checks a member's P and A, averages P with its transpose, forms A' and weighs the rows. */
    static void setUp(KernelContext context, double[] w, double[] table, double[] matrices, int s, int n, int m) {
        double[] shares = context.allocateDoubleLocalArray(3 * GROUP);
        int lane = context.localIdx;
        int at = matricesAt(context.groupIdx, n, m);
        int base = context.groupIdx * MemberRules.pitch(n + m);
        double largest = 0.0;
        double skew = 0.0;
        double total = 0.0;
        for (int k = lane; k < n * n; k += GROUP) {
            int image = k % n * n + k / n;
            if (image <= k) {
                double below = matrices[at + k];
                double above = matrices[at + image];
                double mean = 0.5 * below + 0.5 * above;
                matrices[at + k] = mean;
                matrices[at + image] = mean;
                largest = Math.max(largest, abs(mean));
                skew = Math.max(skew, abs(below - above));
                total += abs(below) + abs(above);
            }
        }
        for (int k = lane; k < m * n; k += GROUP) {
            double entry = matrices[at + n * n + k];
            matrices[at + n * (n + m) + k % n * m + k / n] = entry;
            total += abs(entry);
        }
        shares[lane] = largest;
        shares[GROUP + lane] = skew;
        shares[2 * GROUP + lane] = total;
        context.globalBarrier();
        context.localBarrier();
        for (int other = 0; other < GROUP; other++) {
            largest = Math.max(largest, shares[other]);
            skew = Math.max(skew, shares[GROUP + other]);
            total += shares[2 * GROUP + other];
        }
        for (int i = lane; i < n + m; i += GROUP) {
            RowTable.weigh(table, s, base + i, matrices, at, n, i, largest);
        }
        if (lane == 0) {
            double symmetric = skew <= ASYMMETRY * largest ? largest : REFUSED;
            w[base + LARGEST] = total < FAILED ? symmetric : REFUSED;
        }
    }

    /**
     * Inverts a member's K in local memory and runs a block on it. With {@code testing} 1 it takes every member in place
     * of the ordered ones, and only refuses those whose P is not clearly convex: the same elimination shows that.
     */
    static void iterate(
            KernelContext context,
            double[] w,
            double[] table,
            double[] matrices,
            DoubleArray orders,
            int s,
            int n,
            int m,
            int first,
            int testing) {
        double[] k = context.allocateDoubleLocalArray(n * n);
        double[] pulls = context.allocateDoubleLocalArray(n + m);
        double[] column = context.allocateDoubleLocalArray(GROUP);
        double[] moves = context.allocateDoubleLocalArray(GROUP);
        int lane = context.localIdx;
        int member = testing == 1 ? context.groupIdx : Orders.member(orders, context.groupIdx);
        int active = member < 0 ? 0 : 1;
        double rho = Orders.value(orders, context.groupIdx);
        int at = matricesAt(Math.max(member, 0), n, m);
        int base = Math.max(member, 0) * MemberRules.pitch(n + m);
        int j = Math.min(lane, n - 1);
        double largest = w[base + LARGEST];

        for (int i = lane; i < n + m; i += GROUP) {
            double shift = largest > 0.0 ? RowTable.CONVEXITY * largest : 1.0;
            pulls[i] = testing == 1 ? shift : rho * RowTable.diagonal(table, s, base + i, n, i);
        }
        context.localBarrier();
        for (int entry = lane; entry < active * n * n; entry += GROUP) {
            double sum = matrices[at + entry] + (entry / n == entry % n ? pulls[entry % n] : 0.0);
            for (int i = n; i < n + m * (1 - testing); i++) {
                sum += pulls[i] * matrices[at + i * n + entry / n] * matrices[at + i * n + entry % n];
            }
            k[entry] = sum;
        }
        context.localBarrier();

        // Sweeping every pivot leaves minus the inverse.
        double failures = 0.0;
        for (int pivot = 0; pivot < active * n; pivot++) {
            column[lane] = k[pivot * n + j];
            context.localBarrier();
            double reciprocal = 1.0 / column[pivot];
            failures += column[pivot] > 0.0 ? 0.0 : 1.0;
            for (int entry = lane; entry < n * n; entry += GROUP) {
                double down = column[entry / n];
                double across = column[entry % n];
                double old = k[entry];
                double left = entry / n == pivot ? -1.0 : down;
                double right = entry % n == pivot ? -1.0 : across;
                double kept = (entry / n - pivot) * (entry % n - pivot) == 0 ? 0.0 : old;
                k[entry] = kept - left * right * reciprocal;
            }
            context.localBarrier();
        }
        if (testing * (lane == 0 ? 1 : 0) == 1) {
            w[base + LARGEST] = failures > 0.0 ? REFUSED : largest;
        }

        for (int i = lane; i < n + m; i += GROUP) {
            pulls[i] = w[PULL * s + base + i];
        }
        context.localBarrier();
        int steps = active * (1 - testing) * BatchMachine.STEPS;
        for (int step = 0; step < steps; step++) {
            double force = pulls[j];
            for (int i = n; i < n + m; i++) {
                force += matrices[at + i * n + j] * pulls[i];
            }
            column[lane] = force;
            context.localBarrier();
            double move = 0.0;
            for (int i = 0; i < n; i++) {
                move -= k[i * n + j] * column[i];
            }
            moves[lane] = move;
            context.localBarrier();
            for (int i = first + lane; i < n + m; i += GROUP) {
                double along = 0.0;
                for (int c = 0; c < n * Math.min(m, 1); c++) {
                    along += matrices[at + n * (n + m) + c * m + Math.max(i - n, 0)] * moves[c];
                }
                double moved = i < n ? move : along;
                pulls[i] = MemberKernels.step(w, s, base + i, table, s, base + i, rho, moved);
            }
            context.localBarrier();
        }
        if (lane < n * Math.min(steps, 1)) {
            w[X * s + base + lane] += moves[lane];
        }
    }

    /** Forms Px, Ax and A'y at a member's point. */
    static void evaluate(
            KernelContext context, double[] w, double[] matrices, DoubleArray orders, int s, int n, int m) {
        int member = Orders.member(orders, context.groupIdx);
        int active = member < 0 ? 0 : 1;
        int at = matricesAt(member, n, m);
        int base = member * MemberRules.pitch(n + m);
        for (int j = context.localIdx; j < active * n; j += GROUP) {
            double px = dot(matrices, at + j, n, w, X * s + base, n);
            double cy = dot(matrices, at + n * n + j, n, w, Y * s + base + n, m);
            w[PX * s + base + j] = px;
            w[CY * s + base + j] = cy;
        }
        for (int i = context.localIdx; i < active * m; i += GROUP) {
            w[X * s + base + n + i] = dot(matrices, at + n * (n + m) + i, m, w, X * s + base, n);
        }
    }

    private static double dot(double[] matrices, int columnAt, int pitch, double[] w, int vectorAt, int length) {
        double sum = 0.0;
        for (int k = 0; k < length; k++) {
            sum += matrices[columnAt + k * pitch] * w[vectorAt + k];
        }
        return sum;
    }
}
