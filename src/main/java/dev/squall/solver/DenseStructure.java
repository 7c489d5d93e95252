package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
import dev.squall.engine.DenseEngine;
import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Equilibration;
import dev.squall.engine.Machine;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;

/** A machine that holds P and C as dense matrices. */
final class DenseStructure implements Structure {
    private final DenseShape shape;
    private final DenseMachine machine;

    DenseStructure(DenseShape shape, Device device, int threads) {
        this.shape = shape;
        machine = Devices.engine(DenseEngine.class, device).open(device, shape, threads);
    }

    static DenseShape shapeOf(FoldedProblem problem, Execution asked) {
        return new DenseShape(problem.data().q.length, problem.folding().denseRows().length, problem.bounded(), asked);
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
    public boolean probes() {
        return true;
    }
}
