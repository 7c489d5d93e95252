"""PARDISO with minimum degree ordering. On chains it fills in less than nested dissection, but solves on one thread."""

import pardiso_driver


class Driver(pardiso_driver.Driver):
    ordering = 0
