"""What the drivers of QP solvers share."""

import numpy as np


class QpDriver:
    """Holds: minimise x'Px/2 + q'x subject to l <= Ax <= u and lb <= x <= ub."""

    def __init__(self, wire):
        self.tolerance, self.time_limit = wire.numbers()
        P, self.q, A, self.l, self.u, self.lb, self.ub = (np.asarray(wire.numbers()) for _ in range(7))
        self.P, self.A = P.reshape(-1, len(self.q)), A.reshape(-1, len(self.q))
        self.solver = None

    def bounds_as_rows(self):
        """Returns A, l and u with a row for each variable that has a bound."""
        bounded = np.isfinite(self.lb) | np.isfinite(self.ub)
        rows = np.vstack([self.A, np.eye(len(self.q))[bounded]])
        return rows, np.append(self.l, self.lb[bounded]), np.append(self.u, self.ub[bounded])

    def report(self, solved, x):
        self.answer = np.array(x, dtype=float) if solved else False

    def close(self):
        self.solver = None
