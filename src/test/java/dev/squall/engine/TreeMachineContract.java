package dev.squall.engine;

import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.Audit;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tree.TreeEngine;
import dev.squall.engine.tree.TreeMachine;
import dev.squall.qp.Change;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Solution;
import dev.squall.qp.SparseBuilder;
import dev.squall.qp.Status;
import dev.squall.solver.Solver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What every tree engine must do: all that the CPU's dense machine does with the same problem. */
public abstract class TreeMachineContract {
    private static final ArrowShape SMALL = new ArrowShape(3, 4, 5, 3, 2, 2);

    protected abstract Device device();

    static List<ArrowShape> shapes() {
        return List.of(
                ArrowShape.of(1, 1, 1),
                SMALL,
                new ArrowShape(1, 5, 19, 7, 9, 1),
                new ArrowShape(2, 3, 9, 9, 21, 3),
                new ArrowShape(5, 4, 3, 2, 11, 3),
                new ArrowShape(35, 2, 9, 2, 5, 1));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void multipliesAndSolves(ArrowShape shape) {
        assertActsAsDense(shape, 1e-10, (machine, results) -> {
            LinearSystem system = new LinearSystem(machine);
            double[] x = new Random(1).doubles(machine.rows(), -1, 1).toArray();
            system.multiply(x, new Random(2).doubles(machine.rows(), -1, 1).toArray());
            results.addAll(List.of(system.byP, system.byC, system.termsP, system.termsC));
            for (boolean withCost : new boolean[] {true, false}) {
                assertTrue(system.factor(
                        withCost, new Random(3).doubles(x.length, 0.1, 2).toArray()));
                results.add(x.clone());
                system.solve(results.getLast());
            }
        });
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void iteratesWithEachSlotsOwnOperator(ArrowShape shape) {
        assertActsAsDense(shape, 1e-8, (machine, results) -> {
            Point point = new Point(machine);
            point.begin(0, 1);
            AdmmBlock block = new AdmmBlock(machine, point);
            for (int slot : new int[] {0, DenseShape.SLOTS - 1}) {
                block.select(slot, 0.3 / (1 + slot), 1, 1e-6);
                assertTrue(block.invert());
            }
            for (int steps : new int[] {1, 7, AdmmBlock.LENGTH, 2}) {
                int slot = steps == 7 ? 0 : DenseShape.SLOTS - 1;
                block.select(slot, 0.3 / (1 + slot), 1, 1e-6);
                block.run(steps, 0);
                results.addAll(List.of(new double[machine.rows()], new double[machine.rows()]));
                point.read(results.get(results.size() - 2), results.getLast());
                assertTrue(new Equilibration(machine).positiveDefinite(0));
            }
        });
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void reportsAFailedFactorisationAndRecovers(ArrowShape shape) {
        assertActsAsDense(shape, 1e-10, (machine, results) -> {
            LinearSystem system = new LinearSystem(machine);
            for (int variable : new int[] {0, shape.unknowns() - 1}) {
                for (double poison : new double[] {-1e6, Double.NaN}) {
                    double[] penalty = filled(machine.rows(), 1);
                    penalty[variable] = poison;
                    assertFalse(system.factor(true, penalty));
                    results.add(filled(machine.rows(), 1));
                    assertTrue(system.factor(true, results.getLast()));
                    system.solve(results.getLast());
                }
            }
        });
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void servesEveryMethod(ArrowShape shape) {
        Qp qp = RandomTree.of(shape);
        double[] expected =
                solve(Solver.create(qp, settings(Method.IPM).withDevice("cpu"))).x();
        for (Method method : Method.values()) {
            Solution solution = solve(Solver.createOnTree(qp, shape, settings(method)));
            assertEquals(Status.SOLVED, solution.status());
            assertArrayEquals(expected, solution.x(), 1e-6);
        }
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void factorsAgainWhicheverPenaltyChanges(ArrowShape shape) {
        assertActsAsDense(shape, 1e-10, (machine, results) -> {
            LinearSystem system = new LinearSystem(machine);
            double[] penalty = filled(machine.rows(), 1);
            for (int row : new Random(4).ints(20, 0, machine.rows()).toArray()) {
                penalty[row] *= 3;
                assertTrue(system.factor(true, penalty));
                results.add(filled(machine.rows(), 1));
                system.solve(results.getLast());
            }
        });
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void pivotsOnceFromTheAnswer(ArrowShape shape) {
        try (Solver solver = Solver.createOnTree(RandomTree.of(shape), shape, settings(Method.AUTO))) {
            solver.solve();
            Solution warm = solver.solve();
            assertEquals(Status.SOLVED, warm.status());
            assertEquals(1, warm.iterations());
        }
    }

    @Test
    void pivotsInFewerStepsThanTheInteriorPointMethod() {
        Qp qp = RandomTree.of(SMALL);
        Solution interior = solve(Solver.createOnTree(qp, SMALL, settings(Method.IPM)));
        Solution pivoted = solve(Solver.createOnTree(qp, SMALL, settings(Method.AUTO)));
        assertTrue(pivoted.iterations() < interior.iterations(), pivoted + " against " + interior);
    }

    @Test
    void stopsPivotingAtTheIterationLimitWithAJudgedPoint() {
        Qp qp = RandomTree.of(SMALL);
        Solution stopped =
                solve(Solver.createOnTree(qp, SMALL, settings(Method.AUTO).withIterationLimit(2)));
        assertEquals(Status.ITERATION_LIMIT, stopped.status());
        assertEquals(2, stopped.iterations());
        assertTrue(stopped.objective() < 0, stopped::toString);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void certifiesInfeasibleAndUnboundedProblems(Method method) {
        int n = SMALL.unknowns();
        int last = SMALL.unknownAt(2, 0);
        SparseBuilder rows =
                new SparseBuilder().add(0, 0, 1).add(0, 2, 1).add(1, 0, 1).add(1, last, -1);
        Qp open = Qp.of(new SparseBuilder().add(1, 1, 1).build("P", n, n), filled(n, 1))
                .withRows(rows.build("A", 2, n), new double[] {3, -5}, new double[] {4, -3});
        for (Qp qp : List.of(open, open.withBounds(filled(n, -2), filled(n, 2)))) {
            Solution solution =
                    solve(Solver.createOnTree(qp, SMALL, settings(method).withTolerance(1e-6)));
            assertEquals(qp.hasBounds() ? Status.INFEASIBLE : Status.UNBOUNDED, solution.status());
            assertEquals(Optional.empty(), Audit.falsehood(qp, solution, 1e-6));
        }
    }

    @Test
    void judgesConvexityByTheLargestEigenvalue() {
        ArrowShape shape = ArrowShape.of(1, 1, 4);
        for (double least : new double[] {-3e-5, -5e-5}) {
            SparseBuilder p = new SparseBuilder().add(7, 7, least);
            IntStream.range(0, 16).forEach(i -> p.add(i / 4, i % 4, 1));
            Qp qp = Qp.of(p.build("P", 8, 8), new double[8]).withBounds(filled(8, -1), filled(8, 1));
            Status status =
                    solve(Solver.createOnTree(qp, shape, settings(Method.AUTO))).status();
            assertEquals(least < -4e-5, status == Status.NONCONVEX);
        }
    }

    @Test
    void givesTheSameBitsWhateverTheThreads() {
        ArrowShape shape = new ArrowShape(9, 30, 11, 6, 5, 2);
        Qp qp = RandomTree.of(shape);
        for (Method method : Method.values()) {
            Settings settings = settings(method).withIterationLimit(30);
            assertArrayEquals(
                    solve(Solver.createOnTree(qp, shape, settings.withThreads(1)))
                            .x(),
                    solve(Solver.createOnTree(qp, shape, settings.withThreads(4)))
                            .x());
        }
    }

    @Test
    void refusesARowAcrossScenariosAndKeepsItsProblem() {
        Qp qp = RandomTree.of(SMALL);
        double[][] across = new double[qp.rows()][qp.variables()];
        across[4][SMALL.unknownAt(1, 0) - 1] = 1;
        across[4][SMALL.unknownAt(1, 0)] = 1;
        try (Solver solver = Solver.createOnTree(qp, SMALL, settings(Method.IPM))) {
            double objective = solver.solve().objective();
            String message = assertThrows(
                            InvalidProblemException.class,
                            () -> solver.update(Change.none().withA(across)))
                    .getMessage();
            assertTrue(message.startsWith("row 4 of A joins variables 19 and 20"), message);
            assertEquals(objective, solver.solve().objective(), 1e-7);
        }
    }

    @Test
    void refusesWhatCannotFitAndSaysWhatItNeeds() {
        TreeEngine engine = Devices.engine(TreeEngine.class, device());
        ArrowShape shape = ArrowShape.of(100_000, 2_000, 2);
        String message = assertThrows(InvalidProblemException.class, () -> engine.open(device(), shape, 400_000_000, 1))
                .getMessage();
        assertTrue(message.matches(".*needs .*[0-9.]+ GB.*"), message);
    }

    private Settings settings(Method method) {
        return Settings.defaults().withDevice(device().id()).withMethod(method).withTolerance(1e-9);
    }

    private static Solution solve(Solver solver) {
        try (solver) {
            return solver.solve();
        }
    }

    /** Runs an experiment on both kinds of machine, each equilibrated, and compares the vectors that it lists. */
    private void assertActsAsDense(ArrowShape shape, double tolerance, BiConsumer<Machine, List<double[]>> experiment) {
        Qp qp = RandomTree.of(shape);
        int[] rows = IntStream.range(0, qp.rows()).toArray();
        DenseShape denseShape = new DenseShape(qp.variables(), qp.rows(), true, Execution.AUTO);
        List<double[]> expected = new ArrayList<>();
        List<double[]> actual = new ArrayList<>();
        try (DenseMachine dense = Devices.engine(DenseEngine.class, Devices.CPU).open(Devices.CPU, denseShape, 1);
                TreeMachine tree = Devices.engine(TreeEngine.class, device()).open(device(), shape, qp.rows(), 2)) {
            dense.load(qp.p(), qp.a(), rows);
            tree.load(qp.p(), qp.a(), rows);
            MachineContract.equilibrate(dense, qp);
            MachineContract.equilibrate(tree, qp);
            experiment.accept(dense, expected);
            experiment.accept(tree, actual);
        }
        for (int i = 0; i < expected.size(); i++) {
            assertArrayEquals(expected.get(i), actual.get(i), tolerance);
        }
    }
}
