package dev.squall.solver;

import dev.squall.engine.AdmmBlock;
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
    /** About as many ADMM iterations as cost an interior-point solve. Both grow alike with the tree. */
    private static final int PATIENCE = 6 * AdmmBlock.LENGTH;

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

    /** From cold, ADMM seldom arrives in that many. */
    @Override
    public int patience(boolean cold) {
        return cold ? 0 : PATIENCE;
    }
}
