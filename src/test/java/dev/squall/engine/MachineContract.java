package dev.squall.engine;

import static dev.squall.RandomProblems.dot;
import static dev.squall.RandomProblems.filled;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.squall.RandomProblems;
import dev.squall.qp.Execution;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Mode;
import dev.squall.qp.Qp;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every dense engine must do, checked against plain loops and EJML at sizes that divide no tile. */
public abstract class MachineContract {
    private static final double SIGMA = 1e-12;

    protected abstract Device device();

    @ParameterizedTest
    @CsvSource({"1,0", "37,53", "149,67"})
    void multipliesAndSolves(int n, int m) {
        try (Loaded loaded = new Loaded(n, m, true, Execution.AUTO)) {
            LinearSystem system = new LinearSystem(loaded.machine);
            double[] x = new Random(1).doubles(n + m, -1, 1).toArray();
            double[] y = new Random(2).doubles(n + m, -1, 1).toArray();
            system.multiply(x, y);
            for (int i = 0; i < n + m; i++) {
                double[] ofC = i < n ? loaded.columnOfC(i) : loaded.g[i];
                assertEquals(dot(ofC, i < n ? y : x), system.byC[i], 1e-12);
                assertEquals(dot(magnitudes(ofC), magnitudes(i < n ? y : x)), system.termsC[i], 1e-12);
            }
            for (int j = 0; j < n; j++) {
                assertEquals(dot(loaded.p[j], x), system.byP[j], 1e-12);
                assertEquals(dot(magnitudes(loaded.p[j]), magnitudes(x)), system.termsP[j], 1e-12);
            }

            double[] penalty = new Random(3).doubles(n + m, 0.1, 2).toArray();
            for (boolean withCost : new boolean[] {true, false}) {
                double[] solved = x.clone();
                assertTrue(system.factor(withCost, penalty));
                system.solve(solved);
                assertArrayEquals(loaded.solveForRows(withCost, penalty, x), solved, 1e-10);
            }
        }
    }

    @Test
    void reportsAFailedFactorisationAndRecovers() {
        try (Loaded loaded = new Loaded(37, 53, true, Execution.AUTO)) {
            LinearSystem system = new LinearSystem(loaded.machine);
            for (double poison : new double[] {-1e6, Double.NaN}) {
                for (int variable : new int[] {0, 36}) {
                    double[] penalty = filled(90, 1);
                    penalty[variable] = poison;
                    assertFalse(system.factor(true, penalty));
                    assertTrue(system.factor(true, filled(90, 1)));
                }
            }
            assertTrue(loaded.equilibration.positiveDefinite(-0.4));
            assertFalse(loaded.equilibration.positiveDefinite(-0.6));
        }
    }

    @Test
    void equilibratesEveryRow() {
        try (Loaded loaded = new Loaded(37, 53, true, Execution.AUTO)) {
            double[] weight = loaded.weight();
            for (int i = 37; i < 90; i++) {
                double[] row = loaded.g[i];
                double largest = IntStream.range(0, 37)
                        .mapToDouble(j -> Math.abs(row[j]) / weight[j])
                        .max()
                        .orElseThrow();
                assertEquals(1, weight[i] * largest, 0.34);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "SINGLE_KERNEL,37,53,true",
        "SINGLE_KERNEL,37,19,false",
        "TWO_KERNELS,37,53,true",
        "TWO_KERNELS,37,53,false",
        "CONSTRAINT_SPACE,149,67,false",
        "PERSISTENT,37,0,true",
        "PERSISTENT,37,19,false"
    })
    void iteratesAsTheTextbookDoes(Mode mode, int n, int m, boolean bounded) {
        try (Loaded loaded = new Loaded(n, m, bounded, Execution.AUTO.withMode(mode))) {
            assertEquals(mode, loaded.machine.execution().mode());
            AdmmBlock block = new AdmmBlock(loaded.machine, loaded.point);
            double[] rhos = {0.3, 0.02};
            int[] slots = {0, DenseShape.SLOTS - 1};
            for (int k = 0; k < 2; k++) {
                block.select(slots[k], rhos[k], 1, SIGMA);
                assertTrue(block.invert());
            }
            Textbook textbook = new Textbook(loaded);
            double[] x = new double[n + m];
            double[] y = new double[n + m];
            int[] lengths = {1, 7, AdmmBlock.LENGTH, 2};
            for (int k = 0; k < lengths.length; k++) {
                block.select(slots[k % 2], rhos[k % 2], 1, SIGMA);
                assertEquals(lengths[k], block.run(lengths[k], 0));
                loaded.point.read(x, y);
                assertArrayEquals(textbook.iterate(rhos[k % 2], lengths[k]), x, 1e-8);
                assertArrayEquals(textbook.y, y, 1e-8);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"37,53,true", "149,67,false"})
    void singlePrecisionFollowsTheTextbookAndReachesItsFixedPoint(int n, int m, boolean bounded) {
        try (Loaded loaded = new Loaded(n, m, bounded, Execution.parse("constraint-space,single,64,12"))) {
            AdmmBlock block = new AdmmBlock(loaded.machine, loaded.point);
            block.allowRounding(true);
            Textbook textbook = new Textbook(loaded);
            double[] x = new double[n + m];
            double[] y = new double[n + m];
            for (double rho : new double[] {0.02, 0.3}) {
                block.select(1, rho, 1, SIGMA);
                assertTrue(block.invert());
                assertEquals(12, block.run(block.length(), 0));
                loaded.point.read(x, y);
                double[] exact = textbook.iterate(rho, 12);
                double off = IntStream.range(0, n + m)
                        .mapToDouble(i -> Math.abs(exact[i] - x[i]))
                        .max()
                        .orElseThrow();
                assertTrue(off > 1e-10 && off < 1e-5, "rounding moved the iterate by " + off);
            }
            for (int blocks = 0; blocks < 300 && loaded.point.error() > 1e-11; blocks++) {
                block.run(block.length(), 0);
            }
            assertEquals(0, loaded.point.error(), 1e-11);
        }
    }

    @ParameterizedTest
    @CsvSource({"double,1e-8", "single,1e-5"})
    void shorterBlocksFollowTheTextbook(String precision, double allowed) {
        try (Loaded loaded = new Loaded(37, 53, true, Execution.parse("constraint-space," + precision + ",64,28"))) {
            AdmmBlock block = new AdmmBlock(loaded.machine, loaded.point);
            block.allowRounding(true);
            block.select(0, 0.02, 1, SIGMA);
            assertTrue(block.invert());
            Textbook textbook = new Textbook(loaded);
            double[] x = new double[37 + 53];
            for (int length : new int[] {12, 24, 5, 28}) {
                assertEquals(length, block.run(length, 0));
                loaded.point.read(x, new double[x.length]);
                assertArrayEquals(textbook.iterate(0.02, length), x, allowed);
            }
        }
    }

    @Test
    void noticesANaNThatAMaximumWouldHide() {
        try (Loaded loaded = new Loaded(37, 53, true, Execution.AUTO)) {
            double[] clean = new double[90];
            double[] poisoned = new double[90];
            poisoned[20] = Double.NaN;
            loaded.point.moveTo(poisoned, clean);
            assertEquals(Double.NaN, loaded.point.error());
            loaded.point.moveTo(clean, poisoned);
            assertEquals(Double.NaN, loaded.point.error());
            loaded.point.moveTo(clean, clean);
            assertTrue(Double.isFinite(loaded.point.error()));
        }
    }

    @Test
    void refusesWhatCannotFitAndSaysWhatItNeeds() {
        DenseShape shape = new DenseShape(300_000, 100_000, true, Execution.AUTO);
        DenseEngine engine = Devices.engine(DenseEngine.class, device());
        String message = assertThrows(InvalidProblemException.class, () -> engine.open(device(), shape, 1))
                .getMessage();
        assertTrue(message.matches(".*needs .*[0-9.]+ GB.*"), message);
    }

    /** Gives a machine the vectors of the problem whose matrices it holds, with every row hard, and weighs its rows. */
    static Equilibration equilibrate(Machine machine, Qp qp) {
        int rows = machine.rows();
        machine.write(Vec.SIZE, filled(rows, 1));
        machine.write(Vec.FOLDED, new double[rows]);
        machine.write(Vec.SOFT_LINEAR, filled(rows, Double.POSITIVE_INFINITY));
        machine.write(Vec.SOFT_QUADRATIC, new double[rows]);
        machine.write(Vec.Q, Arrays.copyOf(qp.q(), rows));
        machine.write(Vec.LOWER, joined(qp.lb(), qp.l()));
        machine.write(Vec.UPPER, joined(qp.ub(), qp.u()));
        Equilibration equilibration = new Equilibration(machine);
        equilibration.run(1);
        return equilibration;
    }

    private static double[] joined(double[] first, double[] second) {
        return DoubleStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
    }

    private static double[] magnitudes(double[] vector) {
        return Arrays.stream(vector).map(Math::abs).toArray();
    }

    /** An equilibrated random problem, on a machine and as plain arrays. */
    private final class Loaded implements AutoCloseable {
        final int n;
        final DenseMachine machine;
        final Equilibration equilibration;
        final Point point;
        final double[][] p;
        final double[][] g;
        final double[] q;
        final double[] lower;
        final double[] upper;

        Loaded(int n, int m, boolean bounded, Execution execution) {
            this.n = n;
            Qp qp = RandomProblems.of(n + m, n, m, bounded);
            p = new double[n][n];
            g = new double[n + m][n];
            for (int j = 0; j < n; j++) {
                qp.p().copyRow(j, p[j], 0);
                g[j][j] = 1;
            }
            for (int i = 0; i < m; i++) {
                qp.a().copyRow(i, g[n + i], 0);
            }
            q = Arrays.copyOf(qp.q(), n + m);
            lower = joined(qp.lb(), qp.l());
            upper = joined(qp.ub(), qp.u());
            machine = Devices.engine(DenseEngine.class, device())
                    .open(device(), new DenseShape(n, m, bounded, execution), 2);
            machine.load(qp.p(), qp.a(), IntStream.range(0, m).toArray());
            equilibration = equilibrate(machine, qp);
            point = new Point(machine);
            point.begin(0, 1);
        }

        double[] weight() {
            double[] weight = new double[g.length];
            machine.run(Program.SEND_DRIFT);
            machine.read(Vec.WEIGHT, weight);
            return weight;
        }

        double[] columnOfC(int j) {
            return IntStream.range(0, g.length)
                    .mapToDouble(i -> i < n ? 0 : g[i][j])
                    .toArray();
        }

        /** Returns G K⁻¹ times the first n entries. */
        double[] solveForRows(boolean withCost, double[] penalty, double[] rhs) {
            DMatrixRMaj k = withCost ? new DMatrixRMaj(p) : new DMatrixRMaj(n, n);
            for (int i = 0; i < g.length; i++) {
                for (int entry = 0; entry < n * n; entry++) {
                    k.data[entry] += penalty[i] * g[i][entry / n] * g[i][entry % n];
                }
            }
            LinearSolverDense<DMatrixRMaj> solver = LinearSolverFactory_DDRM.lu(n);
            assertTrue(solver.setA(k));
            DMatrixRMaj x = new DMatrixRMaj(n, 1);
            solver.solve(DMatrixRMaj.wrap(n, 1, Arrays.copyOf(rhs, n)), x);
            return Arrays.stream(g).mapToDouble(row -> dot(row, x.data)).toArray();
        }

        @Override
        public void close() {
            machine.close();
        }
    }

    /** Over-relaxed ADMM with a linear solve in every iteration. */
    private static final class Textbook {
        final double[] y;

        private final Loaded problem;
        private final double[] weight;
        private final double[] s;

        Textbook(Loaded problem) {
            this.problem = problem;
            weight = problem.weight();
            y = new double[weight.length];
            s = new double[weight.length];
            Arrays.setAll(s, i -> Math.clamp(0.0, problem.lower[i], problem.upper[i]));
        }

        double[] iterate(double level, int steps) {
            double[] rho = new double[y.length];
            for (int i = 0; i < y.length; i++) {
                boolean free = Double.isInfinite(problem.lower[i]) && Double.isInfinite(problem.upper[i]);
                double constrained = problem.lower[i] == problem.upper[i] ? 1000 * level : level;
                rho[i] = (free ? SIGMA : constrained) * weight[i] * weight[i];
            }
            double[] t = {};
            for (int step = 0; step < steps; step++) {
                double[] rhs = new double[problem.n];
                for (int j = 0; j < rhs.length; j++) {
                    rhs[j] = -problem.q[j];
                    for (int i = 0; i < y.length; i++) {
                        rhs[j] += problem.g[i][j] * (rho[i] * s[i] - y[i]);
                    }
                }
                t = problem.solveForRows(true, rho, rhs);
                for (int i = 0; i < y.length; i++) {
                    double zeta = 1.6 * t[i] - 0.6 * s[i] + y[i] / rho[i];
                    s[i] = Math.clamp(zeta, problem.lower[i], problem.upper[i]);
                    y[i] = rho[i] * (zeta - s[i]);
                }
            }
            return t;
        }
    }
}
