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

    /** In the first team of a work-group: the most runs of any of its teams, which take them in step. */
    static final int TURNS = 8;

    static final int RECORD = 9;

    // A run: consecutive rows of G, with their strips down the tile and across it.
    static final int ROW = 0;
    static final int DOWN = 1;
    static final int ACROSS = 2;
    static final int LENGTH = 3;
    static final int RUN = 4;

    static final int LONGEST_RUN = 8;

    /** A team's local memory: a run's penalties and strips, or its tile. The gap keeps neighbours in different banks. */
    private static final int STAGED = (2 * LONGEST_RUN + 1) * TEAM + SIDE;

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
        double[] shared = context.allocateDoubleLocalArray(TEAMS * STAGED);
        double[] down = new double[LONGEST_RUN];
        double[] across = new double[LONGEST_RUN];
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
        int first = table[team + RUNS_FROM];
        int end = table[team + RUNS_TO];
        int turns = rows * table[table[Image.TEAMS] + context.groupIdx * TEAMS * RECORD + TURNS];
        int member = thread & (TEAM - 1);
        int staged = (thread >> 4) * STAGED;
        for (int p = 0; p < parts; p++) {
            int own = Math.min(variable + p * SIDE + i, variable + Math.max(variables - 1, 0));
            diagonal[p] = w[penaltiesAt + own] + values[cost * (table[Image.DIAGONAL] + own)];
        }
        for (int e = 0; e < parts * parts; e++) {
            tile[e] = values[costAt + SIDE * (e / parts * size + e % parts)];
        }
        for (int turn = 0; turn < turns; turn++) {
            int run = first + turn * sharers * RUN;
            int record = run < end ? run : team;
            int length = table[record + LENGTH] * (run < end ? 1 : 0);
            int row = table[record + ROW] * Math.min(length, 1);
            int downAt = table[record + DOWN] * Math.min(length, 1) + Math.min(member, size - 1);
            int acrossAt = table[record + ACROSS] * Math.min(length, 1) + Math.min(member, size - 1);
            int last = Math.max(length - 1, 0);
            double weight = w[penaltiesAt + row + Math.min(member, last)];
            for (int k = 0; k < LONGEST_RUN; k++) {
                down[k] = values[downAt + Math.min(k, last) * size];
                across[k] = values[acrossAt + Math.min(k, last) * size];
            }
            // The loads overlap only because a barrier keeps the compiler from moving each down to its use.
            context.localBarrier();
            shared[staged + member] = weight;
            for (int k = 0; k < LONGEST_RUN; k++) {
                shared[staged + (2 * k + 1) * TEAM + member] = down[k];
                shared[staged + (2 * k + 2) * TEAM + member] = across[k];
            }
            context.localBarrier();
            for (int k = 0; k < length; k++) {
                int strips = staged + (2 * k + 1) * TEAM;
                for (int e = 0; e < parts * parts; e++) {
                    tile[e] += shared[staged + k]
                            * shared[strips + e % parts * SIDE + i]
                            * shared[strips + TEAM + e / parts * SIDE + j];
                }
            }
        }
        context.localBarrier();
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
}
