package dev.squall.bench.qp;

import dev.squall.qp.Qp;
import java.util.Arrays;
import java.util.function.Supplier;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.R064Store;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.ModelEntity;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.convex.ConvexSolver;

/**
 * Writes a problem in the form that suits ojAlgo best: matrices for its direct solver if all is dense, and otherwise a
 * model, which it presolves and scales.
 */
final class OjAlgoProblems {
    private OjAlgoProblems() {}

    /** Returns what solves the problem, once. */
    static Supplier<Optimisation.Result> of(QpTask task) {
        Qp qp = task.qp();
        boolean dense = !qp.hasBounds() && Arrays.stream(qp.a().toEjml().data).allMatch(entry -> entry != 0);
        return dense ? matrices(task) : model(task);
    }

    private static Supplier<Optimisation.Result> matrices(QpTask task) {
        Qp qp = task.qp();
        double[] l = qp.l();
        double[] u = qp.u();
        MatrixStore<Double> p = R064Store.wrap(qp.p().toEjml().data, qp.variables());
        ConvexSolver.Builder builder =
                ConvexSolver.newBuilder().objective(p, R064Store.wrap(qp.q()).negate());
        for (int i = 0; i < qp.rows(); i++) {
            double[] row = new double[qp.variables()];
            qp.a().copyRow(i, row, 0);
            if (l[i] == u[i]) {
                builder.equality(u[i], row);
                continue;
            }
            if (Double.isFinite(u[i])) {
                builder.inequality(u[i], row);
            }
            if (Double.isFinite(l[i])) {
                builder.inequality(
                        -l[i], Arrays.stream(row).map(entry -> -entry).toArray());
            }
        }
        Optimisation.Options options = new Optimisation.Options();
        options.sparse = false;
        options.time_abort = task.timeLimit().toMillis();
        return () -> builder.build(options).solve();
    }

    private static Supplier<Optimisation.Result> model(QpTask task) {
        Qp qp = task.qp();
        ExpressionsBasedModel written = new ExpressionsBasedModel();
        written.options.time_abort = task.timeLimit().toMillis();
        double[] q = qp.q();
        double[] lb = qp.lb();
        double[] ub = qp.ub();
        for (int j = 0; j < qp.variables(); j++) {
            bound(written.addVariable().weight(q[j]), lb[j], ub[j]);
        }
        Expression cost = written.addExpression().weight(0.5);
        for (int i = 0; i < qp.variables(); i++) {
            for (int j = 0; j < qp.variables(); j++) {
                if (qp.p().get(i, j) != 0) {
                    cost.set(i, j, qp.p().get(i, j));
                }
            }
        }
        double[] l = qp.l();
        double[] u = qp.u();
        for (int i = 0; i < qp.rows(); i++) {
            Expression row = written.addExpression();
            bound(row, l[i], u[i]);
            for (int j = 0; j < qp.variables(); j++) {
                if (qp.a().get(i, j) != 0) {
                    row.set(j, qp.a().get(i, j));
                }
            }
        }
        return written::minimise;
    }

    private static void bound(ModelEntity<?> entity, double lower, double upper) {
        if (Double.isFinite(lower)) {
            entity.lower(lower);
        }
        if (Double.isFinite(upper)) {
            entity.upper(upper);
        }
    }
}
