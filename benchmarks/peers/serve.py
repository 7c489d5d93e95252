"""Runs one peer for the benchmarks: serve.py NAME, where NAME_driver.py defines Driver.

A message is its length in bytes (int32) and then text, doubles or int32 indices, all little-endian.

    harness                         driver
                                    "ready", or why the peer cannot run
    "load", the problem's arrays
    "update", the arrays of a change
    a step's name, [calls]          "answer", x  or  "unsolved"  for each outcome that differs from the last,
                                    then "times", each call's milliseconds

Driver(wire) reads a problem. Each step is a method that returns its seconds, and leaves in `answer` a solution, or
False if it failed. close() releases what the steps made.
"""

import importlib
import os
import struct
import sys
from array import array


class Wire:
    def __init__(self):
        self.input = sys.stdin.buffer
        self.output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what a solver prints must not reach the harness

    def receive(self):
        length = self.input.read(4)
        if not length:
            sys.exit()
        return bytearray(self.input.read(*struct.unpack("<i", length)))

    def numbers(self):
        return memoryview(self.receive()).cast("d")

    def indices(self):
        return memoryview(self.receive()).cast("i")

    def send(self, *messages):
        for message in messages:
            self.output.write(struct.pack("<i", len(message)))
            self.output.write(message)
        self.output.flush()


def repeat(driver, step, calls):
    """Returns the reply to a step. Nothing is sent between calls, so that they follow one another closely."""
    times, reply, last = array("d"), [], None
    for _ in range(calls):
        driver.answer = None
        times.append(1e3 * getattr(driver, step)())
        if driver.answer is not None:
            outcome = [b"unsolved"] if driver.answer is False else [b"answer", driver.answer.tobytes()]
            if outcome != last:
                reply += outcome
            last = outcome
    return reply + [b"times", times.tobytes()]


def main():
    wire = Wire()
    try:
        module = importlib.import_module(sys.argv[1].replace("-", "_") + "_driver")
    except (ImportError, OSError) as obstacle:
        wire.send(str(obstacle).encode())
        return
    wire.send(b"ready")
    driver = None
    while True:
        command = wire.receive().decode()
        if command == "load":
            if driver:
                driver.close()
            driver = module.Driver(wire)
        elif command == "update":
            driver.update(wire)
        else:
            wire.send(*repeat(driver, command, int(wire.numbers()[0])))


if __name__ == "__main__":
    main()
