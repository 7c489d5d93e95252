"""What the drivers of QP solvers share."""

import numpy as np
from scipy import sparse


class QpDriver:
    """Holds: minimise x'Px/2 + q'x subject to l <= Ax <= u and lb <= x <= ub."""

    def __init__(self, wire):
        self.tolerance, self.time_limit = wire.numbers()
        self.q, self.l, self.u, self.lb, self.ub = (np.asarray(wire.numbers()) for _ in range(5))
        self.P, self.A = self.receive_rows(wire), self.receive_rows(wire)
        self.solver = None

    def receive_rows(self, wire):
        values, columns, starts = np.asarray(wire.numbers()), np.asarray(wire.indices()), np.asarray(wire.indices())
        matrix = sparse.csr_matrix((values, columns, starts), shape=(len(starts) - 1, len(self.q)))
        matrix.eliminate_zeros()
        return matrix

    def update(self, wire):
        """Reads a closed loop's next problem, which has the same cost, and the last answer moved on by a stage."""
        A, self.l, self.u, self.x, self.y = (np.asarray(wire.numbers()) for _ in range(5))
        self.new_rows = A.reshape(-1, len(self.q)) if len(A) else None

    def bounds_as_rows(self):
        """Returns A, l and u with a row for each variable that has a bound."""
        bounded = np.isfinite(self.lb) | np.isfinite(self.ub)
        rows = sparse.vstack([self.A, sparse.eye(len(self.q), format="csr")[bounded]], format="csr")
        return rows, np.append(self.l, self.lb[bounded]), np.append(self.u, self.ub[bounded])

    def report(self, solved, *vectors):
        self.answer = np.concatenate(vectors, dtype=float) if solved else False

    def close(self):
        self.solver = None
