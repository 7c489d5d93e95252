package dev.squall.engine.tornado.batch;

import static dev.squall.engine.batch.MemberRules.LOWER;
import static dev.squall.engine.batch.MemberRules.Q;
import static dev.squall.engine.batch.MemberRules.UPPER;
import static dev.squall.engine.tornado.batch.LoopKernels.GROUP;
import static dev.squall.engine.tornado.batch.LoopKernels.dot;

import dev.squall.engine.batch.MemberRules;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * Condenses each member's own model under the laws of the nominal one, which keep an unstable model's powers out. A work-group
 * carries the response of a stage's {@code [s; u]} to each variable, and in a last column its value when all are zero.
 */
final class CondenseKernel {
    private CondenseKernel() {}

    /** Returns the scratch space of one member: the responses, the cost's slopes along them, and the next stage's. */
    static int scratchLength(int n, int ns, int nu) {
        return 3 * (ns + nu) * (n + 1);
    }

    static void condense(
            KernelContext context,
            double[] w,
            double[] matrices,
            double[] table,
            double[] starts,
            DoubleArray models,
            double[] scratch,
            int s,
            int n,
            int m,
            int nx,
            int ns,
            int nu,
            int horizon) {
        int member = context.groupIdx;
        int lane = context.localIdx;
        int d = ns + nu;
        int columns = n + 1;
        int now = member * scratchLength(n, ns, nu);
        int slopes = now + d * columns;
        int next = slopes + d * columns;
        int at = OwnKernels.matricesAt(member, n, m);
        int base = member * MemberRules.pitch(n + m);
        int stageLength = (nu + d) * (d + 1);
        int rowsAt = 2 * (horizon + 2) + (horizon + 1) * stageLength;
        for (int e = lane; e < ns * columns; e += GROUP) {
            double start = starts[member * ns + e / columns];
            scratch[now + e] = e % columns == n ? start : 0.0;
        }
        // The table starts with a zero, which hides the count from TornadoVM: it would unroll the stages.
        for (int k = 0; k < horizon + 1 + (int) table[0]; k++) {
            int law = 2 * (horizon + 2) + k * stageLength;
            int first = (int) table[2 * k];
            int end = (int) table[2 * k + 2];
            int firstRow = (int) table[2 * k + 1];
            int endRow = (int) table[2 * k + 3];
            context.globalBarrier();
            for (int e = lane; e < nu * columns; e += GROUP) {
                int c = e % columns;
                int row = law + e / columns * (d + 1);
                double direct = table[row + ns + (c == n ? nu : Math.min(Math.max(c - first, 0), nu))];
                double acts = c == n ? 1.0 : Math.min(c - first, end - 1 - c) >= 0 ? 1.0 : 0.0;
                scratch[now + ns * columns + e] = acts * direct + dot(table, row, scratch, now + c, columns, ns);
            }
            context.globalBarrier();
            for (int e = lane; e < d * columns; e += GROUP) {
                int c = e % columns;
                int row = law + (nu + e / columns) * (d + 1);
                double gradient = table[row + d];
                scratch[slopes + e] = (c == n ? gradient : 0.0) + dot(table, row, scratch, now + c, columns, d);
            }
            for (int e = firstRow * n + lane; e < endRow * n; e += GROUP) {
                matrices[at + n * n + e] = dot(table, rowsAt + e / n * (d + 2), scratch, now + e % n, columns, d);
            }
            for (int i = firstRow + lane; i < endRow; i += GROUP) {
                int row = rowsAt + i * (d + 2);
                double value = dot(table, row, scratch, now + n, columns, d);
                w[LOWER * s + base + n + i] = table[row + d] - value;
                w[UPPER * s + base + n + i] = table[row + d + 1] - value;
            }
            for (int e = lane; e < ns * columns; e += GROUP) {
                int c = e % columns;
                int i = e / columns;
                int row = (member * nx + Math.min(i, nx - 1)) * (nx + nu + 1);
                double offset = models.get(row + nx + nu);
                double sum = c == n ? offset : 0.0;
                for (int t = 0; t < nx + nu; t++) {
                    sum += models.get(row + t) * scratch[now + (t < nx ? t : ns + t - nx) * columns + c];
                }
                double input = scratch[now + (ns + Math.max(i - nx, 0)) * columns + c];
                scratch[next + e] = i < nx ? sum : input;
            }
            context.globalBarrier();
            for (int e = lane; e < n * n; e += GROUP) {
                // Both halves of P take the same sum, so that it is symmetric exactly.
                int later = Math.max(e / n, e % n);
                double sum = along(scratch, now + later, slopes + Math.min(e / n, e % n), columns, later < end ? d : 0);
                double sofar = matrices[at + e];
                matrices[at + e] = (k == 0 ? 0.0 : sofar) + sum;
            }
            for (int j = lane; j < n; j += GROUP) {
                double sofar = w[Q * s + base + j];
                w[Q * s + base + j] = (k == 0 ? 0.0 : sofar) + along(scratch, now + j, slopes + n, columns, d);
            }
            context.globalBarrier();
            for (int e = lane; e < ns * columns; e += GROUP) {
                scratch[now + e] = scratch[next + e];
            }
        }
    }

    /** Multiplies two columns. */
    private static double along(double[] scratch, int a, int b, int pitch, int length) {
        double sum = 0.0;
        for (int k = 0; k < length; k++) {
            sum += scratch[a + k * pitch] * scratch[b + k * pitch];
        }
        return sum;
    }
}
