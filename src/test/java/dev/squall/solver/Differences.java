package dev.squall.solver;

import static dev.squall.RandomProblems.dot;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.squall.qp.Change;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleFunction;
import org.ejml.data.DMatrixRMaj;

/** Checks the gradient of a linear loss against central differences of solves on the CPU. */
final class Differences {
    private static final double STEP = 1e-6;
    private static final Settings EXACT =
            Settings.defaults().withDevice("cpu").withThreads(1).withTolerance(1e-10);

    private Differences() {}

    /** Moves each part of the problem in a random direction. Both bounds of an equality move alike. */
    static void assertMatch(Qp qp, double[] loss, Gradient gradient) {
        Random random = new Random(1);
        int n = qp.variables();
        int m = qp.rows();
        double[] q = random.doubles(n, -1, 1).toArray();
        double[] p = new double[n * n];
        Arrays.setAll(p, at -> qp.p().get(at / n, at % n) * (q[at / n] + q[at % n]));
        double[] a = random.doubles((long) m * n, -1, 1).toArray();
        double[] l = random.doubles(m, -1, 1).toArray();
        double[] u = new double[m];
        Arrays.setAll(u, i -> qp.l()[i] == qp.u()[i] ? l[i] : random.nextDouble());
        double[] ub = random.doubles(n, -1, 1).toArray();
        Change none = Change.none();
        check(qp, loss, dot(gradient.q(), q), h -> none.withQ(moved(qp.q(), h, q)));
        check(
                qp,
                loss,
                dot(gradient.p().data, p),
                h -> none.withP(DMatrixRMaj.wrap(n, n, moved(qp.p().toEjml().data, h, p))));
        check(
                qp,
                loss,
                dot(gradient.a().data, a),
                h -> none.withA(DMatrixRMaj.wrap(m, n, moved(qp.a().toEjml().data, h, a))));
        check(
                qp,
                loss,
                dot(gradient.l(), l) + dot(gradient.u(), u),
                h -> none.withL(moved(qp.l(), h, l)).withU(moved(qp.u(), h, u)));
        check(
                qp,
                loss,
                dot(gradient.lb(), q) + dot(gradient.ub(), ub),
                h -> none.withLb(moved(qp.lb(), h, q)).withUb(moved(qp.ub(), h, ub)));
    }

    private static void check(Qp qp, double[] loss, double claimed, DoubleFunction<Change> change) {
        double slope =
                (loss(qp.with(change.apply(STEP)), loss) - loss(qp.with(change.apply(-STEP)), loss)) / (2 * STEP);
        assertEquals(slope, claimed, 1e-5 * Math.max(1, Math.abs(slope)));
    }

    private static double loss(Qp qp, double[] loss) {
        try (Solver solver = Solver.create(qp, EXACT)) {
            return dot(solver.solve().x(), loss);
        }
    }

    private static double[] moved(double[] values, double step, double[] direction) {
        Arrays.setAll(values, i -> values[i] + step * direction[i]);
        return values;
    }
}
