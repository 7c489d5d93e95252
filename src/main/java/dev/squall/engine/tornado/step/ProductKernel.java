package dev.squall.engine.tornado.step;

import static dev.squall.engine.tornado.step.StepLayout.ORIGIN;

import uk.ac.manchester.tornado.api.KernelContext;

/** H times the operand. It reads only the columns of the rows that are listed, which are few. */
final class ProductKernel {
    static final int GROUP = 256;

    /** The rows of the product that one group takes. */
    static final int ROWS = 8;

    private static final int SLICES = GROUP / ROWS;

    private ProductKernel() {}

    /** Multiplies. The first product of a step, with {@code opening} 1, also forms the bounds from the state. */
    static void multiply(
            KernelContext context,
            double[] w,
            double[] columns,
            int[] list,
            int states,
            int depth,
            int s,
            int opening) {
        double[] shares = context.allocateDoubleLocalArray(2 * GROUP);
        int thread = context.localIdx;
        int row = context.groupIdx * ROWS + thread % ROWS;
        int h = ORIGIN + (states + depth) * s + row;
        int operand = State.OPERAND * s;
        int count = (int) w[State.COUNT];
        double free = 0.0;
        for (int j = thread / ROWS; j < opening * states; j += SLICES) {
            free += columns[ORIGIN + j * s + row] * w[State.START * s + j];
        }
        // Four columns at a time, so that their loads overlap. The list is padded with a row whose operand is zero.
        double sum = 0.0;
        for (int k = thread / ROWS; k < count; k += 4 * SLICES) {
            int j0 = list[k];
            int j1 = list[k + SLICES];
            int j2 = list[k + 2 * SLICES];
            int j3 = list[k + 3 * SLICES];
            sum += columns[h + j0 * s] * w[operand + j0]
                    + columns[h + j1 * s] * w[operand + j1]
                    + columns[h + j2 * s] * w[operand + j2]
                    + columns[h + j3 * s] * w[operand + j3];
        }
        shares[thread] = sum;
        shares[GROUP + thread] = free;
        context.localBarrier();
        if (thread < ROWS) {
            double product = 0.0;
            double response = 0.0;
            for (int slice = 0; slice < SLICES; slice++) {
                product += shares[slice * ROWS + thread];
                response += shares[GROUP + slice * ROWS + thread];
            }
            if (opening == 1) {
                double lower = w[State.BASE_LOWER * s + row];
                double upper = w[State.BASE_UPPER * s + row];
                w[State.FREE * s + row] = response;
                w[State.LOWER * s + row] = lower - response;
                w[State.UPPER * s + row] = upper - response;
            }
            w[State.PRODUCT * s + row] = product;
        }
    }
}
