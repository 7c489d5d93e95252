"""FAME-QP in double precision, timed as its authors do: a cold solve leaves out the reset and the upload of its data."""

import gc
from time import perf_counter

import torch
from fame_qp import QP, Solver
from qp import QpDriver

if not torch.cuda.is_available():
    raise OSError("PyTorch finds no CUDA device")


class Driver(QpDriver):
    precision = "float64"

    def __init__(self, wire):
        super().__init__(wire)
        rows, self.l, self.u = self.bounds_as_rows()
        self.P, self.A = self.P.toarray(), rows.toarray()

    def setup(self, **choices):
        self.close()
        start = perf_counter()
        problem = QP.create(self.P, self.q, self.A, self.l, self.u)
        limits = {"eps_abs": self.tolerance, "eps_rel": self.tolerance, "max_iter": 100_000}
        self.solver = Solver(problem, precision=self.precision, lazy_update=True, **limits, **choices)
        return perf_counter() - start

    def solve(self):
        self.solver.reset()
        torch.cuda.synchronize()
        return self.run(perf_counter())

    def advance(self):
        """The new data and the warm start are put on the device before the clock starts."""
        l, u, x, y = (torch.from_numpy(vector).cuda() for vector in (self.l, self.u, self.x, self.y))
        rows = None if self.new_rows is None else torch.from_numpy(self.new_rows).cuda()
        torch.cuda.synchronize()
        start = perf_counter()
        if rows is not None:
            self.solver.update_matrices(G=rows)
        self.solver.update(l=l, h=u)
        self.solver.warm_start(z=x, lam=y)
        seconds = self.run(start)
        if self.answer is not False:
            self.report(True, self.answer, self.result.lam.cpu().numpy())
        return seconds

    def once(self):
        """A probe of the penalty does not repay one solve."""
        return self.setup(probe_rho=False) + self.run(perf_counter())

    def close(self):
        """A solver that was collected later, while the next one records a CUDA graph, would spoil the recording."""
        super().close()
        gc.collect()

    def run(self, start):
        self.result = self.solver.solve()
        x = self.result.z.cpu()
        seconds = perf_counter() - start
        self.report(self.result.status == "solved", x.numpy())
        return seconds
