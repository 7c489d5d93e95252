package dev.squall.engine.tornado;

import dev.squall.engine.Device;
import dev.squall.engine.DeviceException;
import dev.squall.engine.tornado.Routine.Part;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * {@link Routine Routines} that share arrays on one device. Each is compiled at its first run and, where the backend can,
 * recorded as a CUDA graph. A plan is used by one thread at a time; different plans may run side by side.
 */
public final class Plan implements AutoCloseable {
    /** The ptx backend shrinks a work-group that lacks registers. One of this size has all that a thread can use. */
    private static final int GROUP_FOR_ANY_KERNEL = 256;

    /** Held while anything is compiled, allocated, recorded or freed: TornadoVM's compilers share state. */
    private static final Object SETUP = new Object();

    /** Shared by runs. Recording a CUDA graph fails if any other thread uses the driver meanwhile. */
    private static final ReadWriteLock DRIVER = new ReentrantReadWriteLock();

    private final Device device;
    private final TornadoDevice driver;
    private final List<Part> parts = new ArrayList<>();
    private final Map<Routine, int[]> graphsOf = new HashMap<>();
    private final long[] runs;
    private final Graphs graphs;
    private final TornadoExecutionPlan plan;
    private final List<?> results;
    private final PinnedMemory pins;
    private int selected = -1;
    private boolean failed;
    private boolean closed;

    /**
     * Allocates the routines' resident arrays on the device, with the values they have now.
     *
     * @throws DeviceException if the device fails
     */
    public Plan(Device device, Collection<Routine> routines) {
        this.device = device;
        Accelerators.Handle handle = Accelerators.handle(device);
        driver = handle.device();
        DoubleArray receipt = new DoubleArray(1);
        parts.addAll(new Routine()
                .launch(1, 1, task -> new TaskPackage(task, Routine::countRun, receipt))
                .downloadCounted(receipt)
                .parts());
        for (Routine routine : routines) {
            int first = parts.size();
            parts.addAll(routine.parts());
            graphsOf.put(routine, new int[] {first, parts.size()});
        }
        runs = new long[parts.size()];
        requireGroupsToFit();
        graphs = record(handle.address());
        plan = new TornadoExecutionPlan(graphs.all());
        plan.withGridScheduler(graphs);
        results = Internals.results(plan);
        pins = new PinnedMemory(driver);
        try {
            if (device.backend() == Device.Backend.CUDA) {
                pinTransfers();
            }
            execute(0);
        } catch (DeviceException e) {
            throw Faults.afterCleaningUp(e, this::close);
        }
        if (device.backend() != Device.Backend.OPENCL) {
            plan.withAllGraphs();
            selected = -1;
            plan.withCUDAGraph();
        }
    }

    /**
     * Runs a routine to its end.
     *
     * @throws DeviceException if the device fails, now or at any earlier run
     */
    public void run(Routine routine) {
        int[] range = graphsOf.get(routine);
        if (closed || range == null) {
            throw new IllegalStateException(closed ? "the plan is closed" : "the routine is not in this plan");
        }
        if (failed) {
            throw new DeviceException("device " + device.id() + " failed earlier, and its state is lost");
        }
        for (int graph = range[0]; graph < range[1]; graph++) {
            execute(graph);
        }
    }

    public Device device() {
        return device;
    }

    /** Tells whether the plan can still run. */
    public boolean isUsable() {
        return !failed && !closed;
    }

    /** Frees all device memory and code. A second call does nothing. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        synchronized (SETUP) {
            guarded(DRIVER.writeLock(), () -> {
                for (int graph = parts.size() - 1; graph >= 0; graph--) {
                    // Freeing a graph drops the plan's queue, without which the next one's CUDA graph would be kept.
                    driver.sync(plan.getId());
                    select(graph);
                    plan.freeDeviceMemory();
                }
                pins.unpinAll();
            });
        }
    }

    /** Returns how many results of past executions TornadoVM holds. */
    int keptResults() {
        return Internals.results(plan).size();
    }

    /** TornadoVM would run a work-group that is too large at another size, and its kernel would give wrong sums. */
    private void requireGroupsToFit() {
        int most = device.backend() == Device.Backend.PTX
                ? GROUP_FOR_ANY_KERNEL
                : driver.getPhysicalDevice().getMaxThreadsPerBlock();
        for (Part part : parts) {
            for (Launch launch : part.launches()) {
                if (launch.groupSize() > most) {
                    throw new DeviceException("device " + device.id() + " takes work-groups of at most " + most
                            + " threads, but a kernel needs " + launch.groupSize());
                }
            }
        }
    }

    private Graphs record(String address) {
        synchronized (SETUP) {
            try {
                return new Graphs(address, parts);
            } catch (IllegalArgumentException e) {
                throw e;
            } catch (RuntimeException | Error e) {
                throw Faults.of("device " + device.id() + " cannot compile a kernel", e);
            }
        }
    }

    private void pinTransfers() {
        synchronized (SETUP) {
            parts.stream()
                    .flatMap(part -> Stream.concat(part.uploads().stream(), part.downloads().stream()))
                    .distinct()
                    .forEach(array -> pins.pin((TornadoNativeArray) array));
        }
    }

    private void execute(int graph) {
        DoubleArray receipt = parts.get(graph).receipt();
        receipt.set(0, 0);
        select(graph);
        if (runs[graph] > 0) {
            guarded(DRIVER.readLock(), plan::execute);
        } else {
            synchronized (SETUP) {
                guarded(DRIVER.readLock(), plan::withPreCompilation);
                guarded(
                        DRIVER.writeLock(),
                        switch (device.backend()) {
                            case OPENCL -> this::executeWatched;
                            case CUDA -> this::executeRecording;
                            default -> plan::execute;
                        });
            }
        }
        results.clear();
        runs[graph]++;
        if (receipt.get(0) != (double) runs[graph]) {
            failed = true;
            throw new DeviceException("device " + device.id() + " did not run a kernel that was launched");
        }
    }

    /** A launch is rejected for its grid or its kernel's needs, so one that is taken once is taken always. */
    private void executeWatched() {
        RejectedLaunches rejected = new RejectedLaunches(driver, plan.getId());
        graphs.beforeEachLaunch(rejected::search);
        plan.execute();
        graphs.beforeEachLaunch(() -> {});
        rejected.search();
        if (rejected.found()) {
            throw new DeviceException("OpenCL rejected the launch of a kernel");
        }
    }

    private void executeRecording() {
        try {
            plan.execute();
        } catch (RuntimeException e) {
            throw Faults.afterCleaningUp(e, () -> Internals.abandonRecording(driver, plan.getId()));
        }
    }

    private void select(int graph) {
        if (graph != selected) {
            plan.withGraph(graph);
            selected = graph;
        }
    }

    private void guarded(Lock lock, Runnable call) {
        lock.lock();
        try {
            // Closing any plan marks the whole device as reset, which would stop every other plan on it.
            driver.getDeviceContext().setResetToFalse();
            call.run();
        } catch (RuntimeException | Error e) { // TornadoVM reports many faults as errors.
            failed = true;
            throw Faults.of("device " + device.id() + " failed", e);
        } finally {
            lock.unlock();
        }
    }
}
