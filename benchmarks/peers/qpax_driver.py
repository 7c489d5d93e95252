"""qpax on JAX, in double precision, mapped over the problems and compiled."""

import os
from functools import partial
from time import perf_counter

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or JAX takes most of the memory that Squall needs too

import jax
import numpy as np
import qpax
from batch import BatchDriver

jax.config.update("jax_enable_x64", True)

if jax.default_backend() != "gpu":
    raise OSError("JAX finds no GPU")


class Driver(BatchDriver):
    def setup(self):
        start = perf_counter()
        self.data = (self.P, self.q, *self.standard_form())
        solver = jax.jit(jax.vmap(partial(qpax.solve_qp, solver_tol=self.tolerance)))
        self.solver = solver.lower(*self.data).compile()
        return perf_counter() - start

    def solve(self):
        start = perf_counter()
        x, _, _, _, converged, _ = self.solver(*self.data)
        x = np.asarray(x)
        seconds = perf_counter() - start
        self.answer = x if np.all(converged) else False
        return seconds
