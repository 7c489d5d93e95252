"""The roof of a GPU, by cuBLAS through PyTorch. Products are replayed from a CUDA graph, so launches cost little."""

import torch
from roof import RoofDriver

if not torch.cuda.is_available():
    raise OSError("PyTorch finds no CUDA device")

REPEATS = 8


class Driver(RoofDriver):
    def __init__(self, wire):
        super().__init__(wire)
        self.graphs = {id(a): record(a, b) for a, b in ((self.matrix, self.vector), (self.left, self.right))}

    def ones(self, shape):
        return torch.ones(shape, dtype=torch.float64, device="cuda")

    def seconds(self, a, b):
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        self.graphs[id(a)].replay()  # fills the cache, and keeps the device busy while the next is queued
        start.record()
        self.graphs[id(a)].replay()
        end.record()
        end.synchronize()
        return start.elapsed_time(end) / 1e3 / REPEATS


def record(a, b):
    a @ b  # cuBLAS starts up outside the recording
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(REPEATS):
            a @ b
    return graph
