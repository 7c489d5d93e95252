package dev.squall.engine.tornado.step;

import static dev.squall.engine.tornado.dense.TileProduct.ENTRIES;
import static dev.squall.engine.tornado.dense.TileProduct.TILE;
import static dev.squall.engine.tornado.step.StepLayout.ORIGIN;
import static dev.squall.engine.tornado.step.StepLayout.TABLE_AT;

import dev.squall.engine.tornado.dense.TileProduct;
import dev.squall.qp.StoppingRule;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** From the stages to S, G, H and the measures of each row. */
final class CondenseKernels {
    static final int GROUP = 64;

    private static final int AT_ONCE = 24;

    private CondenseKernels() {}

    /** Closes the loop: a group writes a column of the map from a stage's state and variables to the next state and its rows. */
    static void close(
            KernelContext context, DoubleArray staged, double[] maps, int states, int inputs, int stages, int height) {
        int width = states + inputs;
        int j = context.groupIdx % width;
        int at = StepLayout.stageAt(context.groupIdx / width, stages, (inputs + height) * width);
        for (int i = context.localIdx; i < height; i += GROUP) {
            int rowAt = at + (inputs + i) * width;
            double direct = staged.get(rowAt + j);
            double throughInputs = 0.0;
            for (int k = 0; k < inputs; k++) {
                throughInputs += staged.get(rowAt + states + k) * staged.get(at + k * width + j);
            }
            maps[context.groupIdx * height + i] = j < states ? direct - throughInputs : throughInputs;
        }
    }

    /** Each group carries the response to one state or variable along the horizon, and so writes a column of S or G. */
    static void respond(
            KernelContext context,
            DoubleArray staged,
            double[] maps,
            double[] columns,
            double[] carried,
            int states,
            int stages,
            int height,
            int width,
            int s) {
        int cause = context.groupIdx;
        int own = 2 * states * cause;
        int columnAt = ORIGIN + cause * s;
        for (int i = context.localIdx; i < states; i += GROUP) {
            carried[own + i] = i == cause ? 1.0 : 0.0;
        }
        for (int i = (int) staged.get(TABLE_AT + 2 * stages + 1) + context.localIdx; i < s; i += GROUP) {
            columns[columnAt + i] = 0.0;
        }
        context.globalBarrier();
        for (int k = 0; k < stages; k++) {
            int variable = cause - states - (int) staged.get(TABLE_AT + 2 * k);
            int beyond = cause - states - (int) staged.get(TABLE_AT + 2 * k + 2);
            int firstRow = (int) staged.get(TABLE_AT + 2 * k + 1);
            int end = states + (int) staged.get(TABLE_AT + 2 * k + 3) - firstRow;
            int at = k * width * height;
            int from = own + (k & 1) * states;
            int to = own + (1 - (k & 1)) * states;
            int reached = variable < 0 ? states : 0;
            for (int top = 0; top < height; top += GROUP) {
                int i = top + context.localIdx;
                int rowAt = at + Math.min(i, height - 1);
                double sum = carry(context, maps, rowAt, height, carried, from, reached);
                if (Math.min(variable, -1 - beyond) >= 0) {
                    sum = maps[rowAt + (states + variable) * height];
                }
                if (i < states) {
                    carried[to + i] = sum;
                }
                if (Math.min(i - states, end - 1 - i) >= 0) {
                    columns[columnAt + firstRow + i - states] = sum;
                }
            }
            context.globalBarrier();
        }
    }

    /**
     * Multiplies a row of a map by the carried state. Every thread must call it. The state passes through local memory,
     * or the compiler would move each load of the map down to its use, and wait for them one by one.
     */
    private static double carry(
            KernelContext context, double[] maps, int at, int height, double[] carried, int from, int length) {
        double[] state = context.allocateDoubleLocalArray(GROUP);
        double[] entries = new double[AT_ONCE];
        int thread = context.localIdx;
        double sum = 0.0;
        for (int first = 0; first < length; first += AT_ONCE) {
            double own = carried[from + Math.min(first + thread, length - 1)];
            for (int k = 0; k < AT_ONCE; k++) {
                entries[k] = maps[at + Math.min(first + k, length - 1) * height];
            }
            context.localBarrier();
            state[thread] = first + thread < length ? own : 0.0;
            context.localBarrier();
            for (int k = 0; k < AT_ONCE; k++) {
                sum += entries[k] * state[k];
            }
        }
        return sum;
    }

    /** Forms a tile of H. */
    static void correlate(
            KernelContext context, DoubleArray staged, double[] columns, double[] w, int states, int depth, int s) {
        int top = context.groupIdx % (s / TILE) * TILE;
        int left = context.groupIdx / (s / TILE) * TILE;
        int g = ORIGIN + states * s;
        double scale = staged.get(0);
        double[] sums = TileProduct.multiply(context, columns, g + top, g + left, s, depth, false, w, 0);
        for (int entry = 0; entry < ENTRIES; entry++) {
            int j = left + TileProduct.down(context, entry);
            columns[g + (depth + j) * s + top + TileProduct.across(context, entry)] = sums[entry] / scale;
        }
    }

    /** Measures a row. */
    static void measure(
            KernelContext context, DoubleArray staged, double[] columns, double[] w, int states, int depth, int s) {
        int i = context.globalIdx;
        int g = ORIGIN + states * s;
        double largest = 0.0;
        for (int j = 0; j < depth; j++) {
            largest = Math.max(largest, Math.abs(columns[g + j * s + i]));
        }
        double scale = staged.get(0);
        double diagonal = columns[g + (depth + i) * s + i];
        w[State.SIZE * s + i] = StoppingRule.leastScale(largest);
        w[State.LENGTH * s + i] = Math.sqrt(scale * diagonal);
        w[State.WEIGHT * s + i] = diagonal > 0.0 ? 1.0 / diagonal : 0.0;
        if (i == 0) {
            w[State.SCALE] = scale;
        }
    }
}
