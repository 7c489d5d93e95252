package dev.squall.engine.tornado.step;

import dev.squall.engine.tornado.Routine;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** What comes from the host and goes back, a thread for each row. */
final class MailKernels {
    static final int GROUP = 64;

    private MailKernels() {}

    static void receive(KernelContext context, double[] w, DoubleArray vectors, int s) {
        int i = context.globalIdx;
        double[] loaded = new double[State.RECEIVED];
        for (int k = 0; k < State.RECEIVED; k++) {
            loaded[k] = vectors.get(k * s + i);
        }
        for (int k = 0; k < State.RECEIVED; k++) {
            w[(State.BASE_LOWER + k) * s + i] = loaded[k];
        }
    }

    /** Sends the registers, then the value of each input's row and the multiplier of each other row. */
    static void send(KernelContext context, double[] w, DoubleArray outbox, int inputs, int s) {
        int i = context.globalIdx;
        double register = w[Math.min(i, State.REPORTED)];
        double value = w[State.FREE * s + i] + w[State.VALUE * s + i];
        double y = w[State.Y * s + i];
        outbox.set(State.REPORTED + i, i < inputs ? value : y);
        if (i == 0) {
            Routine.countRun(outbox);
        }
        if (Math.min(i - State.SETTINGS, State.REPORTED - 1 - i) >= 0) {
            outbox.set(i, register);
        }
    }
}
