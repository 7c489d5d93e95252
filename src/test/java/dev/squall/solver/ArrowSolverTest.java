package dev.squall.solver;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.squall.engine.DeviceException;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.arrow.RandomArrow;
import dev.squall.qp.InvalidProblemException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrowSolverTest {
    private static final ArrowSettings CPU = ArrowSettings.defaults().withDevice("cpu");
    private static final ArrowShape SHAPE = new ArrowShape(3, 4, 2, 1, 3, 2);

    private final RandomArrow system = new RandomArrow(SHAPE, 1);

    @Test
    void solvesTheManualsExample() {
        ArrowShape shape = ArrowShape.of(2, 2, 1);
        ArrowMatrix matrix = new ArrowMatrix(shape).setRoot(new double[] {4});
        for (int scenario = 0; scenario < 2; scenario++) {
            matrix.setCoupling(scenario, 0, new double[] {-1})
                    .setDiagonal(scenario, 0, new double[] {3})
                    .setLink(scenario, 0, new double[] {-1})
                    .setDiagonal(scenario, 1, new double[] {2});
        }
        try (ArrowSolver solver = ArrowSolver.create(shape, ArrowSettings.defaults())) {
            solver.factor(matrix);
            assertArrayEquals(new double[] {1, 1, 1, 1, 1}, solver.solve(new double[] {2, 1, 1, 1, 1}), 1e-14);
        }
    }

    @Test
    void dataStaysOnTheDeviceBetweenCalls() {
        double[] vectors = system.rightHandSides(2);
        double[] solutions = new double[vectors.length];
        try (ArrowSolver solver = ArrowSolver.create(SHAPE, CPU.withRightHandSides(3))) {
            ArrowMatrix matrix = system.matrix();
            solver.load(matrix);
            matrix.setRoot(new double[9]);
            solver.loadRightHandSides(vectors);
            solver.factor();
            solver.solve();
            solver.readSolutions(solutions);
        }
        assertArrayEquals(system.solve(vectors), solutions, 1e-11);
    }

    @Test
    void aSystemLargerThanTheCachesIsSolved() {
        ArrowShape shape = ArrowShape.of(41, 160, 16);
        double[] diagonal = new double[256];
        double[] link = new double[256];
        Arrays.setAll(diagonal, i -> i % 17 == 0 ? 100 : 1);
        Arrays.fill(link, -1);
        ArrowMatrix matrix = new ArrowMatrix(shape).setRoot(diagonal);
        double[] rowSums = new double[shape.unknowns()];
        Arrays.fill(rowSums, 115 - 32);
        Arrays.fill(rowSums, 0, 16, 115);
        for (int scenario = 0; scenario < shape.scenarios(); scenario++) {
            for (int stage = 0; stage < shape.stages(); stage++) {
                matrix.setDiagonal(scenario, stage, diagonal);
                if (stage > 0) {
                    matrix.setLink(scenario, stage - 1, link);
                }
            }
            for (int stage : new int[] {0, shape.stages() - 1}) {
                Arrays.fill(rowSums, shape.unknownAt(scenario, stage), shape.unknownAt(scenario, stage + 1), 115 - 16);
            }
        }
        try (ArrowSolver solver = ArrowSolver.create(shape, CPU)) {
            solver.factor(matrix);
            assertTrue(Arrays.stream(solver.solve(rowSums)).allMatch(x -> Math.abs(x - 1) < 1e-13));
        }
    }

    @Test
    void anIndefiniteMatrixIsNamedAndTheSolverRecovers() {
        double[] vector = system.rightHandSides(1);
        try (ArrowSolver solver = ArrowSolver.create(SHAPE, CPU)) {
            solver.factor(system.matrix());
            ArrowMatrix indefinite = system.matrix().setDiagonal(1, 2, new double[] {1, 2, 2, 1});
            ArrowPivotException failure = assertThrows(ArrowPivotException.class, () -> solver.factor(indefinite));
            assertEquals(1, failure.scenario());
            assertEquals(2, failure.stage());
            assertTrue(failure.getMessage().endsWith("scenario 1, stage 2"));
            assertThrows(IllegalStateException.class, () -> solver.solve(vector));
            assertRefused("the root", () -> solver.factor(system.matrix().setRoot(new double[9])));
            solver.factor(system.matrix());
            assertArrayEquals(system.solve(vector), solver.solve(vector), 1e-11);
        }
    }

    @Test
    void aRefusedBlockIsNamedAndChangesNothing() {
        ArrowMatrix matrix = system.matrix();
        assertRefused(
                "the link of scenario 2, stage 1 holds NaN at (1, 0)",
                () -> matrix.setLink(2, 1, new double[] {0, 0, Double.NaN, 0}));
        assertRefused("stage 0 is not symmetric", () -> matrix.setDiagonal(0, 0, new double[] {2, 0, 1, 2}));
        assertRefused("must be 2 x 1, but has 4 entries", () -> matrix.setLink(0, 2, new double[4]));
        assertRefused("must be 3 x 2, but is 2 x 3", () -> matrix.setCoupling(0, 0, new DMatrixRMaj(2, 3)));
        assertRefused("stage 2 does not exist", () -> matrix.setCoupling(0, 2, new double[6]));
        assertRefused("stage 3 does not exist", () -> matrix.setLink(0, 3, new double[2]));
        assertRefused("scenario 3, stage 0 does not exist", () -> matrix.setDiagonal(3, 0, new double[4]));
        assertArrayEquals(system.entries(), matrix.entries());
    }

    @Test
    void badShapesAndSettingsAreRefused() {
        assertRefused("scenarios must be from 1", () -> ArrowShape.of(0, 1, 1));
        assertRefused("blockSize must be from 1 to 160", () -> ArrowShape.of(1, 1, 161));
        assertRefused("lastBlockSize must be from 1 to 2", () -> SHAPE.withLastBlockSize(3));
        assertRefused("coupledStages must be from 1 to 4", () -> SHAPE.withCoupledStages(5));
        assertRefused("holds at most", () -> ArrowShape.of(1_000_000, 1_000_000, 160));
        assertRefused("threads must be at least 1", () -> CPU.withThreads(0));
        assertRefused("GB", () -> ArrowSolver.create(SHAPE, CPU.withRightHandSides(Integer.MAX_VALUE)));
        assertThrows(DeviceException.class, () -> ArrowSolver.create(SHAPE, CPU.withDevice("abacus")));
    }

    @Test
    void badVectorsAreRefusedAndTheLastOnesKept() {
        double[] vector = system.rightHandSides(1);
        double[] infinite = vector.clone();
        infinite[SHAPE.unknownAt(2, 3)] = Double.POSITIVE_INFINITY;
        try (ArrowSolver solver = ArrowSolver.create(SHAPE, CPU)) {
            solver.factor(system.matrix());
            double[] expected = solver.solve(vector);
            assertRefused("Infinity at scenario 2, stage 3", () -> solver.solve(infinite));
            assertRefused("has 24 entries, but the array has 5", () -> solver.solve(new double[5]));
            assertRefused("set up for 1", () -> solver.solve(new double[48]));
            assertRefused("their array has 5", () -> solver.solve(vector, new double[5]));
            assertRefused("the solver is for", () -> solver.load(new ArrowMatrix(SHAPE.withRootSize(1))));
            solver.solve();
            solver.readSolutions(vector);
            assertArrayEquals(expected, vector);
        }
    }

    @Test
    void callsOutOfOrderOrAfterCloseAreRefused() {
        ArrowSolver solver = ArrowSolver.create(SHAPE, CPU);
        assertThrows(IllegalStateException.class, solver::factor);
        solver.factor(system.matrix());
        assertThrows(IllegalStateException.class, solver::solve);
        assertThrows(IllegalStateException.class, () -> solver.readSolutions(new double[24]));
        solver.load(system.matrix());
        assertThrows(IllegalStateException.class, () -> solver.solve(new double[24]));
        solver.close();
        solver.close();
        assertEquals(
                "the solver is closed",
                assertThrows(IllegalStateException.class, solver::factor).getMessage());
    }

    @Test
    void concurrentCallsTakeTurns() {
        double[][] vectors = {system.rightHandSides(1), system.rightHandSides(1), system.rightHandSides(1)};
        try (ArrowSolver solver = ArrowSolver.create(SHAPE, CPU)) {
            solver.factor(system.matrix());
            double[][] expected = Arrays.stream(vectors).map(solver::solve).toArray(double[][]::new);
            IntStream.range(0, 3000).parallel().forEach(i -> {
                solver.factor();
                assertArrayEquals(expected[i % 3], solver.solve(vectors[i % 3]));
            });
        }
    }

    /** Vectors are boxed until the JIT has compiled the kernels, which must not change a bit either. */
    @ParameterizedTest
    @CsvSource({"2, 1", "2, 3", "40, 1", "40, 3"})
    void theHotPathStopsAllocating(int scenarios, int count) {
        RandomArrow large = new RandomArrow(ArrowShape.of(scenarios, 3, 9), 2);
        ArrowMatrix matrix = large.matrix();
        double[] vectors = large.rightHandSides(count);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (ArrowSolver solver =
                ArrowSolver.create(matrix.shape(), CPU.withThreads(1).withRightHandSides(count))) {
            solver.factor(matrix);
            double[] first = solver.solve(vectors);
            double[] solutions = new double[vectors.length];
            long allocated = 1;
            for (int call = 0; call < 1_000_000 && allocated > 0; call++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                solver.factor(matrix);
                solver.solve(vectors, solutions);
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertEquals(0, allocated);
            assertArrayEquals(first, solutions);
        }
    }

    private static void assertRefused(String reason, Executable call) {
        String message = assertThrows(InvalidProblemException.class, call).getMessage();
        assertTrue(message.contains(reason), message);
    }
}
