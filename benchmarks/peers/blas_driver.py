"""The roof of a CPU, by NumPy's BLAS."""

from time import perf_counter

import numpy as np
from roof import RoofDriver


class Driver(RoofDriver):
    ones = staticmethod(np.ones)

    def seconds(self, a, b):
        a @ b  # fills the caches
        start = perf_counter()
        a @ b
        return perf_counter() - start
