"""Clarabel, which factors in every iteration and has no warm start."""

import os
from time import perf_counter

import clarabel
import numpy as np
from qp import QpDriver
from scipy import sparse


class Driver(QpDriver):
    def __init__(self, wire):
        super().__init__(wire)
        A, l, u = self.bounds_as_rows()
        equal = l == u
        upper, lower = np.isfinite(u) & ~equal, np.isfinite(l) & ~equal
        self.P = sparse.triu(sparse.csc_matrix(self.P), format="csc")
        self.A = sparse.csc_matrix(sparse.vstack([A[equal], A[upper], -A[lower]]))
        self.q, self.b = self.q.tolist(), np.concatenate([u[equal], u[upper], -l[lower]]).tolist()
        self.cones = [clarabel.ZeroConeT(equal.sum()), clarabel.NonnegativeConeT(upper.sum() + lower.sum())]
        self.settings = clarabel.DefaultSettings()
        self.settings.tol_feas = self.settings.tol_gap_abs = self.settings.tol_gap_rel = self.tolerance
        self.settings.time_limit = self.time_limit
        self.settings.max_threads = int(os.environ["RAYON_NUM_THREADS"])
        self.settings.verbose = False

    def setup(self):
        self.close()
        start = perf_counter()
        self.solver = clarabel.DefaultSolver(self.P, self.q, self.A, self.b, self.cones, self.settings)
        return perf_counter() - start

    def solve(self):
        start = perf_counter()
        self.solver.update(q=self.q, b=self.b)
        solution = self.solver.solve()
        seconds = perf_counter() - start
        self.report_on(solution)
        return seconds

    def once(self):
        self.setup()
        solution = self.solver.solve()
        self.report_on(solution)
        return solution.solve_time  # by its own clock, setup included

    def report_on(self, solution):
        self.report(solution.status == clarabel.SolverStatus.Solved, solution.x)
