package dev.squall.bench.qp;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.bench.harness.Contender;
import dev.squall.bench.harness.Effort;
import dev.squall.bench.harness.Judge;
import dev.squall.bench.harness.Result;
import dev.squall.bench.harness.Session;
import dev.squall.bench.harness.Step;
import dev.squall.qp.Qp;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchingTest {
    private static final Duration LIMIT = Duration.ofSeconds(20);

    /** Minimise x² − 4x with x ≤ 1: the optimum is 1, with multiplier 2. */
    private final Qp line = Qp.of(new double[][] {{2}}, new double[] {-4})
            .withRows(new double[][] {{1}}, new double[] {Double.NEGATIVE_INFINITY}, new double[] {1});

    private final Matching matching = new Matching(List.of(1e-3, 1e-4, 1e-5), 1e-3, LIMIT, new Effort(0.001, null));

    /** A solver whose answer is its tolerance, and whose time is inversely proportional to it. */
    private record Proportional(double tolerance) implements Session {
        @Override
        public double[] time(Step step, int calls, Judge judge) {
            judge.check(new double[] {tolerance});
            double[] times = new double[calls];
            Arrays.fill(times, 1 / tolerance);
            return times;
        }

        @Override
        public String device() {
            return "cpu";
        }
    }

    @Test
    void theHardestInstanceSetsTheToleranceForAll() {
        Result result = matched(1, 5);
        assertTrue(result.accepted());
        assertEquals(1e4, result.timing().ms(), 1e-6);
        assertEquals(5e-4, result.error(), 1e-12);
    }

    @Test
    void anAnswerThatComesTooLateIsUnsolved() {
        Result result = matched(50);
        assertFalse(result.accepted());
        assertEquals(Double.NaN, result.error());
    }

    @Test
    void theOptimalityConditionsHoldAtTheOptimumAlone() {
        assertEquals(0, Reference.violation(line, new double[] {1}, new double[] {2}));
        assertEquals(1, Reference.violation(line, new double[] {2}, new double[] {0}));
        assertEquals(1, Reference.violation(line, new double[] {0}, new double[] {4}));
        assertEquals(2, Reference.violation(line, new double[] {1}, new double[] {0}));
    }

    @Test
    void anObjectivesErrorIsRelativeAndIncludesTheConstant() {
        Instance instance = PublicSuite.withOptimum(line.withConstant(-1), -4);
        assertEquals(0, instance.error().applyAsDouble(new double[] {1}));
        assertEquals(0.75, instance.error().applyAsDouble(new double[] {0}));
    }

    @Test
    void ojAlgoFindsTheReferenceInBothOfItsForms() {
        Qp dense = RandomQp.of(12, 0);
        Instance instance = Reference.solved(dense);
        double[] far = new double[dense.variables()];
        Arrays.fill(far, 1e3);
        Qp bounded = dense.withBounds(Arrays.stream(far).map(bound -> -bound).toArray(), far);
        for (Qp qp : List.of(dense, bounded)) {
            double[] x = OjAlgoProblems.of(new QpTask(qp, 1e-6, LIMIT)).get().toRawCopy1D();
            assertEquals(0, instance.error().applyAsDouble(x), 1e-8);
        }
    }

    private Result matched(double... hardness) {
        List<Instance> instances = Arrays.stream(hardness)
                .mapToObj(factor -> new Instance(line, x -> factor * x[0]))
                .toList();
        return matching.repeated(new Contender<>("peer", 1, task -> new Proportional(task.tolerance())), instances);
    }
}
