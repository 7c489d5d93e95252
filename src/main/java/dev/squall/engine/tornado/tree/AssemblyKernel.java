package dev.squall.engine.tornado.tree;

import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * The tiles of {@code K = P + G' diag(penalty) G}. A team of four by four threads keeps a tile in registers, and adds the
 * weighted outer product of two {@link Strips strips} for each row of C that reaches it. A tile with many such rows, like
 * the root's, is shared among neighbouring teams, and the first of them leads.
 */
final class AssemblyKernel {
    static final int SIDE = 4;
    static final int TEAM = SIDE * SIDE;
    static final int TEAMS = 16;
    static final int GROUP = TEAMS * TEAM;

    /** In place of the penalties' vector: the one that holds slot {@link Reg#SLOT}. */
    static final int SLOT = -1;

    // A team's record. Zeros make it idle.
    static final int RUNS_FROM = 0;
    static final int RUNS_TO = 1;
    static final int SHARERS = 2;
    static final int COST_AT = 3;

    /** Where a leader's tile goes, and the distance between its columns; 0 for any other team. */
    static final int MATRIX_AT = 4;

    static final int HEIGHT = 5;

    /** A diagonal tile's first variable, and how many it has before its padding; 0 for any other tile. */
    static final int VARIABLE = 6;

    static final int VARIABLES = 7;
    static final int RECORD = 8;

    // A run: consecutive rows of G, with their strips down the tile and across it.
    static final int ROW = 0;
    static final int DOWN = 1;
    static final int ACROSS = 2;
    static final int LENGTH = 3;
    static final int RUN = 4;

    /** The rows of a run whose loads overlap. */
    private static final int AT_ONCE = 4;

    private AssemblyKernel() {}

    /** Leaves out P if {@code cost} is 0, and the rows of C if {@code rows} is. */
    static void assemble(
            KernelContext context,
            double[] w,
            int[] table,
            double[] values,
            DoubleArray matrix,
            int s,
            int size,
            int penalty,
            int cost,
            int rows) {
        int parts = size / SIDE;
        double[] shared = context.allocateDoubleLocalArray(parts * parts * GROUP);
        double[] tile = new double[parts * parts];
        double[] diagonal = new double[parts];
        int thread = context.localIdx;
        int i = thread & (SIDE - 1);
        int j = (thread >> 2) & (SIDE - 1);
        int team = table[Image.TEAMS] + (context.globalIdx >> 4) * RECORD;
        int penaltiesAt = (penalty == SLOT ? Vec.COUNT + (int) w[Reg.SLOT] : penalty) * s;
        int sharers = table[team + SHARERS];
        int costAt = cost * table[team + COST_AT] + j * size + i;
        int matrixAt = table[team + MATRIX_AT];
        int height = table[team + HEIGHT];
        int variable = table[team + VARIABLE];
        int variables = table[team + VARIABLES];
        int end = rows * table[team + RUNS_TO];
        for (int p = 0; p < parts; p++) {
            int own = Math.min(variable + p * SIDE + i, variable + Math.max(variables - 1, 0));
            diagonal[p] = w[penaltiesAt + own] + values[cost * (table[Image.DIAGONAL] + own)];
        }
        for (int e = 0; e < parts * parts; e++) {
            tile[e] = values[costAt + SIDE * (e / parts * size + e % parts)];
        }
        for (int run = table[team + RUNS_FROM]; run < end; run += sharers * RUN) {
            addRun(w, penaltiesAt, table, run, values, tile, i, j, size);
        }
        if (sharers > 1) {
            for (int e = 0; e < parts * parts; e++) {
                shared[e * GROUP + thread] = tile[e];
            }
        }
        context.localBarrier();
        int gathered = Math.min(height, 1) * sharers;
        for (int other = 1; other < gathered; other++) {
            for (int e = 0; e < parts * parts; e++) {
                tile[e] += shared[e * GROUP + other * TEAM + thread];
            }
        }
        if (variables > (i == j ? 0 : size)) {
            for (int p = 0; p < parts; p++) {
                double entry = diagonal[p];
                tile[p * (parts + 1)] += p * SIDE + i < variables ? entry : 1.0;
            }
        }
        if (height > 0) {
            for (int e = 0; e < parts * parts; e++) {
                matrix.set(matrixAt + (e / parts * SIDE + j) * height + e % parts * SIDE + i, tile[e]);
            }
        }
    }

    private static void addRun(
            double[] w, int penaltiesAt, int[] table, int run, double[] values, double[] tile, int i, int j, int size) {
        int parts = size / SIDE;
        int row = penaltiesAt + table[run + ROW];
        int down = table[run + DOWN] + i;
        int across = table[run + ACROSS] + j;
        int length = table[run + LENGTH];
        double[] weighted = new double[AT_ONCE * parts];
        double[] plain = new double[AT_ONCE * parts];
        for (int from = 0; from < length; from += AT_ONCE) {
            for (int e = 0; e < AT_ONCE * parts; e++) {
                int k = Math.min(from + e / parts, length - 1);
                double penalty = w[row + k];
                weighted[e] = (from + e / parts < length ? penalty : 0.0) * values[down + k * size + e % parts * SIDE];
                plain[e] = values[across + k * size + e % parts * SIDE];
            }
            for (int k = 0; k < AT_ONCE * parts; k += parts) {
                for (int e = 0; e < parts * parts; e++) {
                    tile[e] += weighted[k + e % parts] * plain[k + e / parts];
                }
            }
        }
    }
}
