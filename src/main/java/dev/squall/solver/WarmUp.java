package dev.squall.solver;

import dev.squall.engine.Deadline;
import dev.squall.qp.Change;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Qp;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/**
 * Solves variations of a problem so that the JIT compiles what a loop will run. The JIT leaves out branches that it has
 * not seen, so a few variations are far off, and often infeasible.
 */
final class WarmUp {
    private static final int SOLVES_PER_CHANGE = 20;
    private static final int SOLVES_PER_JUMP = 50;
    private static final double NEAR = 0.02;
    private static final double FAR = 10;

    /** The share of the time, at its end, in which matrices change. The first change ends a search, which needs its turn. */
    private static final double CHANGING = 0.7;

    private final SplittableRandom random = new SplittableRandom(0);
    private final Solver solver;
    private final Qp qp;

    WarmUp(Solver solver, Qp qp) {
        this.solver = solver;
        this.qp = qp;
    }

    /** Leaves the solver with other data. */
    void run(Duration time, Change... changes) {
        double[] x = new double[qp.variables()];
        double[] y = new double[qp.rows()];
        double[] z = new double[qp.variables()];
        Deadline deadline = new Deadline();
        long nanos = TimeUnit.NANOSECONDS.convert(time);
        deadline.start(nanos);
        for (long solve = 0; deadline.nanosLeft() > 0; solve++) {
            if (changes.length > 0 && solve % SOLVES_PER_CHANGE == 0 && deadline.nanosLeft() < CHANGING * nanos) {
                vary(0);
                solver.update(changes[random.nextInt(changes.length)]);
            }
            boolean jumps = solve % SOLVES_PER_JUMP == 1;
            if (jumps) {
                offerNaN();
            }
            vary(jumps ? FAR : NEAR);
            solver.solve(x, y, z);
        }
    }

    private void offerNaN() {
        double[] q = qp.q();
        double[] u = qp.u();
        double[] victim = u.length > 0 && random.nextBoolean() ? u : q;
        victim[random.nextInt(victim.length)] = Double.NaN;
        try {
            solver.update(q, null, u, null, null);
        } catch (InvalidProblemException _) {
            // The refusal is what is being warmed up.
        }
    }

    /** Scales q, and moves both bounds of each row alike, so that every row keeps its kind. */
    private void vary(double amount) {
        double[] q = qp.q();
        double[] l = qp.l();
        double[] u = qp.u();
        for (int j = 0; j < q.length; j++) {
            q[j] *= 1 + NEAR * random.nextGaussian();
        }
        for (int i = 0; i < l.length; i++) {
            double nearest = Math.min(Math.abs(l[i]), Math.abs(u[i]));
            double shift = Double.isFinite(nearest) ? amount * nearest * random.nextGaussian() : 0;
            l[i] += shift;
            u[i] += shift;
        }
        boolean all = amount != NEAR;
        solver.update(q, l, u, all ? qp.lb() : null, all ? qp.ub() : null);
    }
}
