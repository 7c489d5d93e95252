"""DAQP 0.8, timed by its own clock, which leaves Python out."""

from time import perf_counter

import daqp
import numpy as np
from qp import QpDriver

INFINITY, OPTIMAL = 1e30, 1
AT_UPPER, AT_LOWER, IGNORED, EQUALITY = 1, 3, 4, 5

# DAQP needs a positive definite P, or else proximal iterations. Their weight is this multiple of the tolerance.
PROXIMAL_WEIGHT = 100


def timed_update(model, q, upper, lower, sense, rows=None):
    """Returns the seconds of an update, whose sense sets the working set. DAQP's own clock does not cover it."""
    start = perf_counter()
    model.update(None, q, rows, upper, lower, sense)
    return perf_counter() - start


def cost_of_python():
    """Returns the seconds of an update with next to no arithmetic."""
    model, one, sense = daqp.Model(), np.ones(1), np.zeros(1, np.intc)
    model.setup(np.eye(1), one, np.eye(1), one, -one, sense)
    return np.median([timed_update(model, one, one, -one, sense) for _ in range(1000)])


PYTHON_SECONDS = cost_of_python()


class Driver(QpDriver):
    def __init__(self, wire):
        super().__init__(wire)
        self.P, self.A = self.P.toarray(), self.A.toarray()
        bounded = np.isfinite(self.lb).any() or np.isfinite(self.ub).any()
        lower = np.append(self.lb, self.l) if bounded else self.l
        upper = np.append(self.ub, self.u) if bounded else self.u
        self.sense = np.where(lower == upper, EQUALITY, 0).astype(np.intc)
        self.lower, self.upper = np.maximum(lower, -INFINITY), np.minimum(upper, INFINITY)
        self.empty = None
        eigenvalues = np.linalg.eigvalsh(self.P)
        self.settings = {
            "primal_tol": self.tolerance,
            "eps_prox": 0 if eigenvalues[0] > 1e-12 * eigenvalues[-1] else PROXIMAL_WEIGHT * self.tolerance,
            "eta_prox": self.tolerance,
            "iter_limit": 1_000_000,
            "time_limit": self.time_limit,
        }

    def setup(self):
        self.solver = daqp.Model()
        self.solver.settings = self.settings
        status, seconds = self.solver.setup(self.P, self.q, self.A, self.upper, self.lower, self.sense.copy())
        if status < 0:
            self.answer = False
        return seconds

    def solve(self):
        seconds = timed_update(self.solver, self.q, self.upper, self.lower, self.sense.copy())
        return max(0, seconds - PYTHON_SECONDS) + self.run()

    def advance(self):
        self.lower, self.upper = np.maximum(self.l, -INFINITY), np.minimum(self.u, INFINITY)
        self.sense = self.working_set()
        seconds = timed_update(self.solver, self.q, self.upper, self.lower, self.sense, self.new_rows)
        x, _, status, info = self.solver.solve()
        self.report(status == OPTIMAL, x, info["lam"])
        return max(0, seconds - PYTHON_SECONDS) + info["solve_time"]

    def working_set(self):
        """Returns the rows to start from, or None to keep the last step's and their factor."""
        return None if self.new_rows is None and self.y.any() else self.shifted_set()

    def shifted_set(self):
        """Rows of zeros must be marked, or DAQP divides by their length."""
        self.A = self.A if self.new_rows is None else self.new_rows
        if self.empty is None or self.new_rows is not None:
            self.empty = ~self.A.any(axis=1)
        held = np.where((self.y > 0) & np.isfinite(self.u), AT_UPPER, 0)
        held = np.where((self.y < 0) & np.isfinite(self.l), AT_LOWER, held)
        return np.where(self.empty, IGNORED, held).astype(np.intc)

    def once(self):
        seconds = self.setup()
        return seconds if self.answer is False else seconds + self.run()

    def run(self):
        x, _, status, info = self.solver.solve()
        self.report(status == OPTIMAL, x)
        return info["solve_time"]
