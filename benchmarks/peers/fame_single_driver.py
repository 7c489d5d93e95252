"""FAME-QP in single precision, which is its default."""

import fame_driver


class Driver(fame_driver.Driver):
    precision = "float32"
