package dev.squall.engine.tornado.batch;

import static dev.squall.engine.tornado.Routine.CONTEXT;
import static dev.squall.engine.tornado.batch.LoopKernels.GROUP;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.batch.LoopTables;
import dev.squall.engine.tornado.Routine;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Memory;
import java.lang.foreign.MemorySegment;
import java.util.List;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** A batch machine with the routines that make it a controller of resident states, inputs and models. */
public final class BatchLoop {
    /** A routine that copies between a resident array and the host. */
    public final class Transfer {
        private final DoubleArray travelling;
        private final Routine routine;

        private Transfer(DoubleArray resident, boolean inbound) {
            int length = resident.getSize();
            travelling = new DoubleArray(length);
            DoubleArray from = inbound ? travelling : resident;
            DoubleArray to = inbound ? resident : travelling;
            routine = (inbound ? new Routine().upload(travelling) : new Routine().download(travelling))
                    .launch(
                            Math.ceilDiv(length, GROUP),
                            GROUP,
                            id -> new TaskPackage(id, LoopKernels::copy, CONTEXT, from, to, length));
            machine.attach(List.of(routine));
        }

        public void write(double[] values) {
            MemorySegment.copy(values, 0, travelling.getSegment(), JAVA_DOUBLE, 0, values.length);
            machine.execute(routine);
        }

        public void read(double[] values) {
            machine.execute(routine);
            MemorySegment.copy(travelling.getSegment(), JAVA_DOUBLE, 0, values, 0, values.length);
        }
    }

    public final DeviceBatch machine;
    public final DoubleArray states;
    public final DoubleArray inputs;

    /** Every member's model, or an unused entry if they share it. */
    public final DoubleArray models;

    private final Routine posing = new Routine();
    private final Routine concluding = new Routine();

    /**
     * Records the routines. Nothing runs yet, so others can still be attached to the machine.
     *
     * @throws InvalidProblemException if the members do not fit the device at once
     */
    public BatchLoop(Device device, BatchShape shape, LoopTables tables, int members) {
        machine = open(device, shape, members);
        int s = machine.s;
        int n = shape.variables();
        int m = shape.denseRows();
        int nx = tables.modelStates();
        int ns = tables.states();
        int nu = tables.inputs();
        double each = shape.ownMatrices() ? tables.modelLength() + 3.0 * (ns + nu) * (n + 1) : ns + nu;
        Memory.requireMatrices(members + " controllers", members, each, 2);
        states = new DoubleArray(members * nx);
        inputs = new DoubleArray(members * nu);
        models = new DoubleArray(shape.ownMatrices() ? members * tables.modelLength() : 1);
        double[] w = machine.w;
        double[] starts = new double[members * ns];
        double[] table = tables.posing().length > 0 ? tables.posing() : new double[1];
        posing.launch(
                members,
                GROUP,
                id -> new TaskPackage(id, LoopKernels::gather, CONTEXT, states, inputs, starts, nx, ns, nu));
        if (shape.firstRow() == 0) {
            posing.launch(members, GROUP, id -> new TaskPackage(id, LoopKernels::free, CONTEXT, w, s, n, m));
        }
        if (machine instanceof OwnBatch own) {
            double[] scratch = new double[members * CondenseKernel.scratchLength(n, ns, nu)];
            own.appendSetUp(posing.launch(
                    members,
                    GROUP,
                    id -> new TaskPackage(
                            id,
                            CondenseKernel::condense,
                            CONTEXT,
                            w,
                            own.matrices,
                            table,
                            starts,
                            models,
                            scratch,
                            s,
                            n,
                            m,
                            nx,
                            ns,
                            nu,
                            tables.horizon())));
        } else {
            posing.launch(
                    members,
                    GROUP,
                    id -> new TaskPackage(id, LoopKernels::bound, CONTEXT, w, table, starts, s, n, m, ns));
        }
        concluding.launch(
                members,
                GROUP,
                id -> new TaskPackage(
                        id, LoopKernels::conclude, CONTEXT, w, tables.concluding(), starts, inputs, s, n, m, ns, nu));
        machine.attach(List.of(posing, concluding));
    }

    /** Attaches a way to write a resident array, or to read it. */
    public Transfer transfer(DoubleArray resident, boolean inbound) {
        return new Transfer(resident, inbound);
    }

    /** Forms every member's problem from its state, its last input and its model. */
    public void pose() {
        machine.execute(posing);
    }

    /** Writes every member's input, and shifts its best point for the next step. */
    public void conclude() {
        machine.execute(concluding);
    }

    private static DeviceBatch open(Device device, BatchShape shape, int members) {
        TornadoBatchEngine engine = new TornadoBatchEngine();
        if (!engine.drives(device)) {
            throw new DeviceException(
                    "a loop on a device needs a GPU or another TornadoVM device, but runs on " + device.id());
        }
        if (members < 1) {
            throw new InvalidProblemException("a batch needs at least one member, but has " + members);
        }
        if (!engine.takes(shape)) {
            throw new InvalidProblemException("members with their own models may have at most " + OwnKernels.GROUP
                    + " variables and " + OwnKernels.MOST_ROWS + " rows, but this is " + shape);
        }
        DeviceBatch machine = (DeviceBatch) engine.open(device, shape, members, 1);
        if (machine.capacity() < members) {
            throw new InvalidProblemException(members + " controllers do not fit device " + device.id()
                    + " and the heap at once; " + machine.capacity() + " do");
        }
        return machine;
    }
}
