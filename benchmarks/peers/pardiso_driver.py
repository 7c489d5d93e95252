"""Intel MKL's PARDISO, with its default ordering: nested dissection."""

from ctypes import CDLL, byref, c_int, c_void_p
from time import perf_counter

from cholesky import CholeskyDriver, address, check

mkl = CDLL("libmkl_rt.so.2")

POSITIVE_DEFINITE = 2
ORDERING, REFINEMENT_STEPS, ZERO_BASED = 1, 7, 34


class Driver(CholeskyDriver):
    ANALYSE, FACTOR, SOLVE, RELEASE = 11, 22, 33, -1
    ordering = 2

    def __init__(self, wire):
        super().__init__(wire)
        state, options = (c_void_p * 64)(), (c_int * 64)()
        one, kind = byref(c_int(1)), byref(c_int(POSITIVE_DEFINITE))
        mkl.pardisoinit(state, kind, options)
        options[ORDERING] = self.ordering
        options[REFINEMENT_STEPS] = 0
        options[ZERO_BASED] = 1
        self.phase, self.status = c_int(), c_int()
        matrix = byref(c_int(self.n)), address(self.values), address(self.starts), address(self.columns)
        vectors = address(self.b), address(self.x)
        control = None, byref(c_int(self.vectors)), options, byref(c_int(0))
        self.arguments = state, one, one, kind, byref(self.phase), *matrix, *control, *vectors, byref(self.status)

    def run(self, phase):
        self.phase.value = phase
        start = perf_counter()
        mkl.pardiso(*self.arguments)
        seconds = perf_counter() - start
        check(self.status.value)
        return seconds

    def read(self):
        self.answer = self.x
        return 0

    def close(self):
        self.run(self.RELEASE)
