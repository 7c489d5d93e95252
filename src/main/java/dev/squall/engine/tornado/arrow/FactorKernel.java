package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.tornado.arrow.Script.LANES;

import dev.squall.engine.tornado.Routine;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Left-looking Cholesky on tiles. A slot works on four tiles, one in each lane, and a thread keeps one row of a lane in
 * registers, or of {@code depth} lanes. In each round, every lane subtracts a product A B' from its tile, where B is common
 * to a pair of lanes. A round that closes a column has the diagonal tile in lane 0. It factors that as L L', and multiplies
 * every lane by L⁻ᵀ through substitution.
 *
 * <p>Rows stay in registers only while the compiler unrolls every loop over a tile, so those loops must stay short.
 * TornadoVM misplaces a local array that is passed to a method, so each method allocates its own.
 */
final class FactorKernel {
    /** A lane's order starts with 1 if the lane starts from zeros, and 0 if it keeps its tile. */
    static final int CLEARS = 0;

    /** A tile to load from the matrix: its address in scenario 0, and the strides of its scenarios, rows and columns. */
    static final int MATRIX_AT = 1;

    static final int SCENARIO_STRIDE = 2;
    static final int ROW_STRIDE = 3;
    static final int COLUMN_STRIDE = 4;

    /** A tile to load from the factor. */
    static final int RESUME_AT = 5;

    /** The tiles A and B. */
    static final int LEFT_AT = 6;

    static final int RIGHT_AT = 7;

    /** Where the lane's tile goes after the subtraction. */
    static final int SUM_AT = 8;

    /** 1 if the lane then becomes the identity. */
    static final int INVERTS = 9;

    /** Where the lane's tile goes after the substitution. */
    static final int QUOTIENT_AT = 10;

    static final int LANE_LENGTH = 11;

    private FactorKernel() {}

    static void run(
            KernelContext context,
            IntArray script,
            DoubleArray matrix,
            DoubleArray factor,
            DoubleArray receipt,
            int size,
            int slots,
            int depth) {
        int thread = context.localIdx;
        int group = context.groupIdx * Script.GROUP_LENGTH;
        int start = script.get(group + Script.START);
        int end = script.get(group + Script.END);
        int scenario = script.get(group + Script.SCENARIO);
        int base = script.get(group + Script.FACTOR_BASE);
        int reports = script.get(group + Script.REPORTS);
        int i = thread % size;
        int length = depth * LANE_LENGTH;
        int own = Job.FIRST_ORDER + thread / size * length;
        int roundLength = Job.FIRST_ORDER + slots * LANES * LANE_LENGTH;
        double[] rows = new double[depth * size];
        int[] order = new int[length];
        int[] next = new int[length];
        Script.read(script, start + own, next, length);
        for (int round = start; round < end; round += roundLength) {
            int closes = script.get(round + Job.CLOSES);
            for (int field = 0; field < length; field++) {
                order[field] = next[field];
            }
            for (int lane = 0; lane < depth; lane++) {
                int at = lane * LANE_LENGTH;
                if (order[at + CLEARS] != 0) {
                    setUnit(rows, lane, -1, size);
                }
                if (order[at + ROW_STRIDE] != 0) {
                    int tile = order[at + MATRIX_AT] + scenario * order[at + SCENARIO_STRIDE];
                    load(matrix, tile + i * order[at + ROW_STRIDE], order[at + COLUMN_STRIDE], rows, lane, size);
                }
                if (order[at + RESUME_AT] != 0) {
                    load(factor, base + order[at + RESUME_AT] + i, size, rows, lane, size);
                }
            }
            subtractProducts(context, thread, factor, base, order, rows, size, slots, depth);
            // The next order arrives while this one is finished.
            Script.read(script, round + roundLength + own, next, length);
            for (int lane = 0; lane < depth; lane++) {
                store(rows, lane, factor, base + i, order[lane * LANE_LENGTH + SUM_AT], size);
                if (order[lane * LANE_LENGTH + INVERTS] != 0) {
                    setUnit(rows, lane, i, size);
                }
            }
            if (closes != 0) {
                divide(context, thread, rows, size, slots, depth);
            }
            for (int lane = 0; lane < depth; lane++) {
                store(rows, lane, factor, base + i, order[lane * LANE_LENGTH + QUOTIENT_AT], size);
            }
            context.globalBarrier();
        }
        if (thread == reports * size - 1) {
            double sum = 0;
            for (int j = 0; j < size; j++) {
                sum += rows[j];
            }
            receipt.set(DeviceArrow.VERDICT, sum);
            Routine.countRun(receipt);
        }
    }

    private static void setUnit(double[] rows, int lane, int one, int size) {
        for (int j = 0; j < size; j++) {
            rows[lane * size + j] = j == one ? 1 : 0;
        }
    }

    private static void load(DoubleArray from, int at, int stride, double[] rows, int lane, int length) {
        for (int j = 0; j < length; j++) {
            rows[lane * length + j] = from.get(at + j * stride);
        }
    }

    private static void store(double[] rows, int lane, DoubleArray to, int offset, int tile, int size) {
        if (tile != 0) {
            for (int j = 0; j < size; j++) {
                to.set(offset + tile + j * size, rows[lane * size + j]);
            }
        }
    }

    /** Subtracts this thread's rows of A B'. */
    private static void subtractProducts(
            KernelContext context,
            int thread,
            DoubleArray factor,
            int base,
            int[] order,
            double[] rows,
            int size,
            int slots,
            int depth) {
        // The gap keeps the tiles of two pairs in different banks.
        int spacing = size * size + 2;
        double[] right = context.allocateDoubleLocalArray(2 * slots * spacing);
        int pair = 2 * size / depth;
        int parts = size * size / pair;
        double[] left = new double[depth * size];
        double[] fetched = new double[parts];
        int own = thread / pair * spacing;
        int member = thread % pair;
        load(factor, base + order[RIGHT_AT] + member, pair, fetched, 0, parts);
        for (int lane = 0; lane < depth; lane++) {
            load(factor, base + order[lane * LANE_LENGTH + LEFT_AT] + thread % size, size, left, lane, size);
        }
        for (int part = 0; part < parts; part++) {
            right[own + part * pair + member] = fetched[part];
        }
        context.localBarrier();
        if (order[RIGHT_AT] != 0) {
            for (int k = 0; k < size; k++) {
                for (int j = 0; j < size; j++) {
                    double entry = right[own + k * size + j];
                    rows[j] -= left[k] * entry;
                    if (depth > 1) {
                        rows[size + j] -= left[size + k] * entry;
                    }
                }
            }
        }
    }

    /**
     * Multiplies every lane by L⁻ᵀ, where L L' is lane 0. Square roots wait until the end, off the chain of pivots. A
     * pivot that is not positive and finite makes its column NaN, which spreads all the way to the root's last tile.
     */
    private static void divide(KernelContext context, int thread, double[] rows, int size, int slots, int depth) {
        int team = LANES * size / depth;
        double[] columns = context.allocateDoubleLocalArray(2 * slots * team);
        int own = thread / team * 2 * team;
        int member = thread % team;
        int other = (depth - 1) * size;
        double pivot = 1;
        for (int k = 0; k < size; k++) {
            double entry = rows[k];
            int column = own + (k & 1) * team;
            pivot = member == k ? entry : pivot;
            columns[column + member] = entry;
            context.localBarrier();
            double reciprocal = 1 / columns[column + k];
            double first = entry * reciprocal;
            double second = rows[other + k] * reciprocal;
            for (int j = k + 1; j < size; j++) {
                double c = columns[column + j];
                rows[j] -= first * c;
                if (depth > 1) {
                    rows[other + j] -= second * c;
                }
            }
        }
        columns[own + member] = TornadoMath.sqrt(pivot) * (1 / pivot);
        context.localBarrier();
        for (int lane = 0; lane < depth; lane++) {
            for (int j = 0; j < size; j++) {
                rows[lane * size + j] *= columns[own + j];
            }
        }
        // PoCL goes wrong if threads diverge between a conditional barrier and the next one.
        context.localBarrier();
    }
}
