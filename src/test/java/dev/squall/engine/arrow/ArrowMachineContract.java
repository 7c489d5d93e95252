package dev.squall.engine.arrow;

import static dev.squall.engine.arrow.ArrowSchedule.NONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.qp.InvalidProblemException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every block-arrow engine must do. */
public abstract class ArrowMachineContract {
    private static final ArrowShape UNEVEN = new ArrowShape(5, 11, 6, 4, 9, 3);

    protected abstract Device device();

    /** Returns how many random shapes to try, which depends on how long a machine takes to open. */
    protected abstract int randomShapes();

    protected ArrowMachine open(ArrowShape shape, Elimination elimination, int count, int threads) {
        return Devices.engine(ArrowEngine.class, device()).open(device(), shape, elimination, count, threads);
    }

    @TestFactory
    Stream<DynamicTest> randomShapesMatchDenseCholesky() {
        return IntStream.range(0, randomShapes()).mapToObj(seed -> {
            Random random = new Random(1_000_003L * seed);
            int stages = random.nextInt(1, 20);
            int block = random.nextInt(1, seed % 3 == 0 ? 6 : 20);
            int scenarios = random.nextInt(1, Math.clamp(500 / (stages * block), 2, 40));
            ArrowShape shape = new ArrowShape(
                    scenarios,
                    stages,
                    block,
                    random.nextBoolean() ? block : 1 + random.nextInt(block),
                    random.nextInt(1, 27),
                    List.of(1, stages, 1 + random.nextInt(stages)).get(random.nextInt(3)));
            Elimination elimination = List.of(
                            Elimination.hybrid(random.nextInt(3, 7)),
                            Elimination.ODD_EVEN,
                            Elimination.SWEEP,
                            Elimination.AUTO)
                    .get(seed % 4);
            int count = random.nextBoolean() ? 1 : random.nextInt(2, 19);
            return dynamicTest(
                    shape + ", " + elimination + ", " + count + " vectors",
                    () -> assertMatchesDense(shape, elimination, count));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1, 1, 1, 1, 1, 2, 1",
        "3, 9, 16, 12, 16, 1, 2, 1",
        "2, 17, 16, 12, 16, 1, 4, 16",
        "70, 3, 2, 1, 3, 2, 3, 1",
        "2, 12, 5, 5, 53, 12, 3, 2",
        "2, 4, 64, 33, 24, 2, 2, 3",
        "1, 3, 160, 157, 170, 1, 2, 1"
    })
    void extremeShapesMatchDenseCholesky(
            int scenarios, int stages, int block, int last, int root, int coupled, int chunk, int count) {
        assertMatchesDense(
                new ArrowShape(scenarios, stages, block, last, root, coupled), Elimination.hybrid(chunk), count);
    }

    @Test
    void oneMachineTakesNewMatricesAndAnyCountOfVectors() {
        try (ArrowMachine machine = open(UNEVEN, Elimination.hybrid(3), 10, 2)) {
            for (int count : new int[] {10, 1, 3, 9, 1}) {
                RandomArrow system = new RandomArrow(UNEVEN, count);
                double[] vectors = system.rightHandSides(count);
                double[] expected = system.solve(vectors);
                machine.loadMatrix(system.entries());
                assertEquals(NONE, machine.factor());
                machine.solve(vectors, vectors, count);
                assertClose(expected, vectors);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, Integer.MAX_VALUE})
    void resultsRepeatBitForBitWithoutReloadingAndOnAnyThreads(int chunk) {
        ArrowShape shape = new ArrowShape(19, 9, 9, 7, 10, 2);
        RandomArrow system = new RandomArrow(shape, 1);
        double[] vectors = system.rightHandSides(2);
        double[] first;
        try (ArrowMachine machine = open(shape, Elimination.hybrid(chunk), 2, 1)) {
            first = solve(machine, system.entries(), vectors);
        }
        try (ArrowMachine machine = open(shape, Elimination.hybrid(chunk), 2, 8)) {
            double[] again = solve(machine, system.entries(), vectors);
            for (int repeat = 0; repeat < 10; repeat++) {
                assertArrayEquals(first, again);
                assertEquals(NONE, machine.factor());
                machine.solve();
                machine.solve();
                Arrays.fill(again, 0);
                machine.readSolutions(again);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, Integer.MAX_VALUE})
    void aFailedPivotIsNamedAndLeavesTheMachineUsable(int chunk) {
        RandomArrow system = new RandomArrow(UNEVEN, 2);
        double[] vectors = system.rightHandSides(1);
        double[] poisons = {-1, 0, Double.NaN, Double.POSITIVE_INFINITY};
        try (ArrowMachine machine = open(UNEVEN, Elimination.hybrid(chunk), 1, 2)) {
            ArrowSchedule schedule = machine.schedule();
            double[] before = solve(machine, system.entries(), vectors);
            for (int stage = 0; stage < UNEVEN.stages(); stage++) {
                for (double poison : poisons) {
                    int diagonal = stage % UNEVEN.size(stage) * (UNEVEN.blockSize() + 1);
                    double[] entries = system.entries();
                    entries[UNEVEN.diagonalAt(stage % 4, stage) + diagonal] = poison;
                    entries[UNEVEN.diagonalAt(4, UNEVEN.stages() - 1)] = poison;
                    machine.loadMatrix(entries);
                    assertEquals(schedule.breakdown(stage % 4, stage), machine.factor(), poison + " in " + stage);
                }
            }
            for (double poison : poisons) {
                assertEquals(schedule.rootBreakdown(), factorWith(machine, system, UNEVEN.entries() - 1, poison));
            }
            assertEquals(2, schedule.scenarioOf(factorWith(machine, system, UNEVEN.linkAt(2, 5) + 1, Double.NaN)));
            assertEquals(schedule.rootBreakdown(), factorWith(machine, system, UNEVEN.couplingAt(1, 2), Double.NaN));
            assertArrayEquals(before, solve(machine, system.entries(), vectors));
        }
    }

    @Test
    void aSystemThatCannotFitIsRefusedWithItsSize() {
        ArrowShape shape = ArrowShape.of(2000, 160, 16);
        InvalidProblemException refusal =
                assertThrows(InvalidProblemException.class, () -> open(shape, Elimination.AUTO, 100_000, 1));
        assertTrue(refusal.getMessage().contains("GB"), refusal.getMessage());
    }

    private void assertMatchesDense(ArrowShape shape, Elimination elimination, int count) {
        RandomArrow system = new RandomArrow(shape, shape.unknowns());
        double[] vectors = system.rightHandSides(count);
        try (ArrowMachine machine = open(shape, elimination, count, 2)) {
            assertClose(system.solve(vectors), solve(machine, system.entries(), vectors));
        }
    }

    private static int factorWith(ArrowMachine machine, RandomArrow system, int entry, double value) {
        double[] entries = system.entries();
        entries[entry] = value;
        machine.loadMatrix(entries);
        return machine.factor();
    }

    private static double[] solve(ArrowMachine machine, double[] entries, double[] vectors) {
        machine.loadMatrix(entries);
        assertEquals(NONE, machine.factor());
        machine.loadRightHandSides(
                vectors, vectors.length / machine.schedule().shape().unknowns());
        machine.solve();
        double[] solutions = new double[vectors.length];
        machine.readSolutions(solutions);
        return solutions;
    }

    private static void assertClose(double[] expected, double[] actual) {
        double largest = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertTrue(Double.isFinite(largest));
        assertArrayEquals(expected, actual, 1e-11 * largest);
    }
}
