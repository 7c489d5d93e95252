package dev.squall.engine.tornado.dense;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.Device;
import dev.squall.engine.Program;
import dev.squall.engine.Reg;
import dev.squall.engine.tornado.Plan;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.machine.Inbox;
import dev.squall.engine.tornado.machine.Outbox;
import dev.squall.engine.tornado.machine.WorkspacePool;
import dev.squall.qp.Matrix;
import dev.squall.qp.Mode;
import dev.squall.qp.Precision;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** The device memory and compiled code of one layout. It outlives the machines that borrow it. */
final class Workspace implements WorkspacePool.Item {
    private static final double NO_SLOT = -1;

    private final Layout layout;
    private final DoubleArray staged;
    private final Routine load;
    private final Map<Program, Recording> recordings = new EnumMap<>(Program.class);
    private final Inbox[] inboxes;

    /** By length, the blocks that must be run whole. The program's own recording takes any length, in double precision. */
    private final @Nullable Recording[] wholeBlocks;

    private final Routine round;
    private final DoubleArray roundedSlot = DoubleArray.fromElements(NO_SLOT);
    private final Plan plan;

    Workspace(Device device, Layout layout) {
        this.layout = layout;
        MatrixSteps steps = new MatrixSteps(layout);
        Recorder recorder = new Recorder(layout, steps);
        staged = new DoubleArray(layout.rows() * layout.pn());
        load = steps.load(staged);
        List<Routine> routines = new ArrayList<>(List.of(load));
        for (Program program : Program.PORTABLE) {
            Recording recording = recorder.record(program, layout.execution().withPrecision(Precision.DOUBLE));
            recordings.put(program, recording);
            routines.add(recording.routine());
        }
        wholeBlocks = new Recording[layout.execution().blockLength() + 1];
        for (int length : layout.blockLengths()) {
            boolean fewerLaunches = length < layout.execution().blockLength()
                    && layout.execution().mode() != Mode.PERSISTENT;
            if (fewerLaunches || layout.rounds()) {
                Recording block =
                        recorder.record(Program.ADMM_BLOCK, layout.execution().withBlockLength(length));
                wholeBlocks[length] = block;
                routines.add(block.routine());
            }
        }
        round = steps.iterations.round(roundedSlot);
        if (layout.rounds()) {
            routines.add(round);
        }
        inboxes = recorder.inboxes().toArray(Inbox[]::new);
        plan = new Plan(device, routines);
    }

    /** Pads P and the listed rows of A, and sends them. */
    void load(Matrix p, Matrix a, int[] denseRows) {
        MemorySegment segment = staged.getSegment();
        int pn = layout.pn();
        double[] row = new double[pn];
        for (int i = 0; i < layout.rows(); i++) {
            if (i < p.rows()) {
                p.copyRow(i, row, 0);
            } else if (i >= pn && i - pn < denseRows.length) {
                a.copyRow(denseRows[i - pn], row, 0);
            } else {
                Arrays.fill(row, 0);
            }
            MemorySegment.copy(row, 0, segment, JAVA_DOUBLE, (long) i * pn * Double.BYTES, pn);
        }
        plan.run(load);
    }

    void write(int vector, double[] values, int rows) {
        for (Inbox inbox : inboxes) {
            inbox.write(vector, values, rows);
        }
    }

    /** Runs a program with these input registers, sets the output ones, and returns what it sent. */
    Outbox run(Program program, double[] registers, int variables, int rows) {
        Recording recording = recordingFor(program, registers);
        recording.inbox().writeHeader(registers, variables, rows);
        plan.run(recording.routine());
        recording.outbox().readRegisters(registers);
        return recording.outbox();
    }

    /** Chooses the graph of a block, and keeps the rounded operator up to date. */
    private Recording recordingFor(Program program, double[] registers) {
        if (program == Program.ADMM_INVERT) {
            roundedSlot.set(0, NO_SLOT);
        }
        Recording whole = program == Program.ADMM_BLOCK ? wholeBlocks[(int) registers[Reg.STEPS]] : null;
        if (whole == null || (layout.rounds() && registers[Reg.ROUNDING] == 0)) {
            return Objects.requireNonNull(recordings.get(program));
        }
        if (layout.rounds() && roundedSlot.get(0) != registers[Reg.SLOT]) {
            roundedSlot.set(0, registers[Reg.SLOT]);
            plan.run(round);
        }
        return whole;
    }

    @Override
    public Plan plan() {
        return plan;
    }

    @Override
    public Layout layout() {
        return layout;
    }
}
