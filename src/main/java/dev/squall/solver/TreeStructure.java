package dev.squall.solver;

import dev.squall.engine.Device;
import dev.squall.engine.Devices;
import dev.squall.engine.Equilibration;
import dev.squall.engine.Machine;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tree.TreeEngine;
import dev.squall.engine.tree.TreeMachine;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import dev.squall.qp.Settings;

/** A machine that holds P and C stage by stage along a scenario tree. */
final class TreeStructure implements Structure {
    /** Past this many rows a probe takes too long. The penalty then adapts in use, for one factorisation a change. */
    private static final int MOST_PROBED_ROWS = 10_000;

    private final boolean probes;
    private final TreeMachine machine;

    TreeStructure(ArrowShape shape, FoldedProblem problem, Device device, Settings settings) {
        int rows = problem.folding().denseRows().length;
        probes = shape.unknowns() + rows <= MOST_PROBED_ROWS;
        machine = Devices.engine(TreeEngine.class, device).open(device, shape, rows, settings.threads());
    }

    @Override
    public Machine machine() {
        return machine;
    }

    /** A solve for the variables, then a product for the rows. */
    @Override
    public Execution execution() {
        return new Execution(Mode.TWO_KERNELS, Precision.DOUBLE, 0, machine.blockLength());
    }

    @Override
    public boolean takesBounds() {
        return true;
    }

    @Override
    public void load(Matrix p, Matrix a, int[] rows) {
        machine.load(p, a, rows);
    }

    @Override
    public boolean convex(Matrix p, Equilibration onMachine) {
        return Convexity.holdsForSparse(p, onMachine);
    }

    @Override
    public boolean probes() {
        return probes;
    }

    /** A factorisation costs only a few iterations of ADMM, so pivoting arrives sooner. */
    @Override
    public int patience() {
        return 0;
    }
}
