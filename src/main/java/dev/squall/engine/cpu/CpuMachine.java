package dev.squall.engine.cpu;

import dev.squall.engine.Machine;
import dev.squall.engine.Op;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.Team;
import dev.squall.engine.Vec;
import java.util.List;

/**
 * Interprets programs, and leaves the steps that need the matrices to a subclass. The host shares its memory, so nothing
 * is staged or sent.
 */
public abstract class CpuMachine implements Machine {
    protected final int n;
    protected final int rows;
    protected final int stride;
    protected final double[] state;
    protected final Team team;

    private final Sweeper sweeper;

    protected CpuMachine(int variables, int rows, int threads) {
        n = variables;
        this.rows = rows;
        stride = Vec.stride(rows);
        state = new double[Vec.COUNT * stride];
        team = new Team(threads);
        sweeper = new Sweeper(state, n, rows, team);
    }

    /** Which matrix a product takes. */
    protected enum Operand {
        P,
        C,
        TRANSPOSED_C
    }

    /** Writes a product to the state from index {@code to}. Its vector starts at {@code from}. */
    protected abstract void multiply(Op.Fold fold, Operand matrix, int from, int to);

    /** Does {@link Op.Factor}, and tells whether it worked. */
    protected abstract boolean factor(Op.Factor factor);

    /** Does {@link Op.Solve} on the state from this index. */
    protected abstract void solve(int at);

    protected abstract void invert(int slot);

    protected abstract void iterate(int slot);

    @Override
    public final int variables() {
        return n;
    }

    @Override
    public final int rows() {
        return rows;
    }

    @Override
    public final void set(int register, double value) {
        state[register] = value;
    }

    @Override
    public final double get(int register) {
        return state[register];
    }

    @Override
    public final void write(int vector, double[] values) {
        System.arraycopy(values, 0, state, vector * stride, rows);
    }

    @Override
    public final void read(int vector, double[] values) {
        System.arraycopy(state, vector * stride, values, 0, rows);
    }

    @Override
    public final void run(Program program) {
        List<Op> steps = program.steps();
        for (int i = 0; i < steps.size(); i++) {
            run(steps.get(i));
        }
    }

    @Override
    public final void compile() {}

    @Override
    public final void close() {
        team.close();
    }

    private void run(Op step) {
        switch (step) {
            case Op.Receive _, Op.Send _ -> {}
            case Op.Sweep sweep -> sweeper.run(sweep);
            case Op.Multiply multiply -> multiplyAll(multiply);
            case Op.Factor factor -> state[Reg.FAILED] = factor(factor) ? 0 : 1;
            case Op.Solve solve -> solve(solve.vector() * stride);
            case Op.Invert _ -> invert((int) state[Reg.SLOT]);
            case Op.Iterate _ -> iterate((int) state[Reg.SLOT]);
        }
    }

    private void multiplyAll(Op.Multiply op) {
        if (op.px() != Op.NONE) {
            multiply(op.fold(), Operand.P, op.x() * stride, op.px() * stride);
        }
        if (op.cx() != Op.NONE) {
            multiply(op.fold(), Operand.C, op.x() * stride, op.cx() * stride + n);
        }
        if (op.cy() != Op.NONE) {
            multiply(op.fold(), Operand.TRANSPOSED_C, op.y() * stride + n, op.cy() * stride);
        }
    }
}
