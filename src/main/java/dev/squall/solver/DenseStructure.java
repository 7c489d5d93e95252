package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Equilibration;
import dev.squall.engine.Machine;
import dev.squall.engine.Point;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import dev.squall.qp.Method;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import dev.squall.qp.Settings;
import java.util.Optional;

/** A machine that holds P and C as dense matrices. */
final class DenseStructure implements Structure {
    /** Beyond this many variables and rows, inverting P for a search would add much to the time of preparing. */
    private static final int MOST_SEARCHED_ROWS = 1000;

    // What ADMM costs on the CPU: for an entry in single precision, for a row at each iteration, and to begin a block.
    private static final double ROUNDED_SHARE = 1 / 3.0;
    private static final double COST_OF_ROW = 20;
    private static final double ITERATIONS_OF_OVERHEAD = 12;

    private final DenseShape shape;
    private final Device device;
    private final DenseMachine machine;

    DenseStructure(DenseShape shape, Device device, int threads) {
        this.shape = shape;
        this.device = device;
        machine = Devices.engine(DenseEngine.class, device).open(device, shape, threads);
    }

    static DenseShape shapeOf(FoldedProblem problem, Execution asked) {
        return new DenseShape(problem.data().q.length, problem.folding().denseRows().length, problem.bounded(), asked);
    }

    /** Tells whether preparing this shape on the CPU tries a search. */
    static boolean maySearch(DenseShape shape, Settings settings) {
        return settings.method() == Method.AUTO && shape.rows() <= MOST_SEARCHED_ROWS;
    }

    @Override
    public Machine machine() {
        return machine;
    }

    @Override
    public Execution execution() {
        return machine.execution();
    }

    @Override
    public boolean takesBounds() {
        return shape.firstRow(execution().mode()) == 0;
    }

    @Override
    public void load(Matrix p, Matrix a, int[] rows) {
        machine.load(p, a, rows);
    }

    @Override
    public boolean convex(Matrix p, Equilibration onMachine) {
        return Convexity.holds(p, onMachine);
    }

    /** Returns how many ADMM iterations cost about as much as an interior-point solve, in matrix entries read. */
    @Override
    public int patience() {
        double n = shape.variables();
        double products = shape.productEntries();
        double newtonStep = 0.15 * n * n * (n / 6 + shape.denseRows() / 2.0) + 8 * products + 1500.0 * shape.rows();
        double iteration = shape.entries(execution().mode()) + 2 * products / AdmmBlock.LENGTH + 30.0 * shape.rows();
        return (int) Math.clamp(10 * newtonStep / iteration, 8 * AdmmBlock.LENGTH, 2000);
    }

    @Override
    public Optional<PreparedSearch> searchFasterThan(
            double iterations, FoldedProblem problem, Point point, Settings settings) {
        if (!device.equals(Devices.CPU) || !maySearch(shape, settings)) {
            return Optional.empty();
        }
        double mostCost = admmCost(patience());
        return InvertedQp.of(problem, machine, shape.firstRow(execution().mode()))
                .map(inverted -> new PreparedSearch(inverted, machine, point, settings, mostCost))
                .filter(search -> search.solvesFromCold() && search.cost() <= admmCost(iterations));
    }

    @Override
    public boolean probes() {
        return true;
    }

    /** Returns what a solve by ADMM costs on the CPU, in entries of double precision read. */
    private double admmCost(double iterations) {
        Mode mode = execution().mode();
        double entries = shape.entries(mode) * (execution().precision() == Precision.SINGLE ? ROUNDED_SHARE : 1);
        return (iterations + ITERATIONS_OF_OVERHEAD) * (entries + COST_OF_ROW * (shape.rows() - shape.firstRow(mode)));
    }
}
