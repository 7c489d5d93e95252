package dev.squall.bench.qp;

import dev.squall.bench.harness.Wire;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.solver.BatchSolver;
import java.util.List;
import java.util.function.Function;

/**
 * Problems without bounds on their variables, in the arrays that a solver of batches takes. Those that share their
 * matrices also share q, and differ in their rows' bounds.
 */
final class Batch {
    /** A batch, with the tolerance to ask a solver for. */
    record Task(Batch batch, double tolerance) {
        void send(Wire wire) {
            wire.send(tolerance, batch.members.size(), batch.members.getFirst().variables());
            for (double[] values : List.of(batch.p, batch.q, batch.a, batch.l, batch.u)) {
                wire.send(values);
            }
        }
    }

    final List<Qp> members;

    private final boolean ownMatrices;
    private final double[] p;
    private final double[] q;
    private final double[] a;
    private final double[] l;
    private final double[] u;

    Batch(List<Qp> members, boolean ownMatrices) {
        this.members = members;
        this.ownMatrices = ownMatrices;
        List<Qp> distinct = ownMatrices ? members : members.subList(0, 1);
        p = joined(distinct, qp -> qp.p().toEjml().data);
        q = joined(distinct, Qp::q);
        a = joined(distinct, qp -> qp.a().toEjml().data);
        l = joined(members, Qp::l);
        u = joined(members, Qp::u);
    }

    BatchSolver open(Settings settings) {
        return ownMatrices
                ? BatchSolver.withOwnMatrices(members.getFirst(), members.size(), settings)
                : BatchSolver.sharing(members.getFirst(), members.size(), settings);
    }

    /** Gives a solver all that differs between the members. */
    void load(BatchSolver solver) {
        if (ownMatrices) {
            solver.setP(p);
            solver.setA(a);
            solver.setQ(q);
        }
        solver.setRowBounds(l, u);
    }

    /** Returns the number of variables in all members together. */
    int variables() {
        return members.size() * members.getFirst().variables();
    }

    private static double[] joined(List<Qp> members, Function<Qp, double[]> part) {
        int length = part.apply(members.getFirst()).length;
        double[] all = new double[members.size() * length];
        for (int k = 0; k < members.size(); k++) {
            System.arraycopy(part.apply(members.get(k)), 0, all, k * length, length);
        }
        return all;
    }
}
