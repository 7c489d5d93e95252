package dev.squall.bench.qp;

import dev.squall.qp.Qp;
import java.util.function.ToDoubleFunction;

/** A problem whose answer is known, with the measure of how far off a point is. */
record Instance(Qp qp, ToDoubleFunction<double[]> error) {}
