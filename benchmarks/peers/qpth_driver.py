"""qpth on PyTorch, in double precision, from page-locked memory and without its test that P is positive definite."""

import sys
from time import perf_counter
from types import ModuleType

import torch
from batch import BatchDriver

sys.modules.setdefault("cvxpy", ModuleType("cvxpy"))  # qpth imports it for a method that is not used here

from qpth.qp import QPFunction

if not torch.cuda.is_available():
    raise OSError("PyTorch finds no CUDA device")


class Driver(BatchDriver):
    def setup(self):
        start = perf_counter()
        A, b, G, h = self.standard_form()
        self.data = [torch.from_numpy(part).pin_memory() for part in (self.P, self.q, G, h, A, b)]
        self.solver = QPFunction(eps=self.tolerance, verbose=-1, maxIter=50, check_Q_spd=False)
        self.solve()
        self.answer = None
        return perf_counter() - start

    def solve(self):
        start = perf_counter()
        with torch.no_grad():
            x = self.solver(*(part.cuda(non_blocking=True) for part in self.data)).cpu()
        seconds = perf_counter() - start
        self.answer = x.numpy()  # qpth gives no status
        return seconds
