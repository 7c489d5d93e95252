package dev.squall.engine.cpu;

import static dev.squall.engine.batch.MemberRules.FIGURES;

import dev.squall.engine.Vec;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.MemberRules;
import dev.squall.engine.batch.RowTable;
import dev.squall.engine.batch.SharedMatrices;

/** The state of every member of a batch, and the loops that call {@link MemberRules} on the rows of one. */
final class MemberStates {
    final double[] w;
    final int stride;
    final double[] table;
    final double[] figures;

    private final int n;
    private final int rows;
    private final int first;
    private final int pitch;

    MemberStates(BatchShape shape, int capacity) {
        n = shape.variables();
        rows = shape.rows();
        first = shape.firstRow();
        pitch = MemberRules.pitch(rows);
        stride = Vec.stride(capacity * pitch);
        w = new double[MemberRules.COUNT * stride];
        table = new double[RowTable.COUNT * rows];
        figures = new double[capacity * FIGURES];
    }

    /** Returns where a member's vector starts. */
    int at(int vector, int member) {
        return vector * stride + member * pitch;
    }

    void share(SharedMatrices matrices) {
        System.arraycopy(matrices.table(), 0, table, 0, table.length);
        for (int member = 0; member < figures.length / FIGURES; member++) {
            w[at(0, member) + MemberRules.LARGEST] = matrices.largest();
            w[at(0, member) + MemberRules.CONSTANT] = matrices.constant();
        }
    }

    void load(int member, boolean warm) {
        int base = at(0, member);
        double most = 0;
        for (int i = 0; i < rows; i++) {
            double size = MemberRules.load(w, stride, base + i, n, first, i, warm ? 1 : 0);
            most = size > most ? size : most;
        }
        MemberRules.open(w, base, most);
    }

    /** Judges a member whose products are up to date, and keeps its point if that is its best. */
    void judge(int member) {
        int base = at(0, member);
        double[] row = new double[Vec.COUNT];
        double[] tallies = new double[Vec.TALLIES];
        for (int i = 0; i < rows; i++) {
            MemberRules.judge(row, w, stride, base, table, rows, i, n, i);
            for (int k = 0; k < Vec.TALLIES; k++) {
                tallies[k] = MemberRules.reduce(k, tallies[k], row[Vec.TALLY + k]);
            }
        }
        if (MemberRules.conclude(tallies, w, base, row) > 0) {
            System.arraycopy(w, at(MemberRules.X, member), w, at(MemberRules.BEST_X, member), n);
            System.arraycopy(w, at(MemberRules.Y, member), w, at(MemberRules.BEST_Y, member), rows);
        }
        System.arraycopy(row, 0, figures, member * FIGURES, FIGURES);
    }
}
