package dev.squall.engine;

import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.Qp;
import dev.squall.qp.SparseBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Strictly convex problems that fill a tree's pattern, with equalities, bounds and soft rows. Zero is feasible. */
final class RandomTree {
    private static final int ROWS_PER_STAGE = 3;

    private RandomTree() {}

    static Qp of(ArrowShape shape) {
        Random random = new Random(shape.unknowns());
        int n = shape.unknowns();
        SparseBuilder p = new SparseBuilder();
        SparseBuilder a = new SparseBuilder();
        IntStream.range(0, n).forEach(j -> p.add(j, j, 1));
        int m = 0;
        for (int[] window : windows(shape)) {
            double[] v = random.doubles(window.length, -0.5, 0.5).toArray();
            for (int i = 0; i < window.length * window.length; i++) {
                p.add(window[i / v.length], window[i % v.length], v[i / v.length] * v[i % v.length]);
            }
            for (int row = 0; row < ROWS_PER_STAGE; row++, m++) {
                for (int column : window) {
                    a.add(m, column, random.nextInt(4) == 0 ? 0 : random.nextGaussian());
                }
            }
        }
        double[] width =
                IntStream.range(0, m).mapToDouble(i -> i % 6 == 0 ? 0 : 0.3).toArray();
        double[] reach = IntStream.range(0, n)
                .mapToDouble(j -> j % 3 == 0 ? 0.4 : Double.POSITIVE_INFINITY)
                .toArray();
        double[] price = IntStream.range(0, m)
                .mapToDouble(i -> i % 6 == 1 ? 0.05 : Double.POSITIVE_INFINITY)
                .toArray();
        return Qp.of(p.build("P", n, n), random.doubles(n, -1, 1).toArray())
                .withRows(a.build("A", m, n), negated(width), width)
                .withBounds(negated(reach), reach)
                .withSoftRows(price, width);
    }

    /** Returns for each stage of each scenario the variables that its rows may join. */
    private static List<int[]> windows(ArrowShape shape) {
        List<int[]> windows = new ArrayList<>();
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                IntStream root = IntStream.range(0, stage < shape.coupledStages() ? shape.rootSize() : 0);
                int end = shape.unknownAt(scenario, stage) + shape.size(stage);
                IntStream tail = IntStream.range(shape.unknownAt(scenario, Math.max(0, stage - 1)), end);
                windows.add(IntStream.concat(root, tail).toArray());
            }
        }
        return windows;
    }

    private static double[] negated(double[] vector) {
        return IntStream.range(0, vector.length).mapToDouble(i -> -vector[i]).toArray();
    }
}
