"""NVIDIA's cuDSS 0.7, with the matrix and the vectors on the device."""

from ctypes import CDLL, byref, c_int64, c_size_t, c_void_p
from time import perf_counter

from cholesky import CholeskyDriver, address, check

cudss = CDLL("libcudss.so.0")
cuda = CDLL("libcuda.so.1")

FLOAT64, INT32 = 1, 10
POSITIVE_DEFINITE, UPPER, ZERO_BASED, COLUMN_MAJOR = 3, 2, 0, 0


def made(function, *arguments):
    """Returns the handle that a function writes through its first argument."""
    handle = c_void_p()
    check(function(byref(handle), *arguments))
    return handle


check(cuda.cuInit(0))
check(cuda.cuCtxSetCurrent(made(cuda.cuDevicePrimaryCtxRetain, 0)))
library = made(cudss.cudssCreate)
config = made(cudss.cudssConfigCreate)


def uploaded(view):
    buffer = made(cuda.cuMemAlloc_v2, c_size_t(view.nbytes))
    check(cuda.cuMemcpyHtoD_v2(buffer, address(view), c_size_t(view.nbytes)))
    return buffer


class Driver(CholeskyDriver):
    ANALYSE, FACTOR, SOLVE = 0x3, 0x4, 0x3F0

    def __init__(self, wire):
        super().__init__(wire)
        self.buffers = [uploaded(view) for view in (self.starts, self.columns, self.values, self.b, self.x)]
        starts, columns, values, b, x = self.buffers
        n, entries, vectors = c_int64(self.n), c_int64(len(self.values)), c_int64(self.vectors)
        kind = INT32, FLOAT64, POSITIVE_DEFINITE, UPPER, ZERO_BASED
        self.matrices = [made(cudss.cudssMatrixCreateCsr, n, n, entries, starts, None, columns, values, *kind)]
        self.matrices += [made(cudss.cudssMatrixCreateDn, n, vectors, n, v, FLOAT64, COLUMN_MAJOR) for v in (x, b)]
        self.data = c_void_p()
        check(cudss.cudssDataCreate(library, byref(self.data)))

    def run(self, phase):
        arguments = library, phase, config, self.data, *self.matrices
        start = perf_counter()
        status = cudss.cudssExecute(*arguments) or cuda.cuCtxSynchronize()
        seconds = perf_counter() - start
        check(status)
        return seconds

    def read(self):
        check(cuda.cuMemcpyDtoH_v2(address(self.x), self.buffers[-1], c_size_t(self.x.nbytes)))
        self.answer = self.x
        return 0

    def close(self):
        check(cudss.cudssDataDestroy(library, self.data))
        for matrix in self.matrices:
            check(cudss.cudssMatrixDestroy(matrix))
        for buffer in self.buffers:
            check(cuda.cuMemFree_v2(buffer))
