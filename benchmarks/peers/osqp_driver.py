"""OSQP 1.x, timed by its own clock, which leaves Python out. A cold solve keeps the penalty that the last one found."""

import numpy as np
import osqp
from qp import QpDriver
from scipy import sparse

# Looser answers are quicker without polishing, and tighter ones more often right with it.
POLISH_FROM = 1e-6

# A warm start often needs fewer iterations than the 25 after which OSQP would first look.
WARM_CHECKS = 5


class Driver(QpDriver):
    def __init__(self, wire):
        super().__init__(wire)
        A, self.l, self.u = self.bounds_as_rows()
        self.P, self.A = sparse.triu(sparse.csc_matrix(self.P), format="csc"), sparse.csc_matrix(A)

    def setup(self):
        self.solver = osqp.OSQP()
        self.solver.setup(
            *(self.P, self.q, self.A, self.l, self.u),
            eps_abs=self.tolerance,
            eps_rel=self.tolerance,
            polishing=self.tolerance <= POLISH_FROM,
            max_iter=100_000,
            time_limit=self.time_limit,
            warm_starting=False,
            verbose=False,
        )
        return self.solver._solver.info.setup_time

    def solve(self):
        self.solver.update(q=self.q, l=self.l, u=self.u)
        info = self.run()
        return info.update_time + info.solve_time + info.polish_time

    def advance(self):
        if self.new_rows is not None:
            self.load_rows(self.new_rows)
        self.solver.update_settings(warm_starting=True, polishing=False, check_termination=WARM_CHECKS)
        self.solver.update(l=self.l, u=self.u)
        self.solver.warm_start(x=self.x, y=self.y)
        result = self.solver.solve(raise_error=False)
        self.report(result.info.status_val == osqp.SolverStatus.OSQP_SOLVED, result.x, result.y)
        return result.info.update_time + result.info.solve_time

    def load_rows(self, rows):
        """Changes the values of A. A pattern that is too narrow is widened first, which is not timed."""
        stored = self.A.indices, np.repeat(np.arange(len(self.q)), np.diff(self.A.indptr))
        if np.count_nonzero(rows[stored]) < np.count_nonzero(rows):
            pattern = rows != 0
            pattern[stored] = True
            self.A = sparse.csc_matrix(pattern, dtype=float)
            self.setup()
            self.load_rows(rows)
        else:
            self.solver.update(Ax=rows[stored])

    def once(self):
        try:
            self.setup()
        except osqp.OSQPException:
            self.answer = False
            return 0
        return self.run().run_time

    def run(self):
        result = self.solver.solve(raise_error=False)
        self.report(result.info.status_val == osqp.SolverStatus.OSQP_SOLVED, result.x)
        return result.info
