"""DAQP 0.8 in a process for each thread. The time is the mean of theirs, as if the work were perfectly balanced."""

import multiprocessing
import os
from time import perf_counter

import daqp
import numpy as np
from batch import BatchDriver
from daqp_driver import EQUALITY, INFINITY, OPTIMAL, PYTHON_SECONDS, timed_update

THREADS = int(os.environ["OMP_NUM_THREADS"])


class Driver(BatchDriver):
    def __init__(self, wire):
        super().__init__(wire)
        self.sense = np.where(self.l == self.u, EQUALITY, 0).astype(np.intc)
        self.l, self.u = np.maximum(self.l, -INFINITY), np.minimum(self.u, INFINITY)
        self.workers = []

    def setup(self):
        self.close()
        start = perf_counter()
        context = multiprocessing.get_context("fork")
        for first in range(min(THREADS, self.size)):
            near, far = context.Pipe()
            process = context.Process(target=self.work, args=(first, far), daemon=True)
            process.start()
            far.close()
            self.workers.append((process, near))
        for _, pipe in self.workers:
            pipe.recv()
        return perf_counter() - start

    def solve(self):
        for _, pipe in self.workers:
            pipe.send(None)
        seconds, solved, shares = zip(*(pipe.recv() for _, pipe in self.workers))
        x = np.empty((self.size, self.n))
        for first, share in enumerate(shares):
            x[first::THREADS] = share
        self.answer = x if all(solved) else False
        return np.mean(seconds)

    def close(self):
        for process, _ in self.workers:
            process.terminate()
            process.join()
        self.workers = []

    def work(self, first, pipe):
        shared = self.model(0)[0] if len(self.P) == 1 else None
        pipe.send(None)
        while True:
            pipe.recv()
            seconds, solved, points = zip(*(self.solve_one(k, shared) for k in range(first, self.size, THREADS)))
            pipe.send((sum(seconds), all(solved), np.array(points)))

    def solve_one(self, k, model):
        if model is None:
            model, seconds = self.model(k)
        else:
            seconds = max(0, timed_update(model, None, self.u[k], self.l[k], self.sense[k].copy()) - PYTHON_SECONDS)
        x, _, status, info = model.solve()
        return seconds + info["solve_time"], status == OPTIMAL, np.array(x)

    def model(self, k):
        model = daqp.Model()
        model.settings = {"primal_tol": self.tolerance, "eps_prox": 0, "iter_limit": 1_000_000}
        _, seconds = model.setup(self.P[k], self.q[k], self.A[k], self.u[k], self.l[k], self.sense[k].copy())
        return model, seconds
