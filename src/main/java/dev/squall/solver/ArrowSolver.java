package dev.squall.solver;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.arrow.ArrowEngine;
import dev.squall.engine.arrow.ArrowMachine;
import dev.squall.engine.arrow.ArrowSchedule;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;

/**
 * Solves Kx = b by Cholesky factorisation, for symmetric positive definite block-arrow matrices of one shape.
 *
 * <pre>{@code
 * try (ArrowSolver solver = ArrowSolver.create(matrix.shape(), ArrowSettings.defaults())) {
 *     solver.factor(matrix);
 *     double[] x = solver.solve(b);
 * }
 * }</pre>
 *
 * <p>A vector holds the root and then each scenario's stages in order. Several vectors follow one another in one array.
 * The operations without arguments work on what is already on the device. Only {@link #solve(double[])} allocates.
 * Calls from several threads take turns.
 */
public final class ArrowSolver implements AutoCloseable {
    /** The stages times the cube of their size from which {@code auto} takes a GPU. */
    private static final double GPU_WORK = 2e7;

    private final ArrowShape shape;
    private final Device device;
    private final int capacity;
    private final ArrowMachine machine;
    private boolean closed;
    private boolean loaded;
    private boolean factored;
    private boolean solved;
    private int vectors;

    private ArrowSolver(ArrowShape shape, ArrowSettings settings) {
        this.shape = shape;
        capacity = settings.rightHandSides();
        Memory.requireMatrices("solving for " + capacity + " right-hand sides", shape.unknowns(), capacity, 1);
        double work = (double) shape.scenarios() * shape.stages() * Math.pow(shape.blockSize(), 3);
        device = Devices.choose(settings.device(), work >= GPU_WORK);
        machine = Devices.engine(ArrowEngine.class, device)
                .open(device, shape, settings.elimination(), capacity, settings.threads());
    }

    /** Chooses the device and the schedule, and allocates all workspace. */
    public static ArrowSolver create(ArrowShape shape, ArrowSettings settings) {
        return new ArrowSolver(shape, settings);
    }

    /** Returns the device that was chosen. */
    public Device device() {
        return device;
    }

    /** Returns the schedule that was chosen. */
    public ArrowSchedule schedule() {
        return machine.schedule();
    }

    /** Copies a matrix to the device, in place of the last one and its factor. */
    public synchronized void load(ArrowMatrix matrix) {
        requireOpen();
        if (!matrix.shape().equals(shape)) {
            throw new InvalidProblemException("the solver is for " + shape + ", but the matrix has " + matrix.shape());
        }
        factored = false;
        machine.loadMatrix(matrix.entries());
        loaded = true;
    }

    /**
     * Factors the loaded matrix.
     *
     * @throws ArrowPivotException if it is not positive definite; the solver can then take another
     */
    public synchronized void factor() {
        require(loaded, "load a matrix before factoring");
        factored = false;
        int breakdown = machine.factor();
        if (breakdown != ArrowSchedule.NONE) {
            throw new ArrowPivotException(
                    schedule().scenarioOf(breakdown), schedule().stageOf(breakdown));
        }
        factored = true;
    }

    /** Loads a matrix and factors it. */
    public synchronized void factor(ArrowMatrix matrix) {
        load(matrix);
        factor();
    }

    /** Copies one or more right-hand sides to the device. */
    public synchronized void loadRightHandSides(double[] rightHandSides) {
        requireOpen();
        vectors = count(rightHandSides);
        solved = false;
        machine.loadRightHandSides(rightHandSides, vectors);
    }

    /** Solves for the loaded right-hand sides, and keeps the solutions on the device. */
    public synchronized void solve() {
        requireFactor();
        require(vectors > 0, "load right-hand sides before solving");
        machine.solve();
        solved = true;
    }

    /** Returns the solutions for one or more right-hand sides. */
    public double[] solve(double[] rightHandSides) {
        double[] solutions = new double[rightHandSides.length];
        solve(rightHandSides, solutions);
        return solutions;
    }

    /** Writes the solutions for one or more right-hand sides into an array, which may be the same one. */
    public synchronized void solve(double[] rightHandSides, double[] solutions) {
        requireFactor();
        requireLength(solutions, rightHandSides.length);
        vectors = count(rightHandSides);
        machine.solve(rightHandSides, solutions, vectors);
        solved = true;
    }

    /** Copies the last solutions from the device. */
    public synchronized void readSolutions(double[] solutions) {
        require(solved, "solve before reading solutions");
        requireLength(solutions, vectors * shape.unknowns());
        machine.readSolutions(solutions);
    }

    /** Releases the device's memory and the threads, once any call in progress has ended. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            machine.close();
        }
    }

    /** Checks the right-hand sides and counts them. */
    private int count(double[] rightHandSides) {
        int unknowns = shape.unknowns();
        int count = rightHandSides.length / unknowns;
        if (count == 0 || rightHandSides.length % unknowns != 0) {
            throw new InvalidProblemException(
                    "each right-hand side has " + unknowns + " entries, but the array has " + rightHandSides.length);
        }
        if (count > capacity) {
            throw new InvalidProblemException("there are " + count + " right-hand sides, but the solver was set up for "
                    + capacity + ": see ArrowSettings.withRightHandSides");
        }
        for (int i = 0; i < rightHandSides.length; i++) {
            if (!Double.isFinite(rightHandSides[i])) {
                throw new InvalidProblemException("right-hand side " + i / unknowns + " holds " + rightHandSides[i]
                        + " at " + place(i % unknowns));
            }
        }
        return count;
    }

    private String place(int unknown) {
        int inTails = unknown - shape.rootSize();
        return inTails < 0
                ? "the root"
                : "scenario " + inTails / shape.tailSize() + ", stage "
                        + inTails % shape.tailSize() / shape.blockSize();
    }

    private static void requireLength(double[] solutions, int length) {
        if (solutions.length != length) {
            throw new InvalidProblemException(
                    "the solutions have " + length + " entries, but their array has " + solutions.length);
        }
    }

    private void requireFactor() {
        require(factored, "factor a positive definite matrix before solving");
    }

    private void require(boolean ready, String advice) {
        requireOpen();
        if (!ready) {
            throw new IllegalStateException(advice);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the solver is closed");
        }
    }
}
