"""What the drivers of the roofline suite share."""

LARGEST_PRODUCT = 2048


class RoofDriver:
    """Gives the time that some work would take at a BLAS library's bandwidth or at its arithmetic, whichever is longer.

    The bandwidth is that of a matrix-vector product of the work's footprint, and the arithmetic that of a matrix product.
    A subclass supplies ones(shape), and seconds(a, b) for the time of a product.
    """

    def __init__(self, wire):
        self.bytes, footprint, self.operations = wire.numbers()
        self.side = round((footprint / 8) ** 0.5)
        self.order = min(LARGEST_PRODUCT, round((self.operations / 2) ** (1 / 3)))
        self.matrix, self.vector = self.ones((self.side, self.side)), self.ones((self.side,))
        self.left, self.right = self.ones((self.order, self.order)), self.ones((self.order, self.order))

    def solve(self):
        reading = self.seconds(self.matrix, self.vector) * self.bytes / (8 * self.side**2)
        computing = self.seconds(self.left, self.right) * self.operations / (2 * self.order**3)
        return max(reading, computing)

    def close(self):
        pass
