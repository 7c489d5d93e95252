package dev.squall.engine.tornado.tree;

import dev.squall.engine.Device;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.Stripes;
import dev.squall.engine.Vec;
import dev.squall.engine.arrow.ArrowShape;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.engine.tree.TreeMachine;
import dev.squall.qp.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * A tree's registers, on a workspace that it borrows once it knows its matrices. Vectors are sent as they are written and
 * fetched as they are read.
 */
final class TornadoTreeMachine implements TreeMachine {
    private final Device device;
    private final ArrowShape shape;
    private final int rowsOfC;
    private final Panels panels;
    private final Stripes stripes;
    private final WorkspacePool<Workspace> pool;
    private final double[] registers = new double[Reg.COUNT];

    private @Nullable Workspace workspace;
    private boolean compiled;

    TornadoTreeMachine(Device device, ArrowShape shape, int rowsOfC, int threads, WorkspacePool<Workspace> pool) {
        this.device = device;
        this.shape = shape;
        this.rowsOfC = rowsOfC;
        this.pool = pool;
        stripes = new Stripes(threads);
        panels = new Panels(shape);
    }

    @Override
    public void load(Matrix p, Matrix a, int[] rows) {
        Packing packing = new Packing(shape, panels, p, a, rows);
        Workspace old = workspace;
        if (old != null && packing.fits(old.layout())) {
            old.load(packing.finish(old.layout()), stripes);
            return;
        }
        Layout layout = packing.newLayout();
        layout.requireRoom(device);
        Workspace larger = pool.borrow(device, layout);
        workspace = larger;
        try {
            larger.load(packing.finish(layout), stripes);
            if (old != null) {
                takeOver(old, larger);
            }
        } finally {
            if (old != null) {
                pool.giveBack(old);
            }
        }
    }

    @Override
    public int variables() {
        return shape.unknowns();
    }

    @Override
    public int rows() {
        return shape.unknowns() + rowsOfC;
    }

    @Override
    public void set(int register, double value) {
        registers[register] = value;
    }

    @Override
    public double get(int register) {
        return registers[register];
    }

    @Override
    public void write(int vector, double[] values) {
        loaded().write(vector, values, stripes);
    }

    @Override
    public void read(int vector, double[] values) {
        loaded().read(vector, values, stripes);
    }

    @Override
    public void run(Program program) {
        loaded().run(program, registers);
    }

    @Override
    public void compile() {
        loaded().compile(registers, stripes);
        compiled = true;
    }

    @Override
    public void close() {
        stripes.close();
        if (workspace != null) {
            pool.giveBack(workspace);
            workspace = null;
        }
    }

    private void takeOver(Workspace old, Workspace larger) {
        if (compiled) {
            larger.compile(registers.clone(), stripes);
        }
        double[] values = new double[rows()];
        for (int vector = 1; vector < Vec.COUNT; vector++) {
            old.read(vector, values, stripes);
            larger.write(vector, values, stripes);
        }
    }

    private Workspace loaded() {
        if (workspace == null) {
            throw new IllegalStateException("the machine is closed, or has no matrices yet");
        }
        return workspace;
    }
}
