package dev.squall.bench.qp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.bench.arrow.ChainOfMasses;
import dev.squall.bench.arrow.QuadrotorTree;
import dev.squall.bench.arrow.TreeProblem;
import dev.squall.qp.Solution;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TreeProblemsTest {
    private static final double ACTIVE = 1e-7;

    @Test
    void theQuadrotorsMeetTheirThrustBoundsAndObstacles() {
        int scenarios = 10;
        TreeProblem tree = QuadrotorTree.of(scenarios, 40);
        Solution optimum = TreeReference.optimum(tree);
        double[] y = optimum.y();
        double[] z = optimum.z();
        double[] lb = tree.qp().lb();
        double[] l = tree.qp().l();
        double share = IntStream.range(0, z.length)
                .filter(j -> lb[j] > 0)
                .map(j -> Math.abs(z[j]) > ACTIVE ? 1 : 0)
                .average()
                .orElseThrow();
        long touching = IntStream.range(0, y.length)
                .filter(i -> Double.isInfinite(l[i]) && y[i] > ACTIVE)
                .map(i -> i / (y.length / scenarios))
                .distinct()
                .count();
        assertTrue(share >= 0.05, "active thrust bounds: " + share);
        assertTrue(touching >= scenarios / 2, "scenarios that touch an obstacle: " + touching);
    }

    @Test
    void theErrorSeesBothViolationAndCost() {
        TreeProblem tree = ChainOfMasses.of(3, 2, 0);
        assertEquals(8 + 2 * (14 * 8 + 6), tree.qp().variables());
        Instance instance = TreeReference.solved(tree);
        double[] x = TreeReference.optimum(tree).x();
        assertEquals(0, instance.error().applyAsDouble(x), 1e-8);
        x[x.length - 1] += 1e-3;
        assertEquals(1e-3, instance.error().applyAsDouble(x), 1e-5);
    }
}
