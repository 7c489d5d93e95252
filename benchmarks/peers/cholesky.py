"""What the drivers of sparse Cholesky libraries share."""

from ctypes import c_char


class CholeskyDriver:
    """Holds the upper triangle of a positive definite matrix in compressed rows, and its right-hand sides.

    A subclass names its library's phases, and supplies run(phase), which returns the seconds that one took.
    """

    def __init__(self, wire):
        self.starts, self.columns = wire.indices(), wire.indices()
        self.values, self.b = wire.numbers(), wire.numbers()
        self.n = len(self.starts) - 1
        self.vectors = len(self.b) // self.n
        self.x = memoryview(bytearray(self.b.nbytes))

    def setup(self):
        return self.run(self.ANALYSE)

    def factor(self):
        return self.run(self.FACTOR)

    def solve(self):
        return self.run(self.SOLVE)


def address(view):
    """Returns what passes an array to a C function."""
    return (c_char * view.nbytes).from_buffer(view)


def check(status):
    if status:
        raise OSError(f"a library call failed with status {status}")
