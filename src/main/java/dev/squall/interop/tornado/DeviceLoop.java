package dev.squall.interop.tornado;

import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.Devices;
import dev.squall.engine.batch.BatchShape;
import dev.squall.engine.tornado.Routine;
import dev.squall.engine.tornado.batch.BatchLoop;
import dev.squall.mpc.LinearMpc;
import dev.squall.mpc.Tabulation;
import dev.squall.qp.InvalidProblemException;
import dev.squall.qp.Method;
import dev.squall.qp.Qp;
import dev.squall.qp.Settings;
import dev.squall.qp.Status;
import dev.squall.qp.Validation;
import dev.squall.solver.ResidentBatch;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/**
 * Many controllers whose states, inputs and models stay on a TornadoVM device, where the caller's own kernels work on them
 * between steps. An array holds the first member's values, then the second's, and so on. Pass {@link #states},
 * {@link #inputs} and {@link #models} to kernels; on the host they hold only the values that the loop starts from. Threads
 * that share a loop take turns.
 */
public final class DeviceLoop implements AutoCloseable {
    private final Settings settings;
    private final Qp template;
    private final Device device;
    private final boolean ownModels;
    private final BatchLoop loop;
    private final BatchLoop.Transfer statesIn;
    private final BatchLoop.Transfer statesOut;
    private final BatchLoop.Transfer inputsOut;

    /** Absent until something has run. */
    private @Nullable ResidentBatch batch;

    private boolean stepped;
    private boolean closed;

    private DeviceLoop(LinearMpc problem, int members, boolean ownModels) {
        Tabulation tabulation = new Tabulation(problem);
        this.ownModels = ownModels;
        settings = tabulation.settings();
        if (settings.method() == Method.IPM) {
            throw new InvalidProblemException("a loop on a device runs by ADMM, not by the interior-point method");
        }
        template = tabulation.template();
        device = Devices.choose(settings.device(), true);
        BatchShape shape = new BatchShape(template.variables(), template.rows(), false, ownModels);
        loop = new BatchLoop(device, shape, tabulation.tables(ownModels), members);
        double[] nominal = tabulation.model();
        for (int at = 0; at < loop.models.getSize(); at++) {
            loop.models.set(at, nominal[at % nominal.length]);
        }
        statesIn = loop.transfer(loop.states, true);
        statesOut = loop.transfer(loop.states, false);
        inputsOut = loop.transfer(loop.inputs, false);
    }

    /**
     * Sets up controllers that share the problem's model, on the device of its settings.
     *
     * @throws InvalidProblemException if the problem has a delay, offset-free tracking or scenarios, or does not fit
     * @throws DeviceException if there is no such TornadoVM device
     */
    public static DeviceLoop sharing(LinearMpc problem, int members) {
        return new DeviceLoop(problem, members, false);
    }

    /**
     * Like {@link #sharing}, but each step condenses each member's own {@link #models model}, for up to 64 variables and 512
     * rows. The terminal weight and the default input reference stay those of the problem's model.
     */
    public static DeviceLoop withOwnModels(LinearMpc problem, int members) {
        return new DeviceLoop(problem, members, true);
    }

    public int size() {
        return loop.machine.capacity();
    }

    public Device device() {
        return device;
    }

    /** Returns the states that a step reads. */
    public DoubleArray states() {
        return loop.states;
    }

    /** Returns the inputs that a step writes. It first reads them, as those that were last applied. */
    public DoubleArray inputs() {
        return loop.inputs;
    }

    /** Returns each member's {@code [A B c]} by rows, which holds at every stage. It starts as the problem's first. */
    public DoubleArray models() {
        if (!ownModels) {
            throw new IllegalStateException("the members share their model; use DeviceLoop.withOwnModels");
        }
        return loop.models;
    }

    /** Lets a routine use the loop's arrays and those of other attached routines. It must come before anything has run. */
    public synchronized Routine attach(Routine routine) {
        requireOpen();
        loop.machine.attach(List.of(routine));
        return routine;
    }

    /** Runs an attached routine to its end. */
    public synchronized void run(Routine routine) {
        started();
        loop.machine.execute(routine);
    }

    public synchronized void writeStates(double[] states) {
        Validation.requireLength("the states", states, loop.states.getSize());
        started();
        statesIn.write(states);
    }

    public synchronized void readStates(double[] states) {
        Validation.requireLength("the array for the states", states, loop.states.getSize());
        started();
        statesOut.read(states);
    }

    public synchronized void readInputs(double[] inputs) {
        Validation.requireLength("the array for the inputs", inputs, loop.inputs.getSize());
        started();
        inputsOut.read(inputs);
    }

    /** Finds the best first penalty by trial at the present states. The next step is cold. */
    public synchronized void prepare() {
        ResidentBatch solver = started();
        reset();
        loop.pose();
        solver.prepare();
    }

    /**
     * Turns the states into inputs, and returns how many members are {@code SOLVED}. Any other member gets the input of its
     * best point, or keeps its last if its data is not finite. Every input is within the hard bounds and rates.
     */
    public synchronized int step() {
        ResidentBatch solver = started();
        loop.pose();
        int solved = solver.solve(stepped);
        loop.conclude();
        stepped = true;
        return solved;
    }

    /** Returns how a member's last step ended. An infeasible member ends at {@code ITERATION_LIMIT}. */
    public synchronized Status status(int member) {
        return afterStep().status(Objects.checkIndex(member, size()));
    }

    public synchronized int iterations(int member) {
        return afterStep().iterations(Objects.checkIndex(member, size()));
    }

    /** Makes the next step cold. The arrays keep their values. */
    public synchronized void reset() {
        stepped = false;
    }

    /** Frees the device's memory, that of the attached routines included. Closing twice does nothing. */
    @Override
    public synchronized void close() {
        closed = true;
        loop.machine.close();
    }

    private ResidentBatch started() {
        requireOpen();
        if (batch == null) {
            batch = new ResidentBatch(loop.machine, template, settings);
        }
        return batch;
    }

    private ResidentBatch afterStep() {
        if (batch == null || !stepped) {
            throw new IllegalStateException("no step has been taken");
        }
        return batch;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the loop is closed");
        }
    }
}
