package dev.squall.bench.qp;

import dev.squall.qp.Qp;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A problem whose answer is known, with the measure of how far off a point is. */
record Instance(Qp qp, ToDoubleFunction<double[]> error) {
    /** Returns a problem whose error is the largest distance of a variable from its optimum. */
    static Instance near(Qp qp, double[] optimum) {
        return new Instance(qp, distanceFrom(optimum));
    }

    static ToDoubleFunction<double[]> distanceFrom(double[] optimum) {
        return x -> IntStream.range(0, optimum.length)
                .mapToDouble(j -> Math.abs(x[j] - optimum[j]))
                .max()
                .orElseThrow();
    }
}
