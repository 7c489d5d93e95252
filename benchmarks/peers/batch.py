"""What the drivers of batched QP solvers share."""

import numpy as np


class BatchDriver:
    """Holds problems: minimise x'Px/2 + q'x subject to l <= Ax <= u. P, q and A have one entry if all share them."""

    def __init__(self, wire):
        self.tolerance, size, n = wire.numbers()
        self.size, self.n = int(size), int(n)
        P, q, A, l, u = (np.asarray(wire.numbers()) for _ in range(5))
        self.l, self.u = l.reshape(self.size, -1), u.reshape(self.size, -1)
        self.P, self.q = P.reshape(-1, self.n, self.n), q.reshape(-1, self.n)
        self.A = A.reshape(len(self.P), -1, self.n)

    def standard_form(self):
        """Returns A, b, G and h of Ax = b and Gx <= h. A row must be of the same kind in every problem."""
        equal = self.l[0] == self.u[0]
        lower, upper = np.isfinite(self.l[0]) & ~equal, np.isfinite(self.u[0]) & ~equal
        G = np.concatenate([-self.A[:, lower], self.A[:, upper]], axis=1)
        h = np.concatenate([-self.l[:, lower], self.u[:, upper]], axis=1)
        return tuple(np.ascontiguousarray(part) for part in (self.A[:, equal], self.l[:, equal], G, h))

    def close(self):
        pass
