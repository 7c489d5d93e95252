package dev.squall.engine.tornado.dense;

import dev.squall.engine.DenseMachine;
import dev.squall.engine.DenseShape;
import dev.squall.engine.Device;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.tornado.machine.Outbox;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.Execution;
import dev.squall.qp.Matrix;
import org.jspecify.annotations.Nullable;

/** A problem's true sizes and registers, on a workspace that it borrows until it is closed. */
final class TornadoDenseMachine implements DenseMachine {
    private final DenseShape shape;
    private final Execution execution;
    private final WorkspacePool<Workspace> pool;
    private final double[] registers = new double[Reg.COUNT];

    private @Nullable Workspace workspace;
    private @Nullable Outbox sent;

    TornadoDenseMachine(Device device, DenseShape shape, Layout layout, WorkspacePool<Workspace> pool) {
        this.shape = shape;
        this.pool = pool;
        execution = layout.execution();
        workspace = pool.borrow(device, layout);
    }

    @Override
    public void load(Matrix p, Matrix a, int[] denseRows) {
        workspace().load(p, a, denseRows);
    }

    @Override
    public Execution execution() {
        return execution;
    }

    @Override
    public int blockGrain() {
        return Layout.GRAIN;
    }

    @Override
    public int variables() {
        return shape.variables();
    }

    @Override
    public int rows() {
        return shape.rows();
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
        workspace().write(vector, values, rows());
    }

    @Override
    public void read(int vector, double[] values) {
        if (sent == null) {
            throw new IllegalStateException("no run has sent a vector");
        }
        sent.read(vector, values, rows());
    }

    @Override
    public void run(Program program) {
        sent = workspace().run(program, registers, variables(), rows());
    }

    @Override
    public void compile() {
        set(Reg.ROUNDING, 1);
        for (int length : workspace().layout().blockLengths()) {
            set(Reg.STEPS, length);
            run(Program.ADMM_BLOCK);
        }
        set(Reg.ROUNDING, 0);
        for (Program program : Program.PORTABLE) {
            run(program);
        }
    }

    @Override
    public void close() {
        Workspace borrowed = workspace;
        workspace = null;
        sent = null;
        if (borrowed != null) {
            pool.giveBack(borrowed);
        }
    }

    private Workspace workspace() {
        if (workspace == null) {
            throw new IllegalStateException("the machine is closed");
        }
        return workspace;
    }
}
