package dev.squall.bench.roof;

import dev.squall.bench.arrow.ArrowSystem;
import dev.squall.bench.arrow.BranchSystems;
import dev.squall.bench.arrow.QuadrotorTree;
import dev.squall.bench.arrow.TreeProblem;
import dev.squall.bench.qp.RandomQp;
import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Equilibration;
import dev.squall.engine.Machine;
import dev.squall.engine.Point;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.Vec;
import dev.squall.engine.tree.TreeEngine;
import dev.squall.engine.tree.TreeMachine;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import dev.squall.qp.Method;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.solver.ArrowSettings;
import dev.squall.solver.ArrowSolver;
import dev.squall.solver.BatchSolver;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Sets up each family of kernels on one device, and counts its work. */
final class Families {
    private static final int BLOCK = 48;

    /** The vectors that the stopping tests read. */
    private static final int JUDGED_VECTORS = 10;

    private static final int BATCH_ITERATIONS = 240;

    private final Device device;
    private final int threads;

    Families(Device device, int threads) {
        this.device = device;
        this.threads = threads;
    }

    /** A block of ADMM and its tests, on a problem whose variables have bounds. */
    Kernels admm(int n, Precision precision) {
        Qp qp = RandomQp.of(n, 0);
        DenseMachine machine = dense(qp, new Execution(Mode.SINGLE_KERNEL, precision, 0, BLOCK));
        Point point = new Point(machine);
        point.begin(0, 1);
        AdmmBlock block = new AdmmBlock(machine, point);
        block.select(0, 0.1, 1, 1e-6);
        require(block.invert());
        block.allowRounding(true);
        int entryBytes = precision == Precision.SINGLE ? Float.BYTES : Double.BYTES;
        Work work = Work.passes(BLOCK, Math.pow(machine.rows(), 2), entryBytes).then(products(qp));
        Runnable call = () -> {
            block.startFromZero();
            require(block.run(BLOCK, 0) == BLOCK);
        };
        return new Kernels(device, work, call, machine::close);
    }

    /** Forming {@code P + C'DC} and its Cholesky factor. */
    Kernels cholesky(int n) {
        Qp qp = RandomQp.of(n, 0);
        DenseMachine machine = dense(qp, Execution.AUTO);
        fill(machine, Vec.PENALTY, 1);
        double bytes = products(qp).bytes();
        Runnable call = () -> {
            machine.run(Program.FACTOR);
            require(machine.get(Reg.FAILED) == 0);
        };
        return new Kernels(
                device, new Work(bytes, bytes, (double) n * n * (qp.rows() + n / 3.0)), call, machine::close);
    }

    /** The sparse products and the row rules of a tree's stopping tests. */
    Kernels treeTests(int scenarios, int stages) {
        TreeProblem tree = QuadrotorTree.of(scenarios, stages);
        Qp qp = tree.qp();
        TreeMachine machine = Devices.engine(TreeEngine.class, device).open(device, tree.shape(), qp.rows(), threads);
        machine.load(qp.p(), qp.a(), allRows(qp));
        stage(machine);
        double entries = entries(qp.p()) + entries(qp.a()) + (double) JUDGED_VECTORS * machine.rows();
        return new Kernels(
                device, Work.passes(1, entries, Double.BYTES), () -> machine.run(Program.JUDGE), machine::close);
    }

    /** The block-arrow factorisation or solve, counted as a sweep from the leaves. */
    Kernels arrow(int scenarios, int stages, boolean solving) {
        ArrowSystem system = BranchSystems.quadrotor(scenarios, stages);
        ArrowSolver solver = ArrowSolver.create(
                system.shape(), ArrowSettings.defaults().withDevice(device.id()).withThreads(threads));
        solver.factor(system.toMatrix());
        solver.loadRightHandSides(BranchSystems.rightHandSides(system.shape(), 1));
        double size = system.shape().blockSize();
        double entries = (double) scenarios * stages * size * (1.5 * size + 0.5);
        Work twice = Work.passes(2, entries, Double.BYTES);
        double operations = 7.0 / 3 * scenarios * stages * Math.pow(size, 3);
        return solving
                ? new Kernels(device, twice, solver::solve, solver::close)
                : new Kernels(
                        device, new Work(twice.bytes(), twice.bytes(), operations), solver::factor, solver::close);
    }

    /** ADMM on members that share their matrices, at a tolerance that keeps them iterating. */
    Kernels batch(int n, int members) {
        Qp qp = RandomQp.of(n, 0);
        Settings settings = Settings.defaults()
                .withDevice(device.id())
                .withThreads(threads)
                .withMethod(Method.ADMM)
                .withTolerance(1e-15)
                .withIterationLimit(BATCH_ITERATIONS);
        BatchSolver solver = BatchSolver.sharing(qp, members, settings);
        Runnable call = () -> {
            solver.reset();
            solver.solve();
        };
        solver.prepare();
        call.run();
        double iterations = IntStream.range(0, members).map(solver::iterations).sum();
        double entries = Math.pow(qp.rows(), 2);
        Work work = new Work(entries * Double.BYTES, entries * Double.BYTES, 2 * entries * iterations);
        return new Kernels(device, work, call, solver::close);
    }

    private DenseMachine dense(Qp qp, Execution execution) {
        DenseShape shape = new DenseShape(qp.variables(), qp.rows(), true, execution);
        DenseMachine machine = Devices.engine(DenseEngine.class, device).open(device, shape, threads);
        machine.load(qp.p(), qp.a(), allRows(qp));
        stage(machine);
        return machine;
    }

    /** Gives every row the same hard bounds, and equilibrates. */
    private static void stage(Machine machine) {
        fill(machine, Vec.Q, 1);
        fill(machine, Vec.LOWER, -1);
        fill(machine, Vec.UPPER, 1);
        fill(machine, Vec.SIZE, 1);
        fill(machine, Vec.FOLDED, 0);
        fill(machine, Vec.SOFT_LINEAR, Double.POSITIVE_INFINITY);
        fill(machine, Vec.SOFT_QUADRATIC, 0);
        new Equilibration(machine).run(1);
    }

    private static void fill(Machine machine, int vector, double value) {
        double[] values = new double[machine.rows()];
        Arrays.fill(values, value);
        machine.write(vector, values);
    }

    private static Work products(Qp qp) {
        return Work.passes(1, entries(qp.p()) + entries(qp.a()), Double.BYTES);
    }

    private static double entries(Matrix matrix) {
        return IntStream.range(0, matrix.rows()).mapToDouble(matrix::stored).sum();
    }

    private static int[] allRows(Qp qp) {
        return IntStream.range(0, qp.rows()).toArray();
    }

    private static void require(boolean worked) {
        if (!worked) {
            throw new IllegalStateException("a timed call did not do all its work");
        }
    }
}
