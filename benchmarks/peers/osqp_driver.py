"""OSQP 1.x, timed by its own clock, which leaves Python out. A cold solve keeps the penalty that the last one found."""

import osqp
from qp import QpDriver
from scipy import sparse

# Looser answers are quicker without polishing, and tighter ones more often right with it.
POLISH_FROM = 1e-6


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
