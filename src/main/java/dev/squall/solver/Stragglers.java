package dev.squall.solver;

import dev.squall.engine.Deadline;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Solves single members of a batch with ordinary solvers on the CPU. Several threads may call it at once. */
final class Stragglers implements AutoCloseable {
    private final BatchData data;
    private final Settings settings;

    /** Solvers that hold the shared matrices. */
    private final Queue<Solver> idle = new ConcurrentLinkedQueue<>();

    Stragglers(BatchData data, Settings settings) {
        this.data = data;
        this.settings = settings.withDevice("cpu").withThreads(1);
    }

    /**
     * Solves a member from its answer in the data, or from cold.
     *
     * @throws InvalidProblemException if the member's data is invalid
     */
    Solution solve(int member, boolean warm, Deadline deadline) {
        Qp qp = data.problem(member);
        if (data.ownMatrices) {
            try (Solver solver = Solver.create(qp, settings)) {
                if (settings.method() == Method.AUTO) {
                    solver.skipAdmm();
                }
                return solve(solver, member, warm, deadline);
            }
        }
        Solver solver = idle.poll();
        solver = solver == null ? Solver.create(data.template, settings) : solver;
        try {
            solver.update(qp.q(), qp.l(), qp.u(), qp.lb(), qp.ub());
            solver.reset();
            return solve(solver, member, warm, deadline);
        } finally {
            idle.add(solver);
        }
    }

    /** Closes the solvers that hold the shared matrices. Later solves make new ones. */
    @Override
    public void close() {
        idle.forEach(Solver::close);
        idle.clear();
    }

    private Solution solve(Solver solver, int member, boolean warm, Deadline deadline) {
        if (warm) {
            solver.warmStart(data.slice(data.x, member), data.slice(data.y, member), data.slice(data.z, member));
        }
        solver.limitTime(deadline.nanosLeft());
        return solver.solve();
    }
}
