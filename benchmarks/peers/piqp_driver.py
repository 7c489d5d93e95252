"""PIQP's multistage backend, timed by its own clock, which leaves Python and the update of the data out."""

import numpy as np
import piqp
from qp import QpDriver
from scipy import sparse


class Driver(QpDriver):
    def __init__(self, wire):
        super().__init__(wire)
        self.root = int(wire.numbers()[0])
        order = np.roll(np.arange(len(self.q)), -self.root)  # the backend looks for the shared variables at the end
        equal, A = self.l == self.u, self.A[:, order]
        self.data = (
            *(sparse.triu(self.P[order][:, order], format="csc"), self.q[order]),
            *(A[equal].tocsc(), self.u[equal]),
            *(A[~equal].tocsc(), self.l[~equal], self.u[~equal]),
            *(self.lb[order], self.ub[order]),
        )

    def setup(self):
        self.solver = piqp.SparseSolver()
        settings = self.solver.settings
        settings.kkt_solver = piqp.KKTSolver.sparse_multistage
        settings.eps_abs = settings.eps_rel = self.tolerance
        settings.eps_duality_gap_abs = settings.eps_duality_gap_rel = self.tolerance
        settings.compute_timings = True
        self.solver.setup(*self.data)
        return self.solver.result.info.setup_time

    def solve(self):
        solved = self.solver.solve() == piqp.PIQP_SOLVED
        self.report(solved, np.roll(self.solver.result.x, self.root))
        return self.solver.result.info.solve_time
