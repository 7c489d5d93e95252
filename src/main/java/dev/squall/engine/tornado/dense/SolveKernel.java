package dev.squall.engine.tornado.dense;

import static dev.squall.engine.tornado.dense.CholeskyKernels.PANEL;
import static dev.squall.engine.tornado.dense.Layout.ORIGIN;
import static dev.squall.engine.tornado.machine.Sizes.VARIABLES;

import dev.squall.engine.Op;
import uk.ac.manchester.tornado.api.KernelContext;

/** {@link Op.Solve} by substitution, in one group. Nothing is inverted, so it is backward stable. */
final class SolveKernel {
    static final int GROUP = 256;

    private static final int SHARE = PANEL * PANEL / GROUP;

    private SolveKernel() {}

    /** Goes down the panels with L and back up with L'. Both are stored by columns, so one loop serves. */
    static void solve(KernelContext context, double[] w, double[] tall, double[] diagonal, int x, int height) {
        double[] block = context.allocateDoubleLocalArray(PANEL * PANEL);
        double[] solved = context.allocateDoubleLocalArray(PANEL);
        double[] loaded = new double[SHARE];
        int n = (int) w[VARIABLES];
        int thread = context.localIdx;
        int own = thread % PANEL;
        int panels = (n + PANEL - 1) / PANEL;
        for (int visit = 0; visit < 2 * panels; visit++) {
            int backward = visit / panels;
            int panel = PANEL * Math.min(visit, 2 * panels - 1 - visit);
            double known = w[x + panel + own];
            for (int k = 0; k < SHARE; k++) {
                loaded[k] = diagonal[panel * PANEL + k * GROUP + thread];
            }
            for (int k = 0; k < SHARE; k++) {
                block[k * GROUP + thread] = loaded[k];
            }
            context.localBarrier();
            double rest = panel + own < n ? known : 0.0;
            double reciprocal = block[own * PANEL + own];
            for (int step = 0; step < PANEL; step++) {
                int j = step + backward * (PANEL - 1 - 2 * step);
                double entry = block[j * PANEL + own];
                if (thread == j) {
                    solved[j] = rest * reciprocal;
                }
                context.localBarrier();
                rest -= entry * solved[j];
            }
            if (thread < Math.min(PANEL, n - panel)) {
                w[x + panel + thread] = solved[thread];
            }
            int end = backward == 0 ? n : panel;
            for (int i = (1 - backward) * (panel + PANEL) + thread; i < end; i += GROUP) {
                double value = w[x + i];
                for (int j = 0; j < PANEL; j++) {
                    value -= tall[ORIGIN + (panel + j) * height + i] * solved[j];
                }
                w[x + i] = value;
            }
            context.globalBarrier();
        }
    }
}
