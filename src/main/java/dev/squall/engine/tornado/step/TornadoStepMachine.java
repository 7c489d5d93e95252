package dev.squall.engine.tornado.step;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.step.Fit;
import dev.squall.engine.step.StepMachine;
import dev.squall.engine.step.StepShape;
import dev.squall.engine.tornado.machine.WorkspacePool;
import java.lang.foreign.MemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** A controller's true sizes, on a workspace that it borrows until it is closed. */
final class TornadoStepMachine implements StepMachine {
    private final StepLayout layout;
    private final StepWorkspace workspace;
    private final WorkspacePool<StepWorkspace> pool;
    private final MemorySegment stages;
    private DoubleArray outbox;
    private boolean withVectors;
    private boolean closed;

    TornadoStepMachine(StepShape shape, StepWorkspace workspace, WorkspacePool<StepWorkspace> pool) {
        this.workspace = workspace;
        this.pool = pool;
        layout = workspace.layout();
        stages = workspace.stages.getSegment().fill((byte) 0);
        workspace.vectors.getSegment().fill((byte) 0);
        outbox = new DoubleArray(State.REPORTED + layout.stride());
        for (int k = 0, at = StepLayout.TABLE_AT; k < shape.stages(); k++, at += 2) {
            workspace.stages.set(
                    at + 2, workspace.stages.get(at) + shape.variablesAt().get(k));
            workspace.stages.set(
                    at + 3, workspace.stages.get(at + 1) + shape.rowsAt().get(k));
        }
    }

    @Override
    public void writeBlock(int stage, int top, int left, double[] block, int pitch, int rows, int columns) {
        long at =
                StepLayout.stageAt(stage, layout.stages(), layout.stageEntries()) + (long) top * layout.width() + left;
        for (int i = 0; i < rows; i++, at += layout.width()) {
            MemorySegment.copy(block, i * pitch, stages, JAVA_DOUBLE, at * Double.BYTES, columns);
        }
    }

    @Override
    public void condense(double scale) {
        workspace.stages.set(0, scale);
        workspace.condense();
    }

    @Override
    public void writeVectors(double[] lower, double[] upper, double[] prices, double[] sources, double[] multipliers) {
        long at = 0;
        for (double[] vector : new double[][] {lower, upper, prices, sources, multipliers}) {
            MemorySegment.copy(vector, 0, workspace.vectors.getSegment(), JAVA_DOUBLE, at, vector.length);
            at += (long) layout.stride() * Double.BYTES;
        }
        withVectors = true;
    }

    @Override
    public Fit begin(double[] state, double tolerance, int limit, boolean brief) {
        DoubleArray inbox = workspace.inbox;
        inbox.set(State.TOLERANCE, tolerance);
        inbox.set(State.LIMIT, limit);
        MemorySegment.copy(state, 0, inbox.getSegment(), JAVA_DOUBLE, State.SETTINGS * Double.BYTES, layout.states());
        outbox = workspace.begin(withVectors, brief);
        withVectors = false;
        return fit();
    }

    @Override
    public Fit resume() {
        outbox = workspace.resume();
        return fit();
    }

    @Override
    public void readInputs(double[] inputs) {
        read(0, inputs);
    }

    @Override
    public void readMultipliers(double[] multipliers) {
        read(layout.inputs(), multipliers);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            pool.giveBack(workspace);
        }
    }

    private void read(long firstRow, double[] values) {
        MemorySegment.copy(
                outbox.getSegment(), JAVA_DOUBLE, (State.REPORTED + firstRow) * Double.BYTES, values, 0, values.length);
    }

    private Fit fit() {
        return new Fit(
                outbox.get(State.PHASE) == State.FINISHED,
                (int) outbox.get(State.ITERATIONS),
                outbox.get(State.FEASIBILITY),
                outbox.get(State.GAP),
                outbox.get(State.OBJECTIVE),
                outbox.get(State.TERMS),
                outbox.get(State.REACH));
    }
}
