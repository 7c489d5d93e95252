package dev.squall.engine.tornado.arrow;

import static dev.squall.engine.tornado.arrow.Script.LANES;

import dev.squall.engine.tornado.Routine;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Substitution on tiles. In each round a slot finds one segment of a solution: forwards as G'(b − A₁x₁ − A₂x₂), and
 * backwards as G (b − A₁'x₁ − A₂'x₂), where G is the stored inverse of a diagonal tile, or the identity. Four threads
 * share each entry's sum. Whatever an order lacks points at zeros, so nothing branches, and tiles are fetched a round
 * ahead.
 */
final class SolveKernel {
    /** An order starts with the segment's address in scenario 0, and the stride of its scenarios. */
    static final int SEGMENT_AT = 0;

    static final int SCENARIO_STRIDE = 1;

    /** 1 if b is that segment of the right-hand side. */
    static final int OPENS = 2;

    /** 1 if b is that segment of the solution. */
    static final int RESUMES = 3;

    static final int INVERSE_AT = 4;
    static final int BACKWARD = 5;

    /** The products follow. Each has the address of A, the address of x in scenario 0, and the stride of x. */
    static final int FIRST_PRODUCT = 6;

    static final int TILE_AT = 0;
    static final int SOURCE_AT = 1;
    static final int SOURCE_STRIDE = 2;
    static final int PRODUCT_LENGTH = 3;
    static final int PRODUCTS = 2;
    static final int ORDER_LENGTH = FIRST_PRODUCT + PRODUCTS * PRODUCT_LENGTH;

    private static final int SECOND_PRODUCT = FIRST_PRODUCT + PRODUCT_LENGTH;

    private SolveKernel() {}

    /** Runs a script for {@code width} vectors at a time. */
    static void run(
            KernelContext context,
            IntArray script,
            DoubleArray factor,
            DoubleArray right,
            DoubleArray solution,
            DoubleArray receipt,
            int size,
            int slots,
            int width) {
        double[] shared = context.allocateDoubleLocalArray(2 * slots * width * LANES * size);
        // The mask tells the compiler that divisions need no sign.
        int thread = context.localIdx & Integer.MAX_VALUE;
        int group = context.groupIdx * Script.GROUP_LENGTH;
        int start = script.get(group + Script.START);
        int end = script.get(group + Script.END);
        int scenario = script.get(group + Script.SCENARIO);
        int base = script.get(group + Script.FACTOR_BASE);
        int vector = script.get(group + Script.VECTOR_BASE);
        int vectorStride = script.get(group + Script.VECTOR_STRIDE);
        int reports = script.get(group + Script.REPORTS);
        int team = LANES * size;
        int parts = size / LANES;
        int member = thread % team;
        int slot = Job.FIRST_ORDER + thread / team * ORDER_LENGTH;
        int roundLength = Job.FIRST_ORDER + slots * ORDER_LENGTH;
        int differences = thread / team * 2 * width * team;
        int quotients = differences + width * team;
        int[] order = new int[ORDER_LENGTH];
        double[] tiles = new double[PRODUCTS * parts];
        double[] inverse = new double[parts];
        double[] given = new double[width];
        double[] sum = new double[width];
        Script.read(script, start + slot, order, ORDER_LENGTH);
        fetchProducts(factor, base, order, tiles, member, size);
        fetch(right, vector + own(order, OPENS, scenario, member, size), vectorStride, given, width);
        fetchInverse(factor, base, order, inverse, member, size);
        for (int round = start; round < end; round += roundLength) {
            int backward = order[BACKWARD];
            int forward = 1 - backward;
            int segmentAt = order[SEGMENT_AT];
            int segment = vector + segmentAt + scenario * order[SCENARIO_STRIDE];
            int first = vector + source(order, FIRST_PRODUCT, scenario);
            int second = vector + source(order, SECOND_PRODUCT, scenario);
            fetch(solution, vector + own(order, RESUMES, scenario, member, size), vectorStride, sum, width);
            Script.read(script, round + roundLength + slot, order, ORDER_LENGTH);
            for (int v = 0; v < width; v++) {
                double products = 0;
                for (int part = 0; part < parts; part++) {
                    int k = v * vectorStride + term(member, part, backward, size);
                    products += tiles[part] * solution.get(first + k) + tiles[parts + part] * solution.get(second + k);
                }
                sum[v] += given[v] - products;
            }
            fetchProducts(factor, base, order, tiles, member, size);
            fetch(right, vector + own(order, OPENS, scenario, member, size), vectorStride, given, width);
            for (int v = 0; v < width; v++) {
                shared[differences + v * team + place(member, backward, size)] = sum[v];
            }
            context.localBarrier();
            for (int v = 0; v < width; v++) {
                double quotient = 0;
                for (int part = 0; part < parts; part++) {
                    int at = differences + v * team + term(member, part, forward, size);
                    quotient += inverse[part]
                            * total(shared[at], shared[at + size], shared[at + 2 * size], shared[at + 3 * size]);
                }
                shared[quotients + v * team + place(member, forward, size)] = quotient;
            }
            fetchInverse(factor, base, order, inverse, member, size);
            context.localBarrier();
            int mine = member / size;
            if (mine < (segmentAt == 0 ? 0 : width)) {
                int at = quotients + mine * team + member % size;
                solution.set(
                        segment + mine * vectorStride + member % size,
                        total(shared[at], shared[at + size], shared[at + 2 * size], shared[at + 3 * size]));
            }
            context.globalBarrier();
        }
        if (thread < reports) {
            Routine.countRun(receipt);
        }
    }

    /** Returns where a thread's part of b is. One thread in four has an entry of the segment, if the flag is set. */
    private static int own(int[] order, int flag, int scenario, int member, int size) {
        int place = place(member, order[BACKWARD], size);
        return (place < size ? 1 : 0) * order[flag] * (order[SEGMENT_AT] + scenario * order[SCENARIO_STRIDE] + place);
    }

    private static int source(int[] order, int product, int scenario) {
        return order[product + SOURCE_AT] + scenario * order[product + SOURCE_STRIDE];
    }

    private static void fetch(DoubleArray vectors, int at, int stride, double[] entries, int width) {
        for (int v = 0; v < width; v++) {
            entries[v] = vectors.get(at + v * stride);
        }
    }

    private static void fetchProducts(DoubleArray factor, int base, int[] order, double[] tiles, int member, int size) {
        for (int part = 0; part < size / LANES; part++) {
            int at = base + pick(order[BACKWARD], down(member, part, size), across(member, part, size));
            tiles[part] = factor.get(at + order[FIRST_PRODUCT + TILE_AT]);
            tiles[size / LANES + part] = factor.get(at + order[SECOND_PRODUCT + TILE_AT]);
        }
    }

    /** Takes the zeros below the diagonal from the zero tile, which is in the cache. */
    private static void fetchInverse(
            DoubleArray factor, int base, int[] order, double[] inverse, int member, int size) {
        for (int part = 0; part < size / LANES; part++) {
            int offset = pick(order[BACKWARD], across(member, part, size), down(member, part, size));
            inverse[part] = factor.get(base + offset + (offset % size > offset / size ? 0 : 1) * order[INVERSE_AT]);
        }
    }

    /** Returns where a thread's entries are in a tile, in a plain product: they lie in one row. */
    private static int across(int member, int part, int size) {
        return member + part * LANES * size;
    }

    /** The same in a transposed product. Columns start at different rows, which spreads them over the cache's banks. */
    private static int down(int member, int part, int size) {
        int column = member / LANES;
        return column * size + member % LANES + (part + column) % (size / LANES) * LANES;
    }

    /** Returns the entry of x that goes with one of a thread's entries of the tile. */
    private static int term(int member, int part, int transposed, int size) {
        return pick(transposed, down(member, part, size) % size, across(member, part, size) / size);
    }

    /** Returns where a thread leaves its sum. The four sums for one entry are {@code size} apart. */
    private static int place(int member, int transposed, int size) {
        return pick(transposed, member % LANES * size + member / LANES, member);
    }

    private static int pick(int flag, int ifSet, int otherwise) {
        return otherwise + flag * (ifSet - otherwise);
    }

    private static double total(double a, double b, double c, double d) {
        return (a + b) + (c + d);
    }
}
